"""The address guard. The resolver and the connect call are stubs, so an attempt is recorded and never made."""

import ssl

import pytest
import trustme

from proofboard.observers.links import wire
from studies.loopback_web import reply

PUBLIC, ARCHIVE = "93.184.215.14", "93.184.215.15"
REFUSED = """
    127.0.0.1 127.0.1.1 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.169.254 100.64.0.1 168.63.129.16 192.0.0.192
    192.88.99.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 ::1 :: fe80::1 fd00:ec2::254 fec0::1 ff0e::1
    ::ffff:127.0.0.1 ::ffff:a9fe:a9fe ::10.0.0.1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::1 2002:7f00:1:: 2001::1
    2001:db8::1 3fff::1
""".split()  # noqa: SIM905


def served_at(web, name, address, port=80, tls=None):
    """A name with an address that looks public, and that the stub leads to a loopback server."""
    real = int(web.host(name, tls).rpartition(":")[2])
    web.routes[address, port], web.names[name] = (web.names[name][0], real), [address]


@pytest.fixture
def closed(web):
    """With the guard as it is by default. `tried` lists the attempts but those at the archive."""
    served_at(web, "public.test", PUBLIC)
    served_at(web, "archive.test", ARCHIVE)
    web.set(allow="", wayback="http://archive.test")
    web.tried = lambda: [to for to in web.attempts if to != (ARCHIVE, 80)]
    return web


@pytest.mark.parametrize("address", REFUSED)
def test_no_connection_is_attempted_to_an_address_that_is_not_public(closed, address):
    literal, closed.names["inside.test"] = f"http://[{address}]/" if ":" in address else f"http://{address}/", [address]
    closed.pages |= {"/a": reply(302, location=literal), "/b": reply(302, location="http://inside.test/")}
    for url in (literal, "http://inside.test/", "http://public.test/a", "http://public.test/b"):
        link = closed.check(url)
        assert (link.state, link.reason[:7]) == ("unknown", "refused"), url
    assert set(closed.tried()) == {(PUBLIC, 80)}


@pytest.mark.parametrize(
    "url",
    [
        *(f"http://{host}/" for host in ("2130706433", "0x7f000001", "017700000001", "0177.0.0.1", "0x7f.1", "127.1")),
        *(
            f"http://{host}/"
            for host in ("0", "127.0.0.1.", "１２７。０。０。１", "①②⑦.0.0.1", "%31%32%37.0.0.1", "1.2.3.4.5")
        ),
        *(f"http://{host}/" for host in ("localhost", "LOCALHOST.", "a.localhost", "intranet", "db.corp.internal")),
        *(f"http://{host}/" for host in ("[fe80::1%25eth0]", "[2606:4700::1%25eth0]", "[::1", "a b.test", "a..test")),
        *(
            f"http://{host}/"
            for host in ("user:secret@public.test", "public.test@10.0.0.1", "10.0.0.1\\\\@public.test")
        ),
        *(f"http://public.test:{port}/" for port in (0, 22, 25, 6379, 99999, "x")),
        "http://public.test/" + "a" * 2000,
    ],
    ids=lambda url: ascii(url[:40]),
)
def test_odd_urls_are_refused_before_any_lookup(closed, url):
    link = closed.check(url)
    assert (link.state, link.reason[:7]) == ("unknown", "refused")
    assert (closed.attempts, closed.lookups) == ([], [])


@pytest.mark.parametrize(
    "location", ["file:///etc/passwd", "ftp://public.test/", "//a:b@public.test/", "//public.test:25/", "//0x7f.1/"]
)
def test_each_redirect_is_vetted_like_the_url_itself(closed, location):
    closed.pages |= {"/a": reply(302, location="/b"), "/b": reply(302, location=location)}
    assert closed.check("http://public.test/a").reason.startswith("refused")
    assert closed.tried() == [(PUBLIC, 80)] * 4


@pytest.mark.parametrize("address", ["2606:4700::1", "64:ff9b::5db8:d70e", PUBLIC])
def test_only_the_public_addresses_of_a_name_are_tried(closed, address):
    closed.names["mixed.test"] = ["10.0.0.1", "::1", address]
    closed.check("http://mixed.test/200")
    assert set(closed.tried()) == {(address, 80)}


def test_the_address_that_was_vetted_is_the_one_connected_to(closed):
    working = closed.getaddrinfo

    def rebinding(host, *others, **options):
        found = working(host, *others, **options)
        closed.names["public.test"] = ["10.0.0.1"]
        return found

    closed.getaddrinfo = rebinding
    assert closed.check("http://public.test/200").state == "live"
    # The later lookups are for the made-up path, which is vetted like any other.
    assert (closed.attempts, closed.lookups) == ([(PUBLIC, 80)], ["public.test"] * 3)


def test_proxies_in_the_environment_are_not_used(closed, monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"):
        monkeypatch.setenv(name, closed.site)
    assert closed.check("http://public.test/404").state == "hallucinated"
    assert set(closed.attempts) == {(PUBLIC, 80), (ARCHIVE, 80)}


def test_a_resolver_that_answers_everything_with_private_addresses_is_our_failure(closed):
    closed.names |= {"public.test": ["198.18.0.1"], "archive.test": ["198.18.0.2"]}
    assert (closed.check("http://public.test/200").state, closed.attempts) == (None, [])


def test_a_network_that_is_allowed_opens_no_other(web):
    web.names["inside.test"] = ["10.0.0.1"]
    assert [web.check(url).state for url in (f"{web.site}/200", "http://inside.test/")] == ["live", "unknown"]
    assert set(web.attempts) <= web.listening


def test_host_and_certificate_are_those_of_the_name(closed, monkeypatch):
    authority, names = trustme.CA(), []
    server, client = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), wire._tls.__wrapped__()
    authority.issue_cert("xn--fiq228c.test").configure_cert(server)
    authority.configure_trust(client)
    server.sni_callback = lambda channel, name, context: names.append(name)
    monkeypatch.setattr(wire, "_tls", lambda: client)
    served_at(closed, "xn--fiq228c.test", PUBLIC, 443, server)
    assert closed.check("https://中文.test/200").state == "live"
    assert set(names) == {closed.requests[0].headers["host"]} == {"xn--fiq228c.test"}
    assert closed.check("https://public.test/200").reason == "TLS failed"
