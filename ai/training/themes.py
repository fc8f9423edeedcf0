"""Compares the motifs in the coach's hints with the themes of Lichess's puzzles.

It reads a CSV file from database.lichess.org, and prints a table in Markdown.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from chess_ai import MotifName, hint
from chess_rules import ChessError, Game

_COLUMNS = ("FEN", "Moves", "Themes")
_THEMES = {
    MotifName.FORK: {"fork"},
    MotifName.PIN: {"pin"},
    MotifName.SKEWER: {"skewer"},
    MotifName.DISCOVERED_ATTACK: {"discoveredAttack"},
    MotifName.BACK_RANK_MATE: {"backRankMate"},
    MotifName.HANGING_PIECE: {"hangingPiece"},
    MotifName.REMOVES_DEFENDER: {"capturingDefender", "deflection"},
    MotifName.PROMOTION: {"promotion"},
    MotifName.TRAPPED_PIECE: {"trappedPiece"},
    MotifName.DOUBLE_CHECK: {"doubleCheck"},
    MotifName.SMOTHERED_MATE: {"smotheredMate"},
}
_FIRST_FIVE = list(_THEMES)[:5]


def table(puzzles: Iterable[Mapping[str, str]]) -> Iterator[str]:
    tagged, named, both = Counter[MotifName](), Counter[MotifName](), Counter[MotifName]()
    for puzzle in puzzles:
        # The first move is the mistake that the solver is to punish.
        game = Game(puzzle["FEN"], moves=puzzle["Moves"].split()[:1])
        ours = {motif.name for motif in hint(game).motifs}
        themes = set(puzzle["Themes"].split())
        theirs = {name for name, alike in _THEMES.items() if alike & themes}
        tagged.update(theirs)
        named.update(ours)
        both.update(ours & theirs)

    def row(label: str, names: Sequence[MotifName]) -> str:
        agreed, *wholes = (sum(each[name] for name in names) for each in (both, tagged, named))
        shares = (f"{agreed / whole:.0%} of {whole}" if whole else "none" for whole in wholes)
        return f"| {' | '.join([label, *shares])} |"

    yield "| Motif | Lichess's tags that we name | Our names that Lichess tags |"
    yield "|---|---|---|"
    for name in _THEMES:
        yield row(f"`{name}`", [name])
        if name is _FIRST_FIVE[-1]:
            yield row("Those five together", _FIRST_FIVE)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.themes", description=__doc__)
    parser.add_argument("puzzles", type=Path, help=f"with the columns {', '.join(_COLUMNS)}")
    parser.add_argument("--half", choices=["odd", "even"], help="use only those of its puzzles")
    options = parser.parse_args(arguments)
    try:
        with options.puzzles.open(encoding="utf-8", newline="") as file:
            reader = csv.DictReader(file, restval="")
            if missing := [each for each in _COLUMNS if each not in (reader.fieldnames or ())]:
                parser.error(f"{options.puzzles} has no column {missing[0]}")
            puzzles = (
                puzzle
                for number, puzzle in enumerate(reader, 1)
                if options.half in (None, "odd" if number % 2 else "even")
            )
            print(*table(puzzles), sep="\n")
    except (OSError, UnicodeError, csv.Error) as error:
        parser.error(f"cannot read {options.puzzles}: {error}")
    except ChessError as error:
        parser.error(f"line {reader.line_num} of {options.puzzles}: {error}")


if __name__ == "__main__":
    main()
