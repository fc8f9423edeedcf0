"""The OpenAPI document. `make openapi` writes it to `openapi.yaml`."""

from functools import cache

from chess_ai import GameReview, Hint, Review, SearchInfo
from chess_rules import Validation
from chess_service.api import OPERATIONS, probes
from chess_service.http import openapi

_INTRODUCTION = """\
Legal moves, game status, reasons for illegal moves, and an AI opponent.

Apart from live games under `/v1/rooms`, the service keeps nothing. Each request carries its game:
`start_fen` → `history` → `fen` → `moves`. All of these are optional, and `{}` is a new game.
Send a reply's `game` object back as the top level of the next request to go on.

The schemas give each fixed word, such as `chess960`, in lower case. The service also forgives
capitals and spaces around it.

Later releases may add members to replies, and values of `code`, `termination` and `theme`.
"""


# Generated clients have a type for each schema, so a released name stays.
_SCHEMA_NAMES: dict[type, str] = {
    GameReview: "GameReviewReply",
    Hint: "HintReply",
    Review: "ReviewReply",
    SearchInfo: "Search",
    Validation: "ValidateReply",
}


@cache
def as_yaml() -> str:
    return openapi.describe(
        [*OPERATIONS, *probes.OPERATIONS], _INTRODUCTION, openapi.Replies(_SCHEMA_NAMES)
    )
