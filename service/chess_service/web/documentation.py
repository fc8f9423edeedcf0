"""Serves `/openapi.yaml`, and Swagger UI at `/docs`, with nothing from another host."""

from http import HTTPStatus
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, redirect, send_from_directory
from flask.typing import ResponseReturnValue

from chess_service.api import document
from chess_service.web.headers import with_safe_headers

_OWN_FILES = Path(__file__).with_name("static") / "docs"
_SWAGGER_FILES = str(files("flask_swagger_ui") / "dist")
# Swagger UI styles its elements inline, and its style sheet embeds its icons.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

blueprint = Blueprint("documentation", __name__)
blueprint.after_request(lambda response: with_safe_headers(response, _POLICY))


@blueprint.get("/openapi.yaml")
def specification() -> Response:
    return Response(document.as_yaml(), mimetype="application/yaml")


@blueprint.get("/docs")
def page() -> Response:
    return send_from_directory(_OWN_FILES, "index.html")


@blueprint.get("/docs/")
def page_as_a_folder() -> ResponseReturnValue:
    """The page's URLs are relative, as this one is, so that they hold under any prefix."""
    return redirect("../docs", HTTPStatus.PERMANENT_REDIRECT)


@blueprint.get("/docs/<name>")
def asset(name: str) -> Response:
    return send_from_directory(_OWN_FILES if name == "start.js" else _SWAGGER_FILES, name)
