"""A Flask site that mounts the blueprint, for a real WSGI server to load."""

import time
from pathlib import Path

from flask import Flask

import chess_ai
from chess_service import create_blueprint

app = Flask(__name__)
chess = create_blueprint(page=True, rooms="sqlite:///rooms.db", heavy_slots=1, heavy_queue=1)
app.register_blueprint(chess, url_prefix="/chess")

_analyse, _started = chess_ai.analyse, []


def _analyse_when_released(*arguments, **options):
    """Holds its slot until the test makes a file, so that the test need not race it."""
    _started.append(True)
    while not Path("release").exists():
        time.sleep(0.01)
    return _analyse(*arguments, **options)


chess_ai.analyse = _analyse_when_released


@app.get("/searches")
def searches():
    return {"started": len(_started)}
