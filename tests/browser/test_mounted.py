"""The play page within another Flask application."""

import pytest
from playwright.sync_api import expect

from support.live_play import invite, join, play
from support.play_page import PHONE
from support.servers import host_site


@pytest.fixture(scope="module")
def server():
    with host_site("--threads", "16") as running:
        yield running


def test_two_friends_play_under_the_hosts_prefix(visit, server):
    ann = visit(f"{server.url}/chess", device=PHONE)
    link = invite(ann, name="Ann", side="White")
    assert link.startswith(f"{server.url}/chess/?room=")
    bo = visit(link)
    join(bo)
    expect(ann.text).to_contain_text("Your friend has joined.")
    play(ann, bo, "e2e4")
