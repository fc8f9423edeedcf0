from chess_service.http.events import event


def test_text_cannot_end_an_event():
    lines = event("a\r\n\ndata: b", name="review").splitlines()
    assert lines == [b"event: review", rb'data: "a\r\n\ndata: b"', b""]
