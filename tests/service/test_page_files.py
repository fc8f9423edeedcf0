import gzip
import json
import re
import shutil

import pytest

from chess_service import create_app
from chess_service.web import assets
from support.catalogues import PAGE, read
from support.contract import client


def files_of(service):
    return re.findall(r'(?:href|src)="(play/[^"]+)"', service.get("/").text)


def url_of(name, service=None):
    return f"/play/{files_of(service or client())[0].split('/')[1]}/{name}"


def test_the_page_has_a_strict_policy():
    policy = client().get("/").headers["Content-Security-Policy"]
    assert set(re.findall(r" ([^ ;]+)(?:;|$)", policy)) == {"'none'", "'self'", "data:"}
    assert re.findall(r"([a-z-]+) [^;]*data:", policy) == ["img-src"]
    assert "unsafe" not in policy


def test_the_page_is_revalidated_and_its_files_are_kept():
    assert client().get("/").cache_control.no_cache
    files = files_of(client())
    assert len(files) == len(set(files)) == 3
    for name in files:
        reply = client().get(f"/{name}")
        assert (reply.status_code, reply.cache_control.immutable) == (200, True)


@pytest.mark.parametrize(
    ("accepted", "encoding"), [("gzip, br", "gzip"), ("", None), ("gzip;q=0", None)]
)
def test_a_file_is_compressed_for_those_who_accept_it(accepted, encoding):
    reply = client().get(url_of("scripts/main.js"), headers={"Accept-Encoding": accepted})
    assert (reply.content_encoding, reply.headers["Vary"]) == (encoding, "Accept-Encoding")
    assert reply.mimetype.endswith("/javascript")
    content = gzip.decompress(reply.data) if encoding else reply.data
    assert content == client().get(url_of("scripts/main.js")).data


def test_an_upgrade_never_mixes_versions(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "FOLDER", shutil.copytree(assets.FOLDER, tmp_path / "play"))
    old = create_app().test_client()
    assert files_of(old) == files_of(client())
    (assets.FOLDER / "scripts/dom.js").write_text("// changed")
    new = create_app().test_client()
    assert not set(files_of(old)) & set(files_of(new))
    assert "// changed" in new.get(url_of("scripts/main.js", new)).text
    assert "// changed" not in old.get(url_of("scripts/main.js", old)).text
    for asked, other in [(old, new), (new, old)]:
        reply = asked.get(url_of("scripts/main.js", other))
        assert (reply.status_code, reply.cache_control.no_store) == (404, True)
        piece = asked.get(url_of("pieces/wq.svg", other))
        assert (piece.mimetype, piece.cache_control.no_cache) == ("image/svg+xml", True)


@pytest.mark.parametrize("name", ["pieces/wn.svg", "scripts/main.js", "styles/main.css"])
def test_a_url_without_a_version_is_revalidated(name):
    reply = client().get(f"/play/{name}")
    assert reply.cache_control.no_cache
    again = client().get(f"/play/{name}", headers={"If-None-Match": reply.headers["ETag"]})
    assert again.status_code == 304


@pytest.mark.parametrize(
    "name", ["pieces/wx.svg", "scripts/none.js", "scripts/../../../page.py", "index.html"]
)
def test_other_files_are_not_served(name):
    for url in (f"/play/{name}", url_of(name)):
        assert client().get(url).json["code"] == "not_found"


def test_the_sentences_of_a_mode_are_fetched_with_it_and_none_is_lost():
    first, lessons = (
        client().get(f"/play/languages/{name}.json").json["forms"] for name in ("de", "de.learn")
    )
    assert first["Learn to play"] == ["Schach lernen"]
    assert lessons["The rook"] == ["Der Turm"]
    assert not first.keys() & lessons.keys()
    files = assets.Assets().by_name
    parts = [each for name, each in files.items() if name.startswith("languages/de.")]
    served = {template for part in parts for template in json.loads(part.content)["forms"]}
    assert len(served) == len(read(PAGE.folder / "de.po"))
