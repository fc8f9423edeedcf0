"""A module for each feature, with its schemas and its routes."""

from chess_service.api import (
    analysis,
    batch,
    coach,
    game_review,
    links,
    openings,
    opponent,
    pgn,
    pictures,
    position,
    rooms,
    rules,
)

# Everything under `/v1`.
OPERATIONS = (
    *rules.OPERATIONS,
    *position.OPERATIONS,
    *openings.OPERATIONS,
    *batch.OPERATIONS,
    *opponent.OPERATIONS,
    *analysis.OPERATIONS,
    *coach.OPERATIONS,
    *game_review.OPERATIONS,
    *pgn.OPERATIONS,
    *links.OPERATIONS,
    *pictures.OPERATIONS,
    *rooms.OPERATIONS,
)
