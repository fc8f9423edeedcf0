"""Serves the play page."""

from flask import Blueprint, redirect
from werkzeug import Response


def create_blueprint() -> Blueprint:
    blueprint = Blueprint("page", __name__)

    @blueprint.get("/")
    def index() -> Response:
        return redirect("docs")

    return blueprint
