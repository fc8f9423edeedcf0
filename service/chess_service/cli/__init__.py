"""The `chess-service` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

from chess_ai import bench, serve_uci
from chess_rules import LANGUAGES, ChessError, Game, Variant, __version__, perft
from chess_service import settings
from chess_service.rooms import backups
from chess_service.rooms.stores import open_store
from chess_service.rooms.stores.store import StoreLost


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except ChessError as error:
        parser.exit(2, f"chess-service: {error.detail}\n")
    except settings.InvalidSetting as error:
        parser.exit(2, f"chess-service: {error}\n")
    except KeyboardInterrupt:
        parser.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="chess-service", description="Chess rules and an AI.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser(
        "serve",
        help="serve the API",
        epilog="Each flag is also a variable: --api-keys is CHESS_API_KEYS. The flag wins.",
        allow_abbrev=False,
    )
    for setting in fields(settings.Settings):
        about = setting.metadata
        command.add_argument(
            settings.flag_of(setting.name), metavar=about["value"], help=about["doc"]
        )
    command.set_defaults(run=_serve)

    for name, doc in [
        ("backup", "copy the rooms of a store, even a running one, to a file"),
        ("restore", "add to a store, even a running one, the rooms of a backup that it lacks"),
    ]:
        command = commands.add_parser(name, help=doc, description=f"{doc.capitalize()}.")
        command.add_argument("file", metavar="FILE", type=Path)
        command.add_argument("--rooms", metavar="URL", help="the store (default: CHESS_ROOMS)")
        command.set_defaults(run=_copy_rooms, is_backup=name == "backup")

    command = commands.add_parser("uci", help="be an engine for chess GUIs and match runners")
    command.set_defaults(run=_uci)

    command = commands.add_parser("mcp", help="be a Model Context Protocol server, for a model")
    command.set_defaults(run=_mcp)

    command = commands.add_parser(
        "review",
        help="annotate the games of a PGN file",
        description="Writes the games to standard output, with the coach's review of each move.",
    )
    command.add_argument("file", metavar="FILE", help="a PGN file, or - for standard input")
    command.add_argument(
        "--language",
        help=f"of the notes, and of any moves not in English: {', '.join(LANGUAGES)}",
    )
    command.add_argument("--encoding", help="of a file in neither UTF-8, UTF-16 nor Windows-1252")
    command.add_argument(
        "--player", metavar="NAME", help="end with that player's patterns, on standard error"
    )
    command.add_argument(
        "--puzzles", metavar="FILE", help="write the games' puzzles there, or only the player's"
    )
    command.set_defaults(run=_review)

    command = commands.add_parser("perft", help="count the move sequences of a length")
    command.add_argument("depth", type=int)
    command.add_argument("--fen", help="default: the standard start")
    command.add_argument("--variant", choices=[each.value for each in Variant])
    command.set_defaults(run=_perft)

    command = commands.add_parser("bench", help="run a fixed search and print its speed")
    command.set_defaults(run=_bench)
    return parser


def _serve(options: argparse.Namespace) -> None:
    from chess_service.serving.server import serve  # the other commands need no gevent

    serve(settings.read_settings(os.environ, vars(options)))


def _copy_rooms(options: argparse.Namespace) -> None:
    url = settings.read_settings(os.environ, vars(options)).rooms
    if url is None:
        raise settings.InvalidSetting("Name the store with --rooms or CHESS_ROOMS.")
    copy = backups.back_up if options.is_backup else backups.restore
    try:
        with closing(open_store(url)) as store:
            print(f"Rooms copied: {copy(store, options.file)}")
    except StoreLost as error:
        sys.exit(f"chess-service: The store is out of reach: {error}")
    except OSError as error:
        sys.exit(f"chess-service: {options.file}: {error.strerror}.")


def _uci(options: argparse.Namespace) -> None:
    serve_uci((line.decode(errors="replace") for line in sys.stdin.buffer), sys.stdout)


def _review(options: argparse.Namespace) -> None:
    from chess_service.cli.review import review_file  # the other commands need no progress bar

    try:
        is_whole = review_file(
            options.file, options.language, options.encoding, options.player, options.puzzles
        )
        sys.exit(0 if is_whole else 1)
    except BrokenPipeError:  # as after `| head`; the exit would flush the pipe and fail again
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        print(f"chess-service: {error.filename or 'output'}: {error.strerror}.", file=sys.stderr)
        sys.exit(2)


def _mcp(options: argparse.Namespace) -> None:
    if not find_spec("mcp"):
        sys.exit("chess-service: This command needs the extra `mcp`: pip install '.[mcp]'")
    from chess_service.mcp.server import serve

    serve()


def _perft(options: argparse.Namespace) -> None:
    print(perft(Game(options.fen, variant=options.variant), options.depth))


def _bench(options: argparse.Namespace) -> None:
    nodes, time_ms = bench()
    print(f"{nodes} nodes {round(1000 * nodes / time_ms)} nps")
