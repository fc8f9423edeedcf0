"""As a guest of other WSGI servers and Flask applications."""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from pathlib import Path

import pytest
from flask import Flask

import chess_ai
import chess_rules
import chess_service
from chess_service import create_blueprint
from support.contract import client
from support.servers import free_port, host_site, running, wait_for

UWSGI = Path(sys.executable).with_name("uwsgi")
SAFE_HEADERS = ("Content-Security-Policy", "X-Content-Type-Options", "Referrer-Policy")


def site(**options):
    host = Flask(__name__)
    host.register_blueprint(create_blueprint(**options), url_prefix="/chess")
    return host.test_client()


@pytest.mark.parametrize("path", ["/", "/play/scripts/main.js", "/docs", "/openapi.yaml"])
def test_a_mounted_page_is_as_safe_as_the_services_own(path):
    with site(page=True).get(f"/chess{path}") as mounted, client().get(path) as own:
        assert mounted.status_code == 200
        for name in SAFE_HEADERS:
            assert mounted.headers.getlist(name) == own.headers.getlist(name) != []
    assert site().get(f"/chess{path}").status_code == 404


def test_the_hosts_own_replies_get_no_policy():
    reply = site(page=True).get("/")
    assert reply.status_code == 404
    assert not set(SAFE_HEADERS) & set(reply.headers.keys())


@pytest.mark.parametrize(
    ("options", "base"),
    [
        ({}, "http://localhost/chess"),
        ({"base_url": "http://localhost/club"}, "http://localhost/club/chess"),
        ({"headers": {"X-Forwarded-Prefix": "/club"}}, "http://localhost/club/chess"),
    ],
)
def test_a_mounted_link_has_its_preview(options, base):
    host = site(page=True)
    url = host.post("/chess/v1/links", json={"moves": "e4"}).json["url"]
    html = host.get(f"/chess{url}", **options).text
    picture = unescape(re.search(r'"og:image" content="(.*?)"', html)[1])
    assert "The last move was 1. e4." in html
    assert picture.startswith(f"{base}/v1/board.png?")
    assert host.get(f"/chess{picture.removeprefix(base)}").mimetype == "image/png"


@pytest.mark.parametrize(
    "worker",
    ["--threads 8", "--worker-class gevent", "--worker-class gevent --preload"],
    ids=["threads", "gevent", "gevent after a preload"],
)
def test_a_blueprint_bounds_its_searches(worker):
    with host_site(*worker.split()) as server, ThreadPoolExecutor(5) as pool:
        asked = [pool.submit(server.post, "/chess/v1/ai/analysis", depth=1) for _ in range(5)]
        wait_for(lambda: sum(each.done() for each in asked) == 3)
        wait_for(lambda: server.get("/searches").json["started"])
        assert server.post("/chess/v1/ai/move", level=5).status == 200
        assert server.get("/searches").json["started"] == 1
        server.log_path.with_name("release").touch()
        assert sorted(each.result().status for each in asked) == [200, 200, 503, 503, 503]


@pytest.fixture(scope="module", params=["--http-socket", "--http"])
def uwsgi(request):
    if not UWSGI.exists():
        pytest.skip("uWSGI is not installed; `make tools` compiles it")
    port = free_port()
    command = [UWSGI, request.param, f"127.0.0.1:{port}", "--module", "chess_service:create_app()"]
    with running(command, port) as server:
        yield server


def test_uwsgi_needs_no_setting_for_a_png(uwsgi):
    assert uwsgi.get("/v1/board.png?size=64").body == chess_service.board_png(
        chess_rules.Game(), size=64
    )


def test_uwsgi_never_takes_a_chunked_body_for_an_empty_one(uwsgi):
    body = json.dumps({"moves": "e4"}).encode()
    head = b"POST /v1/status HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    reply = uwsgi.send_raw(head + b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body))
    assert (reply.status, reply.json["code"]) == (411, "invalid_request")
    assert uwsgi.post("/v1/status", moves="e4").json["status"]["turn"] == "black"


def test_all_give_one_version():
    versions = {each.__version__ for each in (chess_rules, chess_ai, chess_service)}
    assert versions == {client().get("/readyz").json["version"]}
