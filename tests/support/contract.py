"""Calls the application in process, and holds every reply to `openapi.yaml`."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator

from chess_service import create_app

PUBLISHED = Path(__file__).parents[2] / "openapi.yaml"
DOCUMENT = yaml.safe_load(PUBLISHED.read_text(encoding="utf-8"))


def _closed(node):
    """Callers must tolerate new members, but we must document each one that we send."""
    if isinstance(node, list):
        return [_closed(each) for each in node]
    if not isinstance(node, dict):
        return node
    closed = {key: _closed(value) for key, value in node.items()}
    return closed | {"additionalProperties": False} if "properties" in node else closed


@cache
def _validator(path, method, status, media_type):
    responses = DOCUMENT["paths"][path][method]["responses"]
    schema = responses[str(status)]["content"][media_type]["schema"]
    return Draft202012Validator(schema | {"components": _closed(DOCUMENT["components"])})


@cache
def client():
    folder = tempfile.mkdtemp()
    app = create_app(rooms=f"sqlite:///{folder}/rooms.db")
    atexit.register(shutil.rmtree, folder)
    atexit.register(app.host.rooms.close)
    return app.test_client()


def documented(path, reply):
    """The body of `reply`, which must be one that the document promises for `path`."""
    method = reply.request.method.lower()
    body = reply.json if reply.is_json else reply.data.decode(errors="replace")
    _validator(path, method, reply.status_code, reply.mimetype).validate(body)
    if reply.status_code >= 400:
        described = DOCUMENT["paths"][path][method]["responses"][str(reply.status_code)]
        assert body["status"] == reply.status_code
        assert f"`{body['code']}`" in described["description"]
    return body


def send(route, status, method="POST", **request):
    reply = client().open(f"/v1/{route}", method=method, **request)
    assert reply.status_code == status, reply.data[:500]
    return documented(f"/v1/{route}", reply)


def answer(route, **members):
    return send(route, 200, json=members)


def problem(route, status=422, **members):
    return send(route, status, json=members)
