"""Sounds, heard as the pitches of the waves that the page starts."""

from playwright.sync_api import expect

LISTEN = """() => {
    window.pitches = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
        pitches.push(this.frequency.value);
        start.call(this, when);
    };
}"""


def sound_of(user, move):
    plies = user.moves.count()
    user.play(move)
    expect(user.moves).to_have_count(plies + 1)
    return tuple(user.page.evaluate("pitches.splice(0)"))


def test_a_move_a_capture_a_check_and_the_end_sound_apart_until_muted(visit, device):
    user = visit(device=device)
    user.page.evaluate(LISTEN)
    user.start("local", start="6k1/5ppp/8/8/1r6/8/P7/R2RK3 w - - 0 1")
    sounds = [sound_of(user, move) for move in ["a2a3", "b4e4", "e1f2", "e4a4", "d1d8"]]
    move, check, another_move, _, end = sounds
    user.start("local", start="1. e4 d5")
    capture = sound_of(user, "e4d5")
    assert move == another_move
    assert len({move, capture, check, end, ()}) == 5

    user.act("Sound")
    user.reload()
    user.page.evaluate(LISTEN)
    assert sound_of(user, "d8d5") == ()
