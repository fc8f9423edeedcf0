"""The headers that keep a page safe. It brings them along, since a host may add none."""

from flask import Response


def with_safe_headers(response: Response, policy: str) -> Response:
    response.headers["Content-Security-Policy"] = policy
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "no-referrer"  # a room's URL opens its game
    return response
