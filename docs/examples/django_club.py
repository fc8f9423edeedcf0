"""A club's backend in Django: a visitor plays the AI, and two members share a room.

python django_club.py runserver
"""

import json

from django.conf import settings
from django.core.management import execute_from_command_line
from django.http import JsonResponse, StreamingHttpResponse
from django.urls import path
from django.views.decorators.http import require_GET, require_POST

from chess_ai import choose_move
from chess_rules import ChessError, Game, InvalidRequest
from chess_service import Rooms

rooms = Rooms("sqlite:///club.db")


def refusing(view):
    def refuse_or_answer(request, **parameters):
        try:
            return view(request, **parameters)
        except ChessError as error:
            return JsonResponse(error.to_dict(), status=error.http_status)

    return refuse_or_answer


def members(request, *names):
    """Those members of the body. The chess packages check their values."""
    try:
        body = json.loads(request.body)
        return {name: body.get(name) for name in names}
    except (ValueError, AttributeError):
        raise InvalidRequest("The body must be a JSON object.") from None


def play_the_ai(request):
    """Send the last reply's `game`, with the visitor's move as `moves`."""
    game, reply = Game(**members(request, "fen", "history", "start_fen", "moves")), None
    if not game.status.over:
        choice = choose_move(game, level=3)
        game, reply = choice.game, choice.move.to_dict()
    return JsonResponse({"reply": reply, "game": game.to_dict(), "status": game.status.to_dict()})


def create(request):
    named = members(request, "name")
    return JsonResponse(rooms.create(**named, colour="white", clock={"initial_s": 600}))


def join(request, id):
    return JsonResponse(rooms.join(id, **members(request, "name")))


def move(request, id):
    return JsonResponse(rooms.move(id, **members(request, "seat", "move", "ply")))


def events(request, id):
    rooms.get(id)  # so that an unknown room is a 404, and not a stream that breaks
    changes = rooms.watch(id, heartbeats=True)
    lines = (f"data: {json.dumps(room)}\n\n" if room else ":\n\n" for room in changes)
    return StreamingHttpResponse(lines, content_type="text/event-stream")


urlpatterns = [
    path("ai", require_POST(refusing(play_the_ai))),
    path("rooms", require_POST(refusing(create))),
    path("rooms/<id>/join", require_POST(refusing(join))),
    path("rooms/<id>/move", require_POST(refusing(move))),
    path("rooms/<id>/events", require_GET(refusing(events))),
]

if __name__ == "__main__":  # in a project, settings.py and manage.py do this
    settings.configure(ROOT_URLCONF=__name__, ALLOWED_HOSTS=["localhost", "127.0.0.1"])
    execute_from_command_line()
