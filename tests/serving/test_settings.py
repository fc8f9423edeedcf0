import os
import re
from dataclasses import fields
from pathlib import Path

import pytest

from chess_service import create_app, create_blueprint
from chess_service.settings import (
    InvalidSetting,
    Settings,
    flag_of,
    read_settings,
    usable_cores,
    variable_of,
)


def test_a_flag_beats_its_variable_and_an_empty_variable_is_unset():
    variables = {"CHESS_WORKERS": "3", "CHESS_BIND": " [::]:80 ", "CHESS_CLIENT_TIMEOUT": ""}
    assert read_settings(variables, {"workers": "5", "bind": None}) == Settings(
        workers=5, bind="[::]:80"
    )


def test_lists_are_read_as_people_write_them():
    settings = read_settings(
        {
            "CHESS_API_KEYS": "one, two,\n",
            "CHESS_CORS_ORIGINS": "HTTPS://A.example/, https://b.example:443,http://localhost:443",
        }
    )
    assert settings.api_keys == ("one", "two")
    assert settings.cors_origins == {
        "https://a.example",
        "https://b.example",
        "http://localhost:443",
    }
    assert read_settings({"CHESS_CORS_ORIGINS": "none"}).cors_origins == set()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("CHESS_BIND", "8000"),
        ("CHESS_BIND", "localhost:70000"),
        ("CHESS_WORKERS", "0"),
        ("CHESS_WORKERS", "1.5"),
        ("CHESS_API_KEYS", ","),
        ("CHESS_CORS_ORIGINS", "example.com"),
        ("CHESS_CORS_ORIGINS", "https://example.com/play"),
        ("CHESS_CORS_ORIGINS", "https://*.example.com"),
        ("CHESS_HEAVY_QUEUE", "-1"),
        ("CHESS_ACCESS_LOG", "maybe"),
        ("CHESS_ROOMS", "rooms.db"),
        ("CHESS_ROOMS", "sqlite://rooms.db"),
        ("CHESS_ROOMS", "sqlite:///:memory:"),
        ("CHESS_ROOMS", "redis://127.0.0.1/rooms"),
        ("CHESS_ROOM", "misspelt"),
        ("CHESS_MAX_ROOMS", "0"),
        ("CHESS_API_KEY", "misspelt"),
    ],
)
def test_a_bad_variable_stops_the_start_and_is_named(monkeypatch, name, text):
    monkeypatch.setenv(name, text)
    with pytest.raises(ValueError, match=f"^{name} "):
        create_app()


def test_a_keyword_beats_its_variable(monkeypatch):
    monkeypatch.setenv("CHESS_API_KEYS", "old")
    monkeypatch.setenv("CHESS_CORS_ORIGINS", "https://a.example")
    client = create_app(api_keys=["new"], access_log=False).test_client()
    for key, status in [("old", 401), ("new", 200)]:
        headers = {"Authorization": f"Bearer {key}", "Origin": "https://a.example"}
        reply = client.get("/v1/status", headers=headers)
        assert reply.status_code == status
        assert reply.headers["Access-Control-Allow-Origin"] == "https://a.example"


def test_keywords_take_pythons_own_values():
    keywords = {"api_keys": "one,two", "cors_origins": [], "heavy_queue": 0, "access_log": False}
    assert read_settings({}, keywords=keywords) == Settings(
        api_keys=("one", "two"), cors_origins=frozenset(), heavy_queue=0, access_log=False
    )


@pytest.mark.parametrize(
    ("name", "value"),
    [("api_keys", ""), ("api_keys", ["a,b"]), ("api_keys", [None]), ("max_rooms", True)],
)
def test_a_bad_keyword_is_named(name, value):
    with pytest.raises(ValueError, match=f"^{name} "):
        create_app(**{name: value})


def test_a_store_that_can_never_work_stops_the_start_and_shows_no_password(tmp_path):
    (tmp_path / "notes.txt").write_text("This is no database, and must stay as it is.")
    for url, cause in [
        (f"sqlite:///{tmp_path}/no/folder.db", "unable to open"),
        (f"sqlite:///{tmp_path}/notes.txt", "not a database"),
        ("redis://:secret@127.0.0.1:port", "port"),
        ("redis://:secret@127.0.0.1?unknown=1", "option"),
        ("http://:secret@127.0.0.1", "must be sqlite"),
    ]:
        with pytest.raises(ValueError, match=cause) as caught:
            create_blueprint(rooms=url)
        assert "secret" not in str(caught.value)


def test_other_programs_variables_are_left_alone():
    theirs = {"CHESS_PURE_PYTHON": "1", "CHESS_SERVICE_PORT": "tcp://x", "CHESS_API_PORT": "1"}
    assert read_settings(theirs) == Settings()


def test_keys_are_never_shown():
    assert "secret" not in repr(read_settings({"CHESS_API_KEYS": "secret"}))
    with pytest.raises(InvalidSetting) as caught:
        read_settings({}, {"api_keys": "top secret"})
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("files", "cores"),
    [
        ({}, 8),
        ({"cpu.max": "max 100000\n"}, 8),
        ({"cpu.max": "250000 100000\n"}, 3),
        ({"cpu.max": "1600000 100000\n"}, 8),
        ({"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, 8),
    ],
)
def test_a_containers_quota_limits_the_workers(monkeypatch, tmp_path, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(8), raising=False)
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == cores


def test_the_manual_lists_every_setting():
    page = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text("utf-8")
    listed = re.findall(r"^\| `(--[a-z-]+)` \| `(CHESS_\w+)` \|", page, re.MULTILINE)
    assert listed == [(flag_of(each.name), variable_of(each.name)) for each in fields(Settings)]
