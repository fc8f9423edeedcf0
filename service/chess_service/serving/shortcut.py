"""Calls the API's views without Flask's contexts, hooks and signals, a fifth of a request's time.

Only our own server may do so. The caller of `create_app` can add hooks, and those must run.
"""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request

from chess_service.api import OPERATIONS
from chess_service.app import Application
from chess_service.http.views import respond
from chess_service.serving.access import check_key
from chess_service.serving.middleware import ROUTE

_BY_METHOD_AND_PATH = {
    (method, operation.path): operation
    for operation in OPERATIONS
    for method in operation.methods
    if not operation.path_parameters
}


def around(app: Application) -> WSGIApplication:
    """Flask still has every request that does not name an operation exactly, and every failure."""
    through_flask, host = app.wsgi_app, app.host

    def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        operation = _BY_METHOD_AND_PATH.get((environ["REQUEST_METHOD"], environ["PATH_INFO"]))
        if operation is None:
            return through_flask(environ, start_response)
        environ[ROUTE] = operation.path
        request = Request(environ, populate_request=False)  # or the two would form a cycle
        try:
            response = check_key(request, host.callers) or respond(operation, host, request)
        except Exception as error:
            with app.request_context(environ):
                response = app.handle_exception(error)
        return response(environ, start_response)

    return application
