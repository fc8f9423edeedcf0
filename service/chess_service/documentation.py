"""Serves `/openapi.yaml`, and Swagger UI at `/docs`, with nothing from another host."""

from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, send_from_directory

from chess_service import openapi

_OWN_FILES = Path(__file__).with_name("static") / "docs"
_SWAGGER_FILES = str(files("flask_swagger_ui") / "dist")


def create_blueprint() -> Blueprint:
    blueprint = Blueprint("documentation", __name__)

    @blueprint.get("/openapi.yaml")
    def specification() -> Response:
        return Response(openapi.as_yaml(), mimetype="application/yaml")

    @blueprint.get("/docs")
    def page() -> Response:
        return send_from_directory(_OWN_FILES, "index.html")

    @blueprint.get("/docs/<name>")
    def asset(name: str) -> Response:
        return send_from_directory(_OWN_FILES if name == "start.js" else _SWAGGER_FILES, name)

    return blueprint
