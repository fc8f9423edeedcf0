"""Repeats a caller's text in a message."""

_SHOWN_LENGTH = 40


def quoted(text: str) -> str:
    """Short, on one line, and safe to encode."""
    return f'"{repr(text[:_SHOWN_LENGTH])[1:-1]}{"…" if len(text) > _SHOWN_LENGTH else ""}"'
