"""A Flask site that mounts the blueprint, for a real WSGI server to load."""

import time
from pathlib import Path

from flask import Flask

import chess_ai
from chess_service import create_blueprint

app = Flask(__name__)
chess = create_blueprint(page=True, rooms="sqlite:///rooms.db", heavy_slots=1, heavy_queue=1)
app.register_blueprint(chess, url_prefix="/chess")

_analyse, _analyse_in_steps, _started = chess_ai.analyse, chess_ai.analyse_in_steps, []


def _analyse_when_released(*arguments, **options):
    """Holds its slot until the test makes a file, so that the test need not race it."""
    _started.append(True)
    while not Path("release").exists():
        time.sleep(0.01)
    return _analyse(*arguments, **options)


def _steps_without_a_deadline(game, **options):
    return _analyse_in_steps(game, **options | {"max_time_ms": 10**9})


chess_ai.analyse, chess_ai.analyse_in_steps = _analyse_when_released, _steps_without_a_deadline


@app.get("/searches")
def searches():
    return {"started": len(_started)}
