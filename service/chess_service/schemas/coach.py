"""What the coach's routes take and give."""

from marshmallow import Schema

from chess_ai import NoteCode, Theme, Verdict
from chess_rules import Colour
from chess_service.schemas import requests
from chess_service.schemas.replies import Move, flag, list_of, nested, one_of, open_set, text, texts


class ReviewRequest(requests.GameRequest):
    move = requests.move_field()


class DrawOfferRequest(requests.GameRequest):
    by = requests.choice(Colour, "The colour that offers the draw.", required=True)
    level = requests.level_field()


class HintReply(Schema):
    move = nested(Move, "The suggested move.")
    theme = open_set(Theme, "What it is for: the first that fits.")
    message = text("The move and its purpose, for a beginner.")


class Note(Schema):
    code = open_set(NoteCode, "What the note is about.")
    message = text("A sentence for a beginner.")
    squares = texts("What a board should highlight.")


class ReviewReply(Schema):
    move = nested(Move, "The move that was judged.")
    verdict = one_of(Verdict, "How it compares with the best move.")
    best = nested(Move, "The best move found.")
    reply = nested(Move, "The opponent's best answer; null if the game is over.", nullable=True)
    notes = list_of(Note, "Its faults, or its merits.")


class DrawOfferReply(Schema):
    accept = flag("Whether the AI agrees. End the game with `agree_draw` if so.")
