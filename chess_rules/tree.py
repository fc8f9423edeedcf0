"""A game with its variations and annotations, as one value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, overload

from chess_rules.arguments import is_absent
from chess_rules.core import bits
from chess_rules.core.record import Record
from chess_rules.declarations import OMITTED, Value
from chess_rules.errors import HistoryMismatch, InvalidRequest
from chess_rules.game import Game, game_of, language_of, record_of, require_game
from chess_rules.laws.history import illegal_entry, read_list
from chess_rules.nodes import (
    MAX_COMMENT_CHARACTERS,
    MAX_NESTING,
    NO_NULL_MOVE,
    NULL_NODE,
    Checker,
    Line,
    Nodes,
    PgnNode,
    after_null_move,
    bare_node,
    checked_members,
    find_move,
    node_of,
    too_deep,
    with_members,
)
from chess_rules.notation.moves import MoveInput
from chess_rules.pydantic_support import Check
from chess_rules.values import Ending

Path = Sequence[MoveInput | PgnNode] | str

# Wherever a path turns into a variation: the place in the line that it leaves, and which variation.
_Turns = list[tuple[int, int]]

_ANNOTATIONS = ("comment", "comment_before", "nags", "clock_ms", "score_cp", "mate", "depth")


@dataclass(frozen=True, slots=True, init=False)
class Tree(Value, Sequence[PgnNode]):
    """The sequence of a main line's nodes, with the start and a comment. Every move is legal.

    A path is a list of moves from the start, in any notation that `Game` reads, or of nodes.

    >>> tree = Tree(Game(moves="e4 e5")).play(["e4"], "c5").promote(["e4", "c5"])
    >>> [node.san for node in tree], tree[1].variations
    (['e4', 'c5'], ((PgnNode(san='e5', uci='e7e5'),),))
    """

    start: Annotated[Game, "The game before the first move."]
    nodes: Annotated[Line, "The main line."]
    comment: Annotated[str | None, "Any comment before the first move.", OMITTED]

    def __init__(self, game: Game, nodes: Nodes | None = None, comment: str | None = None) -> None:
        """The game's history, or else `nodes`, which must follow the history if there is one.

        Nodes may be plain data. Wrong ones raise a `ChessError` that names the first.
        """
        require_game(game)
        start, history = game.at(0), game.history
        if comment is None and isinstance(nodes, Tree):
            comment = nodes.comment
        if not isinstance(comment, str | None) or len(comment or "") > MAX_COMMENT_CHARACTERS:
            detail = f"`comment` must be text of at most {MAX_COMMENT_CHARACTERS} characters."
            raise InvalidRequest(detail, field="comment")
        if is_absent(nodes):
            line = tuple(map(bare_node, game.history_san, history))
        elif isinstance(nodes, Tree) and nodes.start == start:
            line = nodes.nodes
        else:
            line = Checker(language_of(game)).line(nodes, record_of(start).board)
        if history and history != (ucis := tuple(node.uci for node in line)):
            index = _shared_plies(history, ucis)
            detail = (
                f"The main line leaves the game's history at `tree[{index}]`. For other moves, "
                "give a game without a history, such as `game.at(0)`."
            )
            raise HistoryMismatch(detail, field="tree", index=index)
        _fill(self, start, line, comment)

    @overload
    def __getitem__(self, index: int) -> PgnNode: ...
    @overload
    def __getitem__(self, index: slice) -> Line: ...
    def __getitem__(self, index: int | slice) -> PgnNode | Line:
        return self.nodes[index]

    def __iter__(self) -> Iterator[PgnNode]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)

    def game_at(self, path: Path) -> Game:
        """The game after the path's moves. A null move makes its history begin again."""
        return self._follow(path)[0]

    def play(self, path: Path, move: MoveInput) -> "Tree":
        """With `move` after the path: it continues the line, opens a variation, or was there."""
        game, ucis, turns = self._follow(path)
        board = record_of(game).board.copy()
        found = find_move(move, board, language_of(game).reader)
        node = None if found is None else node_of(found, board)
        if node and _turns(self.nodes, [*ucis, node.uci]) is not None:
            return self
        if node is not NULL_NODE:
            game.play(move)  # which says why it is illegal, or that the game is over
        assert node
        place = _plies_after(turns, ucis)

        def extended(line: Line) -> Line:
            if place < len(line) and len(turns) == MAX_NESTING:
                raise too_deep()
            if place < len(line):
                return with_members(line, place, variations=(*line[place].variations, (node,)))
            if node is NULL_NODE and not turns:
                raise InvalidRequest(NO_NULL_MOVE, field="move")
            return (*line, node)

        return tree_of(self.start, _edited(self.nodes, turns, extended), self.comment)

    def promote(self, path: Path) -> "Tree":
        """With the path's line as the main one. Each line that gives way is a first variation."""
        line, before = self.nodes, list[PgnNode]()
        for place, number in self._follow(path)[2]:
            others = list(line[place].variations)
            chosen, demoted = others.pop(number), with_members(line[place:], 0, variations=())
            before += line[:place]
            line = with_members(chosen, 0, variations=(demoted, *others))
        # Checked anew, since it may now nest too deep, or have a null move in its main line.
        return Tree(self.start, (*before, *line), self.comment)

    def remove(self, path: Path) -> "Tree":
        """Without the path's last move and what follows. Its first variation takes its place."""
        _, ucis, turns = self._follow(path)
        if not ucis:
            raise InvalidRequest("`path` must end with the move to remove.", field="path")
        place = _plies_after(turns, ucis) - 1

        def cut(line: Line) -> Line:
            if not line[place].variations:
                return line[:place]
            first, *others = line[place].variations
            return line[:place] + with_members(first, 0, variations=tuple(others))

        return Tree(self.start, _edited(self.nodes, turns, cut), self.comment)

    def annotate(self, path: Path, **annotations: Any) -> "Tree":
        """With those members, such as `comment` and `nags`, on the path's last move.

        None removes one, and the rest stay. An empty path takes the tree's own `comment`.
        """
        _, ucis, turns = self._follow(path)
        if wrong := annotations.keys() - (_ANNOTATIONS if ucis else ["comment"]):
            detail = f"A move takes {', '.join(_ANNOTATIONS)}, and an empty path only comment."
            raise InvalidRequest(detail, field=min(wrong))
        if not ucis:
            return Tree(self.start, self, annotations.get("comment", self.comment) or "")
        place = _plies_after(turns, ucis) - 1

        def annotated(line: Line) -> Line:
            node = PgnNode(**checked_members(line[place].replace(**annotations), "annotations"))
            return (*line[:place], node, *line[place + 1 :])

        return tree_of(self.start, _edited(self.nodes, turns, annotated), self.comment)

    @classmethod
    def _from_dict(cls, data: Any, check: Check) -> "Tree":
        members = check(data)
        return cls(members["start"], members["nodes"], members.get("comment"))

    def _follow(self, path: Path) -> tuple[Game, list[str], _Turns]:
        """The game at the end of a path, the path in UCI, and where the tree has it."""
        language, record, ucis = language_of(self.start), record_of(self.start).copy(), []
        entries = read_list(path.nodes if isinstance(path, Tree) else path, "path", language)
        moves = [(each.uci or each.san) if isinstance(each, PgnNode) else each for each in entries]
        for index, move in enumerate(moves):
            if (found := find_move(move, record.board, language.reader)) is None:
                raise illegal_entry(record.board, moves, index, "path", "", language)
            ucis.append(node_of(found, record.board).uci)
            if found == bits.NO_MOVE:
                record = Record(after_null_move(record.board))
            else:
                record.push(found)
        if (turns := _turns(self.nodes, ucis)) is None:
            detail = "The tree does not have all the moves of `path`. Add each with `play`."
            raise InvalidRequest(detail, field="path")
        return game_of(record, self.start.draw_rules, None, language), ucis, turns


