"""Writes the review of a game into its tree."""

from collections.abc import Sequence
from typing import overload

from chess_ai.coach.values import PlyReview, Verdict
from chess_rules import PgnNode, Tree

_NAGS = {Verdict.INACCURACY: 6, Verdict.MISTAKE: 2, Verdict.BLUNDER: 4}  # ?!, ? and ??
_MOVE_GLYPHS = frozenset(range(1, 7))  # from ! to ?!


@overload
def annotate(plies: Sequence[PlyReview], tree: Tree) -> Tree: ...
@overload
def annotate(
    plies: Sequence[PlyReview], tree: Sequence[PgnNode] | None = None
) -> Sequence[PgnNode]: ...
def annotate(
    plies: Sequence[PlyReview], tree: Sequence[PgnNode] | None = None
) -> Sequence[PgnNode]:
    """Adds each ply's score, glyph, notes and better line to its node of `tree`, or to a new one.

    All that a node has is kept, so it gets a score or a move glyph only if it has none.
    """
    bare = (PgnNode(ply.move.san, ply.move.uci) for ply in plies)
    nodes = tuple(_annotated(node, ply) for node, ply in zip(tree or bare, plies, strict=True))
    return Tree(tree.start, nodes, tree.comment) if isinstance(tree, Tree) else nodes


def _annotated(node: PgnNode, ply: PlyReview) -> PgnNode:
    comment = node.comment or ""
    # An evaluation in a form that we cannot read is still in the comment.
    if node.score_cp is None and node.mate is None and "[%eval" not in comment:
        node = node.replace(score_cp=ply.score_cp, mate=ply.mate or None)  # checkmate needs none
    if ply.verdict not in _NAGS:
        return node
    # Nothing is said twice, so a file can be reviewed again.
    said = " ".join(comment.split())
    news = " ".join(
        each.message for each in ply.notes if " ".join(each.message.split()) not in said
    )
    has_line = any(line and line[0].uci == ply.best.uci for line in node.variations)
    better = tuple(PgnNode(san) for san in ply.best_line)
    return node.replace(
        comment=f"{comment}\n\n{news}".strip() or None,
        nags=node.nags if _MOVE_GLYPHS & set(node.nags) else (_NAGS[ply.verdict], *node.nags),
        variations=node.variations if has_line else (*node.variations, better),
    )
