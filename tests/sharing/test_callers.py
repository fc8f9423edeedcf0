import pytest

from chess_service.settings import read_settings
from chess_service.sharing.callers import Callers


def caller(peer, forwarded_for="", authorization="", **settings):
    settings = read_settings({}, keywords=settings)
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded_for}
    environ["HTTP_AUTHORIZATION"] = authorization
    return Callers(settings.trusted_proxies, settings.api_keys).of(environ)


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "address"),
    [
        ("203.0.113.9", "198.51.100.7", "203.0.113.9"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("127.0.0.1", "1.1.1.1, 198.51.100.7", "198.51.100.7"),
        ("::1", "1.1.1.1,198.51.100.7 , 127.0.0.5", "198.51.100.7"),
        ("::ffff:127.0.0.1", "198.51.100.7:4711", "198.51.100.7"),
        ("", "198.51.100.7", "198.51.100.7"),
        ("127.0.0.1", "[2001:db8::7]:4711", "2001:db8::/64"),
        ("2001:db8:0:1:ffff::1", "", "2001:db8:0:1::/64"),
        ("fe80::1%eth0", "", "fe80::/64"),
        ("127.0.0.1", "198.51.100.7, unknown", "127.0.0.1"),
        ("127.0.0.1", '"}\n{', "127.0.0.1"),
    ],
)
def test_the_address_is_the_last_that_no_trusted_proxy_has(peer, forwarded_for, address):
    assert caller(peer, forwarded_for).address == address


def test_the_proxies_can_be_others_or_none():
    assert caller("10.1.2.3", "198.51.100.7", trusted_proxies=["10.0.0.0/8"])[0] == "198.51.100.7"
    assert caller("127.0.0.1", "198.51.100.7", trusted_proxies="none").address == "127.0.0.1"
    with pytest.raises(ValueError, match=r'trusted_proxies must be .* not "nginx"'):
        caller("127.0.0.1", trusted_proxies="nginx")


def test_only_a_valid_key_makes_another_caller():
    headers = ["Bearer one", "Bearer two", "Bearer made-up", "Bearer another", ""]
    assert len({caller("::1", "", each, api_keys="one,two") for each in headers}) == 3
    assert len({caller("::1", "", each) for each in headers}) == 1
