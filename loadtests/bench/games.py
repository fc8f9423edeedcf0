"""The games that benchmarks run on: those of a PGN file, or the AI's against itself."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice
from pathlib import Path
from typing import Any

from chess_ai import choose_move
from chess_rules import Game, read_pgn, write_pgn

PLIES = 80

_COUNT = 100
_LEVEL = 3


@dataclass(frozen=True)
class Games:
    path: Path | None

    @cached_property
    def games(self) -> list[Game]:
        """Games from the standard start that are still running after `PLIES` plies."""
        if self.path:
            whole = (entry.game for entry in read_pgn(self.path.read_bytes()) if entry.game)
            standard = (game for game in whole if game.start_fen == Game().fen)
            cut = (Game(history=game.history[:PLIES]) for game in standard)
        else:
            cut = (_self_play(seed) for seed in count())
        usable = (game for game in cut if len(game.history) == PLIES and not game.status.over)
        if found := list(islice(usable, _COUNT)):
            return found
        raise SystemExit(f"{self.path} has no game of over {PLIES} plies.")

    def requests(self) -> list[dict[str, Any]]:
        return [game.to_dict() for game in self.games]

    def at_every_stage(self) -> list[dict[str, Any]]:
        """Spread evenly over the plies, since a search costs less in an ending."""
        spread = [game.undo(n * 37 % PLIES) for n, game in enumerate(self.games)]
        return [game.to_dict() for game in spread if not game.status.over]

    def pgn(self) -> str:
        return "\n".join(map(write_pgn, self.games))


def _self_play(seed: int) -> Game:
    game = Game()
    for _ in range(PLIES):
        if not game.status.over:
            game = choose_move(game, _LEVEL, seed=seed).game
    return game
