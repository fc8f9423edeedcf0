"""Writes the review of a game into the nodes of a PGN."""

from collections.abc import Sequence

from chess_ai.coach.values import PlyReview, Verdict
from chess_rules import PgnNode

_NAGS = {Verdict.INACCURACY: 6, Verdict.MISTAKE: 2, Verdict.BLUNDER: 4}  # ?!, ? and ??


def annotate(
    plies: Sequence[PlyReview], tree: Sequence[PgnNode] | None = None
) -> tuple[PgnNode, ...]:
    """Adds each ply's score, glyph, notes and better line to its node of `tree`, or to a new one.

    All that a node has is kept, except its score.
    """
    nodes = tree or [PgnNode(ply.move.san, ply.move.uci) for ply in plies]
    return tuple(_annotated(node, ply) for node, ply in zip(nodes, plies, strict=True))


def _annotated(node: PgnNode, ply: PlyReview) -> PgnNode:
    node = node.replace(score_cp=ply.score_cp, mate=ply.mate or None)  # checkmate needs no score
    if ply.verdict not in _NAGS:
        return node
    # Nothing is said twice, so a file can be reviewed again.
    comment = node.comment or ""
    news = [note.message for note in ply.notes if note.message not in comment]
    nag = _NAGS[ply.verdict]
    has_line = any(line and line[0].uci == ply.best.uci for line in node.variations)
    better = tuple(PgnNode(san) for san in ply.best_line)
    return node.replace(
        comment=" ".join([comment, *news]).strip() or None,
        nags=node.nags if nag in node.nags else (*node.nags, nag),
        variations=node.variations if has_line else (*node.variations, better),
    )
