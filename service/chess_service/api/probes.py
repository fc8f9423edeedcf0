"""Whether the process is alive and ready. A mounted blueprint leaves these to its host."""

from typing import Annotated, Any

import chess_rules
from chess_rules.inner import one_of
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import (
    Members,
)


class Health:
    status: Annotated[str, "The only value.", one_of(["ok"])]


class Readiness(Health):
    core: Annotated[
        str, "Which form of the rules and engine is loaded.", one_of(["compiled", "interpreted"])
    ]
    version: Annotated[str, "The release, such as `1.2.0`. A seed repeats only within one."]


def health(members: Members, context: Context) -> dict[str, Any]:
    """Whether the process is alive."""
    return {"status": "ok"}


def readiness(members: Members, context: Context) -> dict[str, Any]:
    """Whether it is ready, and which core and release are loaded."""
    core = "compiled" if chess_rules.COMPILED else "interpreted"
    return {"status": "ok", "core": core, "version": chess_rules.__version__}


OPERATIONS = (
    Operation(path="/healthz", methods=("GET",), answer=health, reply=Health),
    Operation(path="/readyz", methods=("GET",), answer=readiness, reply=Readiness),
)
