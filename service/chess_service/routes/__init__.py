"""The operations under `/v1`. Each loads a game, makes one call, and returns plain data."""

from chess_service.routes import ai, batch, links, pgn, rules

OPERATIONS = (
    *rules.OPERATIONS,
    *batch.OPERATIONS,
    *ai.OPERATIONS,
    *pgn.OPERATIONS,
    *links.OPERATIONS,
)
