from chess_service.http.events import event


def test_an_event_has_only_the_fields_that_it_is_given():
    assert event({"done": 1}, name="progress") == b'event: progress\ndata: {"done":1}\n\n'
    assert event([], id=0) == b"id: 0\ndata: []\n\n"


def test_text_cannot_end_an_event():
    assert event("a\r\n\ndata: b").splitlines() == [rb'data: "a\r\n\ndata: b"', b""]