def tree_of(start: Game, nodes: Line, comment: str | None) -> Tree:
    """A tree of nodes that are known to be as its constructor would leave them."""
    return _fill(Tree.__new__(Tree), start, nodes, comment)


def annotated_game(
    game: Game,
    nodes: Nodes | None,
    comment: str | None,
    ending: Ending | Mapping[str, Any] | None = None,
) -> tuple[Game, Tree]:
    """The tree, and the game of its main line with `ending` in place of its own."""
    tree = Tree(game, nodes, comment)
    if len(tree) == record_of(game).length and is_absent(ending):
        return game, tree
    whole = Game(
        start_fen=game.start_fen,
        history=[node.uci for node in tree],
        variant=game.variant,
        draw_rules=game.draw_rules,
        ending=ending or game.ending,
    )
    return game_of(record_of(whole), whole.draw_rules, whole.ending, language_of(game)), tree


def _fill(tree: Tree, start: Game, nodes: Line, comment: str | None) -> Tree:
    object.__setattr__(tree, "start", start)
    object.__setattr__(tree, "nodes", nodes)
    object.__setattr__(tree, "comment", comment or None)
    return tree


def _turns(line: Line, ucis: list[str]) -> _Turns | None:
    """None if the line lacks that path. A variation may begin with the move that it replaces."""
    shared = _shared_plies([node.uci for node in line[: len(ucis)]], ucis)
    if shared == len(ucis):
        return []
    for place in reversed(range(min(shared + 1, len(line)))):
        for number, variation in enumerate(line[place].variations):
            later = _turns(variation, ucis[place:]) if variation[0].uci == ucis[place] else None
            if later is not None:
                return [(place, number), *later]
    return None


def _shared_plies(ours: Sequence[str], theirs: Sequence[str]) -> int:
    pairs = enumerate(zip(ours, theirs, strict=False))
    return next((ply for ply, (a, b) in pairs if a != b), min(len(ours), len(theirs)))


def _plies_after(turns: _Turns, ucis: list[str]) -> int:
    """How many moves of a path are in its last line."""
    return len(ucis) - sum(place for place, _ in turns)


def _edited(line: Line, turns: _Turns, edit: Callable[[Line], Line]) -> Line:
    """With `edit` made to the line that the turns lead to. All else is shared."""
    if not turns:
        return edit(line)
    (place, number), *later = turns
    variations = list(line[place].variations)
    variations[number] = _edited(variations[number], later, edit)
    return with_members(line, place, variations=tuple(filter(None, variations)))
