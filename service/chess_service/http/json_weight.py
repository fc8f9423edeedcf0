"""What a JSON text would cost to parse, found without parsing it.

Two bytes of JSON can become a hundred in memory, and a parser lets nothing else run until it is
done. So the size of a body does not bound its cost, and the number of its values must.
"""

from chess_service.http.problems import Refusal

# Both are more than the shortest moves can reach within 1 MiB.
MAX_CONTAINERS = 60_000
MAX_VALUES = 250_000

_CONTAINER_BYTES = 160
_VALUE_BYTES = 56
_STEP_BYTES = 64 * 1024


def weigh(text: bytes) -> int:
    """About how many bytes the parsed values take. Refuses a text that has too many."""
    if b"\0" in text:  # UTF-16, in which a quote's byte may be half of any character
        text = text.replace(b'"', b"")
    unescaped = text.replace(b"\\\\", b"").replace(b'\\"', b"")
    containers = commas = in_string = 0
    for start in range(0, len(unescaped), _STEP_BYTES):
        parts = unescaped[start : start + _STEP_BYTES].split(b'"')
        outside_strings = b"".join(parts[in_string::2])
        in_string = (in_string + len(parts) - 1) % 2
        containers += outside_strings.count(b"[") + outside_strings.count(b"{")
        commas += outside_strings.count(b",")
        if containers > MAX_CONTAINERS or commas >= MAX_VALUES:
            raise Refusal(
                "too_large",
                f"A body may hold at most {MAX_CONTAINERS} lists and objects, "
                f"and {MAX_VALUES} values.",
            )
    return containers * _CONTAINER_BYTES + commas * _VALUE_BYTES
