"""Runs the application under Gunicorn."""

from typing import Any

from gunicorn.app.base import BaseApplication

from chess_service.app import create_app


class Server(BaseApplication):
    def __init__(self, bind: str, workers: int) -> None:
        self._options = {
            "bind": bind,
            "workers": workers,
            "worker_class": "gevent",
            "control_socket_disable": True,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        return create_app()
