"""Game time, through outages and steps of the store's own time."""

import pytest

from chess_service.rooms.timeline import Timeline

START, HOUR, YEAR = 1_790_000_000_000, 3_600_000, 365 * 24 * 3_600_000


def noted_at(*seconds, clocks_until_ms=START + HOUR):
    timeline = Timeline.begun(START, None).noted(START, clocks_until_ms)
    for second in seconds:
        timeline = timeline.noted(START + 1000 * second)
    return timeline


def test_it_follows_the_stores_time_while_notes_keep_coming():
    timeline = noted_at(*range(100))
    assert timeline.now_ms(START + 99_700) == START + 99_700
    assert Timeline.parse(timeline.format()) == timeline


@pytest.mark.parametrize("step_ms", [7000, HOUR, YEAR, -7000, -YEAR])
def test_an_outage_or_a_step_costs_under_two_seconds_and_gives_nothing(step_ms):
    before, wall_ms = noted_at(1, 2), START + 2000 + step_ms
    assert before.is_note_due(wall_ms)
    after = before.noted(wall_ms)
    assert 0 <= before.now_ms(wall_ms) - (START + 2000) < 2000
    assert after.now_ms(wall_ms + 900) == before.now_ms(wall_ms) + 900


def test_without_clocks_notes_are_rare_and_still_no_step_expires_a_room():
    idle = noted_at(clocks_until_ms=0)
    assert not idle.is_note_due(START + 300_000)
    assert idle.now_ms(START + 300_000) == START + 300_000
    assert idle.now_ms(START + YEAR) < START + HOUR


@pytest.mark.parametrize(("second", "game_s"), [(-5, -5), (1, 1), (30, 3.5), (61, 4.5), (95, 6)])
def test_an_earlier_moment_has_the_game_time_that_it_had(second, game_s):
    timeline = noted_at(1, 2, 60, 61, 100, 101)
    assert timeline.then_ms(START + 1000 * second, START + 101_000) == START + 1000 * game_s
