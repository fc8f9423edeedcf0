"""The pure rules of a room, with the time as an argument."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chess_rules import ChessError, Colour, Game
from chess_service.errors import Busy
from chess_service.rooms import rules
from chess_service.rooms.clock import Clock
from chess_service.rooms.room import Offer, OfferKind, Player, Room
from chess_service.rooms.rules import RoomAction, SentMove
from chess_service.rooms.stored import format_room, parse_room, upgraded
from chess_service.rooms.timeline import Moment, Timeline

WHITE, BLACK = Colour
# Each seat's hash is the name of its colour.
PLAYERS = {WHITE: Player("Ann", "white"), BLACK: Player(None, "black")}
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def room_of(moves="", clock=None, **game):
    room = rules.new_room("id", Game(**game), PLAYERS, clock and Clock.unstarted(*clock))
    return play(room, moves)


def organised(**members):
    clock = Clock.unstarted(60, 1)
    return rules.new_room("id", Game(), PLAYERS, clock, organiser_hash="arbiter", **members)


def settle(room, now_ms):
    return rules.settle(room, Moment(Timeline.begun(now_ms, None), now_ms))


def play(room, moves, now_ms=0, **sent):
    for move in moves.split():
        ply = len(room.game.history)
        room = rules.move(room, room.game.status.turn, SentMove(move, ply, **sent), now_ms)
    return room


def act(room, *steps, now_ms=0):
    for step in steps:
        by, action = step.split()
        room = rules.act(room, by, RoomAction(action), now_ms)
    return room


def refusal(function, *arguments, **keywords):
    with pytest.raises(ChessError) as caught:
        function(*arguments, **keywords)
    return caught.value.code


def times(room, now_ms):
    return *(room.clock.left_ms(colour, now_ms) for colour in Colour), room.clock.running


def test_a_seat_is_taken_once():
    room = rules.new_room("id", Game(), {BLACK: PLAYERS[BLACK]}, None)
    assert rules.join(room, Player("Another name", "black")) is room
    full = rules.join(room, PLAYERS[WHITE])
    assert (full.players, full.version) == (PLAYERS, 2)
    assert rules.join(full, PLAYERS[WHITE]) is full
    assert refusal(rules.join, full, Player(None, "third")) == "room_full"


@pytest.mark.parametrize("move", ["e4", "e2e4", {"from": "e2", "to": "e4"}])
def test_a_repeated_move_changes_nothing_even_after_the_end(move):
    room = act(room_of("e4 e5"), "black resign")
    assert rules.move(room, "white", SentMove(move, 0), 0) is room


@pytest.mark.parametrize(
    ("seat", "move", "ply", "code"),
    [
        ("white", "d4", 0, "stale"),
        ("black", "e4", 0, "stale"),
        ("white", "nonsense", 0, "stale"),
        ("white", "Nf3", 3, "stale"),
        ("black", "Nf3", 2, "illegal_move"),
        ("white", "Ke3", 2, "illegal_move"),
        ("nobody", "e4", 0, "wrong_seat"),
    ],
)
def test_any_other_move_is_refused(seat, move, ply, code):
    assert refusal(rules.move, room_of("e4 e5"), seat, SentMove(move, ply), 0) == code


def test_an_offer_lapses_when_the_other_side_moves_or_either_declines():
    offered = act(room_of(), "white offer_draw")
    assert act(offered, "white offer_draw") is offered
    assert play(offered, "e4").offer == Offer(OfferKind.DRAW, WHITE)
    assert play(offered, "e4 e5").offer is None
    for colour in Colour:
        declined = act(offered, f"{colour} decline")
        assert declined.offer is None
        assert act(declined, "black decline") is declined
    assert act(offered, "black offer_draw").game.status.termination == "agreement"


def test_an_offer_of_another_kind_replaces_one_and_accepts_nothing():
    room = act(room_of("e4 e5"), "white offer_draw", "black offer_takeback")
    assert (room.offer, room.game) == (Offer(OfferKind.TAKEBACK, BLACK), Game(moves="e4 e5"))


def test_the_end_of_the_game_ends_an_offer():
    assert play(act(room_of("f3 e5 g4"), "black offer_takeback"), "Qh4").offer is None


def test_a_declined_offer_waits_for_a_move_and_a_withdrawn_one_does_not():
    declined = act(room_of("e4 e5"), "white offer_draw", "black decline")
    assert refusal(act, declined, "white offer_draw") == "invalid_request"
    assert act(declined, "white offer_takeback").offer
    assert act(declined, "black offer_draw", "white offer_draw").game.status.over
    assert act(play(declined, "d4"), "white offer_draw").offer
    assert act(room_of(), "white offer_draw", "white decline", "white offer_draw").offer


def test_a_game_is_called_off_until_both_have_moved():
    aborted = act(room_of("e4", (60, 0)), "black abort")
    assert (aborted.state, aborted.game.status.result) == ("aborted", "*")
    assert refusal(play, aborted, "e5") == refusal(act, aborted, "white resign") == "game_over"
    assert act(aborted, "white offer_rematch", "black offer_rematch").rematch
    assert refusal(act, room_of("e4 e5"), "white abort") == "invalid_request"
    assert act(room_of(history="e4 e5"), "white abort").is_aborted


def test_resigning_alone_aborts_and_nobody_can_join_after():
    waiting = rules.new_room("id", Game(), {WHITE: PLAYERS[WHITE]}, None)
    aborted = act(waiting, "white resign")
    assert (waiting.state, aborted.state) == ("waiting", "aborted")
    assert refusal(rules.join, aborted, PLAYERS[BLACK]) == "game_over"
    assert refusal(act, aborted, "white offer_rematch") == "invalid_request"


def test_an_organised_game_starts_at_its_time_and_an_absent_player_loses():
    room = organised(starts_wall_ms=10_000, created_wall_ms=0, takebacks=False)
    assert (settle(room, 9999) is room, room.state) == (True, "waiting")
    assert refusal(play, room, "e4") == refusal(act, room, "white offer_draw") == "not_started"
    room = settle(room, 12_000)
    assert (room.state, times(room, 12_000)) == ("playing", (58_000, 60_000, WHITE))
    room = play(room, "e4", 13_000)
    assert (room.clock.times_ms, room.clock.running) == ((58_000,), BLACK)
    for step in ("black abort", "white offer_takeback"):
        assert refusal(act, room, step) == "invalid_request"
    assert settle(room, 80_000).game.status.result == "1-0"


def test_a_start_in_the_past_charges_nobody_for_the_time_before_the_room():
    room = settle(organised(starts_wall_ms=0, created_wall_ms=900_000), 900_000)
    assert times(room, 900_000) == (60_000, 60_000, WHITE)


def test_only_the_organiser_rules_and_never_plays():
    def organise(secret, action, result=None):
        return rules.organise(organised(starts_wall_ms=5), secret, RoomAction(action), result, 0)

    assert organise("arbiter", "adjudicate", "0-1").game.status.result == "0-1"
    assert settle(organise("arbiter", "abort"), 10**9).clock.running is None
    assert refusal(organise, "white", "abort") == "wrong_seat"
    assert refusal(act, organised(), "white delete") == "wrong_seat"
    for action in ("resign", "adjudicate"):
        assert refusal(organise, "arbiter", action) == "invalid_request"


@pytest.mark.parametrize(("asker", "left"), [(WHITE, "e4 e5"), (BLACK, "e4")])
def test_a_takeback_returns_to_before_the_askers_last_move(asker, left):
    room = act(room_of("e4 e5 Nf3"), f"{asker} offer_takeback", f"{asker.opponent} offer_takeback")
    assert (room.game, room.offer) == (Game(moves=left), None)


@pytest.mark.parametrize(
    ("room", "step", "code"),
    [
        (room_of("e4"), "black offer_takeback", "invalid_request"),
        (room_of(history="e4 e5"), "white offer_takeback", "invalid_request"),
        (room_of(), "white offer_rematch", "invalid_request"),
        (room_of(), "white claim_draw", "no_claim"),
        (room_of(), "nobody resign", "wrong_seat"),
        *(
            (room_of("f3 e5 g4 Qh4"), f"white {action}", "game_over")
            for action in ("resign", "claim_draw", "offer_draw", "offer_takeback")
        ),
    ],
)
def test_an_act_out_of_place_is_refused(room, step, code):
    assert refusal(act, room, step) == code


def test_a_draw_is_claimed_under_fide_rules():
    room = act(room_of(SHUFFLE * 2, draw_rules="fide"), "white claim_draw")
    assert room.game.status.termination == "threefold_repetition"


@pytest.mark.parametrize("moves", ["", "Nf3 Nc6"])
def test_a_rematch_has_the_same_start_and_clock_and_the_other_colours(moves):
    start = {"history": "e4 e5", "draw_rules": "fide"}
    room = room_of(moves, (60, 1), **start)
    room = act(room, "white resign", "black offer_rematch", "white offer_rematch", now_ms=5000)
    rematch = rules.rematch_of(room)
    assert (rematch.id, rematch.version, rematch.game) == (room.rematch, 1, Game(**start))
    assert rematch.players == {WHITE: PLAYERS[BLACK], BLACK: PLAYERS[WHITE]}
    assert rematch.clock == Clock.unstarted(60, 1)
    assert act(room, "white offer_rematch") is room


def test_the_clocks_start_once_both_sides_have_moved_in_the_room():
    room = play(room_of(clock=(60, 2), history="e4 e5"), "Nf3", 100_000)
    assert times(room, 200_000) == (60_000, 60_000, None)
    room = play(room, "Nc6", 200_000)
    assert times(room, 205_000) == (55_000, 60_000, WHITE)
    room = play(room, "Bb5", 205_000)
    assert times(room, 206_000) == (57_000, 59_000, BLACK)
    assert times(room, 0) == (57_000, 60_000, BLACK), "time that steps back is no gift"
    assert times(act(room, "black resign", now_ms=207_000), 900_000) == (57_000, 58_000, None)


@pytest.mark.parametrize(
    ("asker", "expected"), [(BLACK, (80_000, 60_000, BLACK)), (WHITE, (80_000, 85_000, WHITE))]
)
def test_a_takeback_returns_both_clocks_to_when_that_position_first_stood(asker, expected):
    room = room_of("e4 e5", (60, 30))
    for move, now_ms in [("Nf3", 10_000), ("Nc6", 15_000), ("Bb5", 17_000)]:
        room = play(room, move, now_ms)
    for _ in range(3):
        steps = f"{asker} offer_takeback", f"{asker.opponent} offer_takeback"
        earlier = act(room, *steps, now_ms=40_000)
        assert times(earlier, 40_000) == expected
        room = play(earlier, "Nc6 Bb5" if asker is BLACK else "Bb5", 41_000)


def test_only_a_takeback_makes_a_moves_version_stale():
    seen = room_of("e4 e5")
    moved = play(act(seen, "black offer_draw"), "Nf3", version=seen.version)
    earlier = act(moved, "white offer_takeback", "black offer_takeback")
    assert refusal(play, earlier, "Nf3", version=seen.version) == "stale"
    assert play(earlier, "Nf3", version=earlier.version).played_plies == 3


@pytest.mark.parametrize(
    ("arrives_ms", "think_ms", "left_ms"),
    [(900, None, 1100), (900, 600, 1400), (900, 0, 1600), (900, 5000, 1100), (2400, 1950, 50)],
)
def test_lag_is_forgiven_up_to_half_a_second(arrives_ms, think_ms, left_ms):
    room = play(settle(room_of("e4 e5", (2, 0)), arrives_ms), "d4", arrives_ms, think_ms=think_ms)
    assert times(room, arrives_ms) == (left_ms, 2000, BLACK)
    assert room.clock.times_ms == (2000, 2000, left_ms)


@pytest.mark.parametrize("think_ms", [None, 2000])
def test_a_move_that_was_made_too_late_loses_on_time(think_ms):
    room = play(room_of("e4 e5", (2, 5)), "d4", 2100, think_ms=think_ms)
    assert (room.game.status.termination, room.played_plies) == ("timeout", 2)


@pytest.mark.parametrize(("moves", "result"), [("Ra2 Kd8", "1/2-1/2"), ("Ra2 Kd8 Ra3", "1-0")])
def test_a_flag_falls_once_no_move_can_be_on_its_way_and_loses_if_mate_was_possible(moves, result):
    room = room_of(moves, (1, 0), fen="4k3/8/8/8/8/8/8/R3K3 w - - 0 1")
    assert settle(room, 1499) is room
    fallen = settle(room, 1500)
    assert (fallen.game.status.termination, fallen.game.status.result) == ("timeout", result)
    assert settle(room, 10**9).clock.banked_ms == fallen.clock.banked_ms
    assert (fallen.version, fallen.clock.running) == (room.version + 1, None)


def test_a_game_is_drawn_at_the_limit_of_plies_and_cannot_start_there():
    moves = (SHUFFLE * (rules.MAX_PLIES // 4)).split()
    room = room_of(moves[-1], history=moves[:-1], draw_rules="off")
    assert (room.game.status.termination, room.game.status.result) == ("adjudication", "1/2-1/2")
    assert refusal(room_of, history=moves, draw_rules="off") == "invalid_request"
    assert refusal(room_of, history="f3 e5 g4 Qh4") == "game_over"


STEPS = st.tuples(
    st.sampled_from(Colour), st.sampled_from(RoomAction) | st.integers(0, 99), st.integers(0, 900)
)


@settings(max_examples=60)
@given(st.lists(STEPS, min_size=10, max_size=40))
def test_each_change_raises_the_version_and_survives_storing_and_repeating(steps):
    room, now_ms = room_of("e4 e5", (5, 1)), 0
    for by, step, pause_ms in steps:
        now_ms += pause_ms
        room = settle(room, now_ms)
        if isinstance(step, RoomAction):
            rule, sent = rules.act, (by, step)
        else:
            moves = room.game.legal_moves() or Game().legal_moves()
            rule, sent = (
                rules.move,
                (by, SentMove(moves[step % len(moves)].uci, len(room.game.history))),
            )
        try:
            after = rule(room, *sent, now_ms)
        except ChessError:
            continue
        assert after is room or after.version == room.version + 1
        assert parse_room(format_room(after)) == after
        assert len(after.clock.times_ms) == after.played_plies
        if after.played_plies > room.played_plies:
            assert rule(after, *sent, now_ms) is after
        room = after


# Rooms of this format are in users' stores. Never edit it: add a sample of each new format.
FORMAT_1 = (
    b'{"format":1,"id":"0123456789abcdef0123456789abcdef","version":7,"game":{"fen":'
    b'"rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2","history":["e2e4","e7e5"],'
    b'"draw_rules":"fide"},"given_plies":0,"players":{"white":{"name":"Ann","seat_hash":"white"},'
    b'"black":{"name":null,"seat_hash":"black"}},"clock":{"initial_s":300,"increment_s":3,'
    b'"banked_ms":{"white":299000,"black":300000},"running":"white","since_ms":1790000000000},'
    b'"offer":{"kind":"draw","by":"black"},"rematch":null}'
)
FORMAT_2 = (
    b'{"format":2,"id":"0123456789abcdef0123456789abcdef","version":7,"game":{"fen":"rnbqkbnr/pp'
    b'pp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2","history":"mC0K","draw_rules":"fide"},"'
    b'given_plies":0,"players":{"white":{"name":"Ann","seat_hash":"white"},"black":{"name":null,'
    b'"seat_hash":"black"}},"clock":{"initial_s":300,"increment_s":3,"first_ms":{"white":299000,'
    b'"black":300000},"banked_ms":{"white":299000,"black":300000},"times_ms":"//////////8=","run'
    b'ning":"white","since_ms":1790000000000},"offer":{"kind":"draw","by":"black"},"declined":[]'
    b',"takebacks":true,"taken_back_at":0,"is_aborted":false,"rematch":null,"organiser_hash":nul'
    b'l,"starts_wall_ms":null,"has_started":true,"created_wall_ms":null,"creator":null}'
)


def test_the_stored_format():
    clock = replace(Clock.unstarted(300, 3), running=WHITE, since_ms=1_790_000_000_000)
    left_ms = {WHITE: 299_000, BLACK: 300_000}
    room = Room(
        id="0123456789abcdef" * 2,
        version=7,
        game=Game(moves="e4 e5", draw_rules="fide"),
        given_plies=0,
        players=PLAYERS,
        clock=replace(clock, first_ms=left_ms, banked_ms=left_ms, times_ms=(None, None)),
        offer=Offer(OfferKind.DRAW, BLACK),
    )
    assert parse_room(upgraded(FORMAT_1, int)) == parse_room(FORMAT_2) == room
    assert format_room(room) == FORMAT_2


def test_a_later_format_is_left_to_a_later_release():
    with pytest.raises(Busy, match="later release"):
        upgraded(b'{"format":3}', int)
