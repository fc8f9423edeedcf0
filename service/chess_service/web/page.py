"""Serves the play page. All its URLs are relative, so that it works under any path prefix.

The page names its files as `play/VERSION/...`. Their own relative URLs stay in that folder, so a
browser may keep them for ever and still never runs a mix of two releases.
"""

from functools import partial

from flask import Blueprint, Response, abort, request

from chess_service.http.host import Host
from chess_service.web.assets import VERSION_LENGTH, Assets
from chess_service.web.catalogues import PAGE_LANGUAGES
from chess_service.web.headers import with_safe_headers
from chess_service.web.previews import preview_tags

_FOR_EVER = "public, max-age=31536000, immutable"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def page_blueprint(host: Host) -> Blueprint:
    blueprint, assets = Blueprint("page", __name__), Assets()
    html = assets.html.replace('data-languages=""', f'data-languages="{" ".join(PAGE_LANGUAGES)}"')
    blueprint.add_url_rule("/", "index", partial(_index, html, host))
    asset = partial(_asset, assets)
    for folder in ("/play", f"/play/<string(length={VERSION_LENGTH}):version>"):
        blueprint.add_url_rule(f"{folder}/<path:name>", "asset", asset)
    blueprint.after_request(_protect)
    return blueprint


def _index(html: str, host: Host) -> Response:
    response = Response(html.replace("</head>", f"{preview_tags(request, host)}</head>", 1))
    # The tags follow the request's headers and a room's moves, so a cache must ask each time.
    response.cache_control.no_cache = True
    return _conditional(response)


def _asset(assets: Assets, name: str, version: str | None = None) -> Response:
    is_current = version == assets.version
    # A tab from before an upgrade may still need a piece or a catalogue, and any will do.
    is_foreign = version and not is_current and not name.startswith(("pieces/", "languages/"))
    if is_foreign or name not in assets.by_name:
        abort(404)
    asset = assets.by_name[name]
    response = Response(asset.content, mimetype=asset.media_type)
    if request.accept_encodings["gzip"]:
        response.data, response.content_encoding = asset.gzipped, "gzip"
    response.vary.add("Accept-Encoding")
    response.headers["Cache-Control"] = _FOR_EVER if is_current else "no-cache"
    return _conditional(response)


def _conditional(response: Response) -> Response:
    response.add_etag()
    response.make_conditional(request)
    return response


def _protect(response: Response) -> Response:
    if response.status_code == 404:
        # During an upgrade another replica has the file, so no cache may remember this.
        response.cache_control.no_store = True
    return with_safe_headers(response, _POLICY)
