"""One player's patterns over many reviewed games: accuracy, and the motifs of their faults."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from chess_ai import GameReview, MotifName, NoteCode, Phase, PlyReview, accuracy_of
from chess_rules import Colour, Game
from chess_rules.inner import Language, Message, say, say_counted

_MOST_OPENINGS, _MOST_MOTIFS = 10, 5
_MISSED = (NoteCode.MISSES_MATE, NoteCode.MISSES_MATERIAL)
_ALLOWED = (NoteCode.ALLOWS_MATE, NoteCode.LOSES_MATERIAL, NoteCode.BAD_CAPTURE)
_PHASES = {
    Phase.OPENING: say("Opening"),
    Phase.MIDDLEGAME: say("Middlegame"),
    Phase.ENDGAME: say("Endgame"),
}
_MOTIFS = {
    MotifName.FORK: say("Fork"),
    MotifName.PIN: say("Pin"),
    MotifName.SKEWER: say("Skewer"),
    MotifName.DISCOVERED_ATTACK: say("Discovered attack"),
    MotifName.DOUBLE_CHECK: say("Double check"),
    MotifName.HANGING_PIECE: say("Hanging piece"),
    MotifName.TRAPPED_PIECE: say("Trapped piece"),
    MotifName.REMOVES_DEFENDER: say("Removing a defender"),
    MotifName.BACK_RANK_MATE: say("Back-rank mate"),
    MotifName.SMOTHERED_MATE: say("Smothered mate"),
    MotifName.PROMOTION: say("Promotion"),
}

# A row of the summary: what it is about, and what was found.
_Row = tuple[str, Message]


class Patterns:
    """An accuracy over several games is the mean of the games' own, so each counts alike."""

    def __init__(self, name: str, language: Language) -> None:
        self._name, self._language = name, language
        self._games: list[float] = []
        self._phases: dict[Phase, list[float]] = {phase: [] for phase in Phase}
        self._openings: dict[tuple[str, Colour], list[float]] = defaultdict(list)
        self._missed, self._allowed = Counter[MotifName](), Counter[MotifName]()

    def __bool__(self) -> bool:
        return bool(self._games)

    def add(self, game: Game, review: GameReview, colour: Colour) -> None:
        plies = review.plies[game.at(0).status.turn is not colour :: 2]
        if (accuracy := accuracy_of(plies)) is None:
            return
        self._games.append(accuracy)
        for phase, accuracies in self._phases.items():
            if (within := accuracy_of([ply for ply in plies if ply.phase is phase])) is not None:
                accuracies.append(within)
        if opening := review.opening:
            family = (opening.local_name or opening.name).partition(":")[0].strip()
            self._openings[family, colour].append(accuracy)
        for ply in plies:
            self._missed.update(_motifs_in(ply, _MISSED))
            self._allowed.update(_motifs_in(ply, _ALLOWED))

    def text(self) -> str:
        phases = [(_PHASES[name], _accuracy(each)) for name, each in self._phases.items() if each]
        sections: list[tuple[Message, Sequence[_Row]]] = [
            (say("Accuracy by phase"), phases),
            (say("Accuracy by opening"), list(self._opening_rows())),
            (say("Motifs missed most often"), _motif_rows(self._missed)),
            (say("Motifs allowed most often"), _motif_rows(self._allowed)),
        ]
        title = say("{name}: accuracy {accuracy}", name=self._name, accuracy=_accuracy(self._games))
        tables = (self._table(heading, rows) for heading, rows in sections if rows)
        return "\n\n".join([self._language.words(title), *tables])

    def _opening_rows(self) -> Iterator[_Row]:
        commonest = sorted(self._openings.items(), key=lambda each: -len(each[1]))
        for (family, colour), accuracies in commonest[:_MOST_OPENINGS]:
            if colour is Colour.WHITE:
                yield say("{opening}, as White", opening=family), _accuracy(accuracies)
            else:
                yield say("{opening}, as Black", opening=family), _accuracy(accuracies)

    def _table(self, heading: Message, rows: Sequence[_Row]) -> str:
        words = self._language.words
        width = max(len(words(label)) for label, _ in rows)
        lines = (f"  {words(label):{width}}  {words(found)}" for label, found in rows)
        return "\n".join([words(heading), *lines])


def _motifs_in(ply: PlyReview, codes: Sequence[NoteCode]) -> list[MotifName]:
    """The one that each such note names."""
    return [note.motifs[0].name for note in ply.notes if note.code in codes and note.motifs]


def _motif_rows(counts: Counter[MotifName]) -> list[_Row]:
    return [
        (_MOTIFS[name], say_counted("{count} time", "{count} times", count))
        for name, count in counts.most_common(_MOST_MOTIFS)
    ]


def _accuracy(of_games: Sequence[float]) -> Message:
    percent = f"{statistics.fmean(of_games):.0f}"
    return say_counted(
        "{percent}% in {count} game", "{percent}% in {count} games", len(of_games), percent=percent
    )
