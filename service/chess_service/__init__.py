"""The HTTP service. The names in `__all__` are public; submodules are not."""

from chess_service.app import create_app
from chess_service.blueprint import create_blueprint

__all__ = ["create_app", "create_blueprint"]
