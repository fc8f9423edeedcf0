import json
import os
import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client.parser import text_string_to_metric_families

from chess_service import create_app
from chess_service.serving.application import build_app
from chess_service.serving.logs import JsonFormatter
from chess_service.settings import Settings
from chess_service.sharing.callers import short_hash
from support.rooms import Table
from support.servers import serving


def samples(text, name):
    families = text_string_to_metric_families(text)
    found = [sample for family in families for sample in family.samples if sample.name == name]
    return {tuple(value for _, value in sorted(each.labels.items())): each.value for each in found}


@pytest.fixture
def app():
    return build_app(Settings())


def test_a_request_is_logged_under_the_callers_id(app, capsys):
    reply = app.test_client().get("/v1/status?moves=e5", headers={"X-Request-ID": "game-7:42"})
    entry = json.loads(capsys.readouterr().out)
    assert reply.headers["X-Request-ID"] == entry["request_id"] == "game-7:42"
    assert (entry["method"], entry["path"], entry["status"]) == ("GET", "/v1/status", 422)


@pytest.mark.parametrize("offered", ["", "two words", '"quoted"', "é", "x" * 129])
def test_an_unusable_id_is_replaced(app, offered):
    reply = app.test_client().get("/healthz", headers={"X-Request-ID": offered})
    assert re.fullmatch("[0-9a-f]{16}", reply.headers["X-Request-ID"])


def test_a_path_cannot_forge_or_flood_the_log(app, capsys):
    app.test_client().get('/%0A{"status":200}%0A' + "%01" * 5000)
    (line,) = capsys.readouterr().out.splitlines()
    assert json.loads(line)["status"] == 404
    assert len(line) < 2000


def test_the_access_log_can_be_turned_off(capsys):
    build_app(Settings(access_log=False)).test_client().get("/healthz")
    assert capsys.readouterr().out == ""


def test_a_failure_is_logged_with_its_id_and_not_shown(app, caplog):
    app.add_url_rule("/broken", "broken", lambda: 1 / 0)
    reply = app.test_client().get("/broken")
    assert (reply.status_code, reply.json["code"]) == (500, "internal_error")
    assert "Division" not in reply.text
    entry = json.loads(JsonFormatter().format(caplog.records[-1]))
    assert entry["request_id"] == reply.headers["X-Request-ID"]
    assert "ZeroDivisionError" in entry["exception"]


def test_metrics_are_labelled_by_pattern(app):
    client = app.test_client()
    for path in ("/a", "/b", "/docs/c", "/docs/d"):
        client.get(path)
    client.post("/v1/ai/move", json={"level": 2})
    client.post("/v1/ai/move", json={"level": 9})
    text = client.get("/metrics").text
    assert samples(text, "chess_requests_total") == {
        ("unmatched", "404"): 2,
        ("/docs/{name}", "404"): 2,
        ("/v1/ai/move", "200"): 1,
        ("/v1/ai/move", "422"): 1,
    }
    assert samples(text, "chess_request_duration_seconds_count")["/v1/ai/move",] == 2
    assert samples(text, "chess_searches_total") == {("2", "/v1/ai/move"): 1}


def test_workers_share_their_metrics_and_their_log():
    with serving(workers=2) as server, ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: server.post("/v1/status"), range(150)))
        counts = samples(server.get("/metrics").body.decode(), "chess_requests_total")
        start, *entries = server.log_entries()
    assert counts["/v1/status", "200"] == 150
    assert start["message"] == f"Serving on {server.url}"
    ids = {reply.headers["X-Request-ID"] for reply in replies}
    assert len(ids) == 150
    assert ids == {entry["request_id"] for entry in entries if entry["path"] == "/v1/status"}


@pytest.mark.parametrize(
    "path", ["/v1/links/%s", "/v1/rooms/%s/events", "/v1/rooms/%s/move", "//v1/room/%s/", "/%s"]
)
def test_the_log_opens_no_game_and_still_traces_one(app, capsys, path):
    app.test_client().get("/", environ_overrides={"PATH_INFO": path % "5ecre7"})
    line = capsys.readouterr().out
    assert "5ecre7" not in line
    assert f"/#{short_hash('5ecre7')}" in json.loads(line)["path"]


def test_the_log_names_the_caller_and_not_its_key(capsys):
    headers = {"Authorization": "Bearer sesame", "X-Forwarded-For": "198.51.100.7"}
    build_app(Settings(api_keys=("sesame",))).test_client().get("/v1/status", headers=headers)
    line = capsys.readouterr().out
    assert "sesame" not in line
    assert (json.loads(line)["client"], len(json.loads(line)["key"])) == ("198.51.100.7", 8)


def test_a_lost_temporary_folder_costs_neither_a_worker_nor_its_counts(tmp_path):
    (folder := tmp_path / "temporary").mkdir()
    with serving(TMPDIR=str(folder), CHESS_ROOMS="sqlite:///rooms.db") as server:
        folder.rmdir()  # which also shows that nothing is there to grow
        with Table(server).events():
            assert server.metric("chess_room_streams") == 1
            os.kill(*server.worker_ids(), signal.SIGKILL)
        assert server.post("/v1/rooms").status == 201
        assert server.metric('chess_requests_total{route="/v1/rooms",status="201"}') == 2
        assert server.metric("chess_room_streams") == 0


def test_another_servers_workers_add_up_through_a_folder_and_outlive_it(tmp_path, monkeypatch):
    def count():
        client = create_app().test_client()
        client.get("/healthz")
        return samples(client.get("/metrics").text, "chess_requests_total")["/healthz", "200"]

    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(tmp_path))
    script = "import chess_service; chess_service.create_app().test_client().get('/healthz')"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert count() == 2
    shutil.rmtree(tmp_path)
    assert count() == 1
