"""Swagger UI, at /docs."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.rooms


def test_the_stream_of_a_room_says_where_its_id_comes_from_and_shows_an_event(
    visit, server, device
):
    room = server.post("/v1/rooms").json["room"]["id"]
    page = visit(f"{server.url}/docs", device, loads=False).page
    route = page.locator("#operations-rooms-room_events")
    route.locator(".opblock-summary-control").click()
    expect(route.locator("[data-param-name=id]")).to_contain_text("POST /v1/rooms")
    route.get_by_placeholder("id", exact=True).fill(room)
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_contain_text(f'"id":"{room}"')
