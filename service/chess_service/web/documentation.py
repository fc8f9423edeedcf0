"""Serves `/openapi.yaml`, and Swagger UI at `/docs`, with nothing from another host."""

from http import HTTPStatus
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, redirect, send_from_directory
from flask.typing import ResponseReturnValue

from chess_service.api import document

_OWN_FILES = Path(__file__).with_name("static") / "docs"
_SWAGGER_FILES = str(files("flask_swagger_ui") / "dist")

blueprint = Blueprint("documentation", __name__)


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
