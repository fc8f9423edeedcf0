"""The HTTP service. The names in `__all__` are public; submodules are not."""

from chess_rules import __version__ as __version__
from chess_service.app import create_blueprint
from chess_service.embedded_rooms import Rooms
from chess_service.pictures.board import board_png, board_svg
from chess_service.serving.application import create_app

__all__ = ["Rooms", "board_png", "board_svg", "create_app", "create_blueprint"]
