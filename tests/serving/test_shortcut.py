"""Our server calls views without Flask's contexts, and no caller may be able to tell."""

import json

import pytest

from chess_service import create_app
from chess_service.api import OPERATIONS
from chess_service.http import bodies
from chess_service.serving.application import build_app
from chess_service.serving.logs import JsonFormatter
from chess_service.settings import Settings

HEADERS = {"Authorization": "Bearer key", "X-Request-ID": "same", "Origin": "https://app.example"}
REPEATABLE = [each for each in OPERATIONS if not each.path.startswith("/v1/ai/")]


@pytest.fixture(scope="module")
def apps():
    return [build_app(Settings(api_keys=("key",)), hooks=hooks) for hooks in (True, False)]


def assert_same_replies(apps, path, **request):
    usual, short = (app.test_client().open(path, buffered=True, **request) for app in apps)
    assert (short.status, short.headers, short.data) == (usual.status, usual.headers, usual.data)
    return short


@pytest.mark.parametrize("operation", REPEATABLE, ids=lambda operation: operation.path)
def test_replies_are_the_same(apps, operation):
    for method in ("GET", "POST", "HEAD"):
        for body in (operation.example, {"unknown": 1}):
            assert_same_replies(apps, operation.path, method=method, json=body, headers=HEADERS)
        unkeyed = {"X-Request-ID": "same"}
        assert (
            assert_same_replies(apps, operation.path, method=method, headers=unkeyed).status_code
            == 401
        )


def test_a_failure_is_answered_logged_and_counted_the_same(apps, monkeypatch, caplog):
    monkeypatch.setattr(bodies, "read_members", lambda *_: 1 / 0)
    assert assert_same_replies(apps, "/v1/status", headers=HEADERS).json["code"] == "internal_error"
    entries = [json.loads(JsonFormatter().format(record)) for record in caplog.records]
    assert [entry["request_id"] for entry in entries] == ["same", "same"]
    assert "ZeroDivisionError" in entries[1]["exception"]
    for app in apps:
        assert (
            'route="/v1/status",status="500"} 1'
            in app.test_client().get("/metrics", headers=HEADERS).text
        )


def test_hooks_added_to_create_app_still_run():
    app = create_app()
    app.before_request(lambda: ("Members only.", 403))
    assert app.test_client().get("/v1/status").status_code == 403
