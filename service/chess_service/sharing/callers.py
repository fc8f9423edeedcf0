"""Tells one caller from another."""

import hashlib
import hmac
import zlib
from collections.abc import Iterable
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import NamedTuple
from wsgiref.types import WSGIEnvironment

_CALLER = "chess.caller"  # its key in the WSGI environment
_SHORT_HASH_LENGTH = 8
_MAX_PROXIES = 16
_MAX_ADDRESS_LENGTH = 64
_SUBSCRIBER_BITS = 64  # one household has at least that much of IPv6 to choose from


class Caller(NamedTuple):
    address: str
    key: str | None = None  # its short hash

    @property
    def number(self) -> int:
        """The same in every process, and of 32 bits."""
        return zlib.crc32(f"{self.address} {self.key}".encode())


def short_hash(secret: str) -> str:
    """Enough to tell secrets apart in a log, and too little to open anything."""
    return _digest(secret).hex()[:_SHORT_HASH_LENGTH]


class Callers:
    def __init__(
        self, trusted_proxies: Iterable[IPv4Network | IPv6Network], api_keys: Iterable[str]
    ) -> None:
        self._trusted_proxies = tuple(trusted_proxies)
        self._keys = {_digest(key): short_hash(key) for key in api_keys}
        self._read_address = lru_cache(maxsize=1024)(self._read_address_anew)

    @property
    def need_key(self) -> bool:
        return bool(self._keys)

    def of(self, environ: WSGIEnvironment) -> Caller:
        """Only a valid key counts, or each made-up one would be a new caller."""
        caller: Caller | None = environ.get(_CALLER)
        if caller is None:
            address = self.address_of(
                environ.get("REMOTE_ADDR") or "", environ.get("HTTP_X_FORWARDED_FOR")
            )
            key = self._key_in(environ.get("HTTP_AUTHORIZATION", "")) if self._keys else None
            caller = environ[_CALLER] = Caller(address, key)
        return caller

    def address_of(self, peer: str, forwarded_for: str | None = None) -> str:
        """Each proxy appends its own peer, so only the header's end can be believed."""
        # A peer without an address is at a Unix socket, and so on this machine.
        address, is_proxy = self._read_address(peer) or (peer, bool(self._trusted_proxies))
        hops = forwarded_for.rsplit(",", _MAX_PROXIES) if forwarded_for else []
        while is_proxy and hops:
            hop = hops.pop().strip()
            if len(hop) > _MAX_ADDRESS_LENGTH or not (found := self._read_address(hop)):
                break
            address, is_proxy = found
        return address

    def _read_address_anew(self, text: str) -> tuple[str, bool] | None:
        """The address as a caller's, and whether it is a trusted proxy's."""
        try:
            address = _parse_address(text)
        except ValueError:
            return None
        is_proxy = any(address in network for network in self._trusted_proxies)
        if isinstance(address, IPv6Address) and not address.is_loopback:
            return str(IPv6Network((int(address), _SUBSCRIBER_BITS), strict=False)), is_proxy
        return str(address), is_proxy

    def _key_in(self, authorization: str) -> str | None:
        """Compares digests, all of them every time, so that timing tells nothing of a key."""
        scheme, _, key = authorization.partition(" ")
        offered = _digest(key.strip())
        found = [name for each, name in self._keys.items() if hmac.compare_digest(offered, each)]
        return found[0] if found and scheme.lower() == "bearer" else None


def _parse_address(text: str) -> IPv4Address | IPv6Address:
    """Some proxies add the port, as in 192.0.2.1:443 and [2001:db8::1]:443."""
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    address = ip_address(text)
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


def _digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
