"""`chess-service serve` with the yardsticks in place of its application, and so on our worker."""

from collections.abc import Callable, Iterable
from typing import Any
from unittest.mock import patch
from wsgiref.types import WSGIEnvironment

from chess_service import cli
from chess_service.http.host import Host
from chess_service.serving import server
from chess_service.settings import Settings
from loadtests.bench.peer_app import app


class _Peers:
    """The worker asks `host` who is calling, and wants all three arguments of `start_response`."""

    def __init__(self, settings: Settings, *rest: object, **keywords: object) -> None:
        self.host = Host(settings)

    def __call__(self, environ: WSGIEnvironment, start: Callable[..., Any]) -> Iterable[bytes]:
        return app(environ, lambda status, headers, error=None, /: start(status, headers, error))


if __name__ == "__main__":
    with patch.object(server, "build_app", _Peers):
        cli.main()
