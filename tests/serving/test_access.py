import pytest
from flask import Flask

from chess_service import create_blueprint
from chess_service.api import OPERATIONS
from chess_service.serving.application import build_app
from chess_service.settings import Settings

SITE = "https://app.example"
PREFLIGHT = {"Origin": SITE, "Access-Control-Request-Method": "POST"}


def client_with(**settings):
    return build_app(Settings(**settings)).test_client()


@pytest.fixture(scope="module")
def guarded():
    return client_with(api_keys=("first", "second"))


@pytest.mark.parametrize("operation", OPERATIONS, ids=lambda operation: operation.path)
def test_every_route_needs_a_key(guarded, operation):
    for method in operation.methods:
        reply = guarded.open(operation.path, method=method, headers={"Origin": SITE})
        assert (reply.status_code, reply.json["code"]) == (401, "unauthorized")
        assert reply.headers["WWW-Authenticate"] == "Bearer"
        assert reply.headers["Access-Control-Allow-Origin"] == "*"


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("Bearer first", 200),
        ("bearer  second ", 200),
        ("Bearer secon", 401),
        ("Bearer first,second", 401),
        ("Bearer é", 401),
        ("Bearer", 401),
        ("Basic first", 401),
        ("first", 401),
    ],
)
def test_only_a_whole_key_opens(guarded, header, status):
    assert guarded.get("/v1/status", headers={"Authorization": header}).status_code == status


@pytest.mark.parametrize("path", ["//v1/status", "v1/status"])
def test_other_spellings_of_a_route_need_a_key_too(guarded, path):
    assert guarded.get("/", environ_overrides={"PATH_INFO": path}).status_code == 401


def test_the_metrics_need_a_key(guarded):
    assert guarded.get("/metrics").status_code == 401
    assert guarded.get("/metrics", headers={"Authorization": "Bearer first"}).status_code == 200


def test_probes_and_preflights_need_no_key(guarded):
    for path in ("/healthz", "/readyz"):
        assert guarded.get(path).status_code == 200
    reply = guarded.options("/v1/move", headers=PREFLIGHT)
    assert reply.status_code == 200
    assert "POST" in reply.headers["Access-Control-Allow-Methods"]
    assert "Authorization" in reply.headers["Access-Control-Allow-Headers"]


def test_only_listed_origins_may_read_replies():
    client = client_with(cors_origins=frozenset({SITE}))
    allowed = client.post("/v1/move", data="{", headers={"Origin": SITE}).headers
    assert allowed["Access-Control-Allow-Origin"] == SITE
    assert "Retry-After" in allowed["Access-Control-Expose-Headers"]
    for headers in ({"Origin": SITE + ".evil.example"}, {"Origin": "null"}, {}):
        refused = client.options("/v1/move", headers=headers).headers
        assert not [name for name, _ in refused if name.startswith("Access-Control")]
        assert refused["Vary"] == allowed["Vary"] == "Origin"


@pytest.mark.parametrize(
    ("path", "policy"),
    [
        ("/v1/status", "default-src 'none'; style-src"),
        ("/nowhere", "default-src 'none'; style-src"),
        ("/docs", "default-src 'self'"),
        ("/", "script-src 'self'"),
    ],
)
def test_each_reply_has_one_policy_that_suits_it(path, policy):
    with client_with().get(path) as reply:
        (sent,) = reply.headers.getlist("Content-Security-Policy")
        assert policy in sent
        assert reply.headers.getlist("X-Content-Type-Options") == ["nosniff"]


def test_a_host_gets_none_of_this(monkeypatch, capsys):
    monkeypatch.setenv("CHESS_API_KEYS", "first")
    host = Flask(__name__)
    host.register_blueprint(create_blueprint(), url_prefix="/chess")
    reply = host.test_client().get("/chess/v1/status", headers={"Origin": SITE})
    assert reply.status_code == 200
    assert {name for name, _ in reply.headers} == {"Content-Type", "Content-Length"}
    assert capsys.readouterr().out == ""
