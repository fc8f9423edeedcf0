"""Every setting, declared once for its flag, its `CHESS_*` variable, its keyword and its help."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import Field, dataclass, field, fields
from difflib import get_close_matches
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any

from chess_rules.inner import quoted

ANY_ORIGIN = "*"

_ADDRESS = re.compile(r"(?:[A-Za-z0-9_.-]+|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})")
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://(?:[a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::[0-9]{1,5})?")
_DEFAULT_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")
_STORE = re.compile(
    r"sqlite:///(?!:memory:)[^?]+|rediss?://[^/?#\s]+(?:/[0-9]*)?(?:\?\S*)?", re.IGNORECASE
)
_KEY = re.compile(r"[!-~]+")
_SWITCH = {"on": True, "true": True, "1": True, "off": False, "false": False, "0": False}
_TYPO_SIMILARITY = 0.9


class InvalidSetting(ValueError):
    """Its message names the flag, variable or keyword."""


def _address(text: str) -> str:
    match = _ADDRESS.fullmatch(text)
    if not match or not 1 <= int(match[1]) <= 65535:
        raise ValueError(f"must be HOST:PORT, such as 0.0.0.0:8000, not {quoted(text)}")
    return text


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch("[0-9]{1,9}", text) or not lowest <= int(text) <= highest:
            raise ValueError(
                f"must be a whole number from {lowest} to {highest}, not {quoted(text)}"
            )
        return int(text)

    return parse


def _switch(text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise ValueError(f"must be on or off, not {quoted(text)}")
    return _SWITCH[text.lower()]


def _entries(text: str) -> list[str]:
    entries = [entry.strip() for entry in text.split(",") if entry.strip()]
    if not entries:
        raise ValueError("lists nothing")
    return entries


def _keys(text: str) -> tuple[str, ...]:
    keys = tuple(_entries(text))
    if not all(map(_KEY.fullmatch, keys)):
        raise ValueError("must be keys of printable ASCII without spaces, separated by commas")
    return keys


def _origins(text: str) -> frozenset[str]:
    """As browsers write them: lower case, no final slash, no default port."""
    if text.lower() == "none":
        return frozenset()
    origins = [_DEFAULT_PORT.sub(r"\1\2", each.lower().rstrip("/")) for each in _entries(text)]
    for origin in origins:
        if origin != ANY_ORIGIN and not _ORIGIN.fullmatch(origin):
            raise ValueError(
                f"must be *, none, or origins such as https://example.com, not {quoted(origin)}"
            )
    return frozenset(origins)


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    networks = []
    for entry in [] if text.lower() == "none" else _entries(text):
        try:
            networks.append(ip_network(entry, strict=False))
        except ValueError:
            raise ValueError(
                f"must be none, or addresses and networks such as 10.0.0.0/8, not {quoted(entry)}"
            ) from None
    return tuple(networks)


def _store(text: str) -> str | None:
    """The message never quotes the text, which may hold a password."""
    if text.lower() == "none":
        return None
    if not _STORE.fullmatch(text):
        raise ValueError("must be sqlite:///FILE, redis://HOST:PORT/NUMBER, rediss://… or none")
    return text


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The cores that this process may run on, or fewer under a container's CPU quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = map(int, " ".join((cgroup / n).read_text() for n in names).split())
        except (OSError, ValueError):  # another cgroup version, or a quota of "max"
            continue
        if quota > 0:
            return min(cores or 1, math.ceil(quota / period))
    return cores or 1


def _about(parse: Callable[[str], Any], value: str, doc: str) -> dict[str, Any]:
    return {"parse": parse, "value": value, "doc": doc}


@dataclass(frozen=True, kw_only=True)
class Settings:
    bind: str = field(
        default="127.0.0.1:8000",
        metadata=_about(_address, "HOST:PORT", "where to listen (default: 127.0.0.1:8000)"),
    )
    workers: int = field(
        default_factory=usable_cores,
        metadata=_about(_number(1, 256), "N", "processes (default: one for each usable core)"),
    )
    api_keys: tuple[str, ...] = field(
        default=(),
        repr=False,
        metadata=_about(_keys, "KEY,...", "keys for /v1 and /metrics (default: they are open)"),
    )
    cors_origins: frozenset[str] = field(
        default=frozenset({ANY_ORIGIN}),
        metadata=_about(_origins, "ORIGIN,...", "sites whose pages may call, or none (default: *)"),
    )
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = field(
        default=_networks("127.0.0.0/8, ::1"),
        metadata=_about(
            _networks,
            "NETWORK,...",
            "proxies whose X-Forwarded-For names the caller, or none (default: loopback)",
        ),
    )
    heavy_slots: int | None = field(
        default=None,
        metadata=_about(
            _number(1, 512),
            "N",
            "deep searches and large imports at once (default: one a worker, at least 2)",
        ),
    )
    heavy_queue: int | None = field(
        default=None,
        metadata=_about(
            _number(0, 4096), "N", "how many more may wait for a slot (default: 3 a slot)"
        ),
    )
    client_timeout: int = field(
        default=10,
        metadata=_about(
            _number(1, 600),
            "SECONDS",
            "time for a client to send a request, and to take a reply (default: 10)",
        ),
    )
    access_log: bool = field(
        default=True,
        metadata=_about(_switch, "on|off", "a JSON line for each request (default: on)"),
    )
    rooms: str | None = field(
        default=None,
        repr=False,
        metadata=_about(
            _store, "URL", "the store of live games: sqlite:///FILE or redis://HOST (default: none)"
        ),
    )
    max_rooms: int = field(
        default=100_000,
        metadata=_about(_number(1, 999_999_999), "N", "rooms in the store (default: 100000)"),
    )
    max_streams: int = field(
        default=3000,
        metadata=_about(
            _number(1, 999_999), "N", "open streams of rooms in each worker (default: 3000)"
        ),
    )


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def variable_of(name: str) -> str:
    return "CHESS_" + name.upper()


def read_settings(
    variables: Mapping[str, str],
    flags: Mapping[str, str | None] | None = None,
    keywords: Mapping[str, object] | None = None,
) -> Settings:
    """A flag or keyword beats its variable. An empty variable counts as unset, and so does None."""
    _refuse_typos(variables)
    values = {}
    for setting in fields(Settings):
        name = setting.name
        offered = {
            name: (keywords or {}).get(name),
            flag_of(name): (flags or {}).get(name),
            variable_of(name): variables.get(variable_of(name), "").strip() or None,
        }
        for source, value in offered.items():
            if value is not None:
                try:
                    values[name] = _parse(setting, value)
                except ValueError as error:
                    raise InvalidSetting(f"{source} {error}.") from None
                break
    return Settings(**values)


def _parse(setting: Field[Any], value: object) -> Any:
    """A keyword's value is checked as the text that its variable would hold."""
    is_list = isinstance(setting.default, tuple | frozenset)
    if is_list and isinstance(value, Iterable) and not isinstance(value, str):
        entries = list(value)
        if not all(isinstance(each, str) and "," not in each for each in entries):
            raise ValueError("must list texts without commas")
        if not entries:
            return setting.type()  # type: ignore[operator]
        value = ",".join(entries)
    return setting.metadata["parse"](str(value).strip())


def _refuse_typos(variables: Mapping[str, str]) -> None:
    """`CHESS_API_KEY` would leave the service open. Unrelated `CHESS_*` names are not ours."""
    known = [variable_of(setting.name) for setting in fields(Settings)]
    for name in variables:
        if name.startswith("CHESS_") and name not in known:
            for meant in get_close_matches(name, known, n=1, cutoff=_TYPO_SIMILARITY):
                raise InvalidSetting(f"{name} is not a setting. Did you mean {meant}?")
