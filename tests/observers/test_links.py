"""Every state and fault, on a loopback web with a loopback Wayback Machine."""

import asyncio
import errno
import json
import socket
import time
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from proofboard import InputError, check_links
from proofboard.observers.links.checker import Checker
from proofboard.observers.links.settings import LinkSettings
from studies.loopback_web import reply

CDX = "/cdx/search/cdx"


def by_method(**statuses):
    return lambda request, writer: reply(statuses[request.method])(request, writer)


def raw(*pieces, every=0):
    async def handle(request, writer):
        for piece in pieces:
            writer.write(piece)
            await writer.drain()
            await asyncio.sleep(every)

    return handle


def resolver_fails(web, code, spared=()):
    working = web.getaddrinfo

    def broken(host, *others, **options):
        if host.removesuffix(".") in spared:
            return working(host, *others, **options)
        raise socket.gaierror(code, "stubbed")

    web.getaddrinfo = broken


@pytest.mark.parametrize(
    ("status", "captures", "state"),
    [
        (200, [], "live"),
        (204, [], "live"),
        (404, [200], "stale"),
        (410, [404] * 9 + [200], "stale"),
        (404, [], "hallucinated"),
        (410, [404, 500], "hallucinated"),
        *((status, [200], "unknown") for status in (301, 401, 403, 429, 500, 503)),
    ],
)
def test_states(web, status, captures, state):
    web.captures[url := f"{web.site}/{status}/道德经_(书)?a=1&b=2"] = captures
    link = web.check(url)
    assert (link.state, link.reason, link.checked) == (state, f"HTTP {status}", str(datetime.now(UTC).date()))
    assert (link.archived or "").startswith(f"{web.archive}/web/2020") == (state == "stale")
    assert [request.method for request in web.asked(f"/{status}")] == ["HEAD", "GET"][: 1 + (state != "live")]
    assert len(web.asked(CDX)) == (status in (404, 410))


@pytest.mark.parametrize("head", [404, 405, 500])
def test_a_page_that_only_turns_head_down_is_live(web, head):
    web.pages["/page"] = by_method(HEAD=head, GET=200)
    assert web.check(f"{web.site}/page").state == "live"


def test_head_alone_never_speaks_against_a_url(web):
    web.pages["/page"] = by_method(HEAD=404, GET=503)
    assert web.check(f"{web.site}/page").state == "unknown"


@pytest.mark.parametrize(
    "answer",
    [
        reply(429),
        reply(503),
        reply(404),
        reply(403),
        reply(403, b"<html>Your address is blocked</html>"),
        reply(302, location="/200"),
        reply(200),
        reply(200, b"<html>Temporarily offline</html>"),
        reply(200, b"{}"),
        reply(200, b"null"),
        reply(200, b'[["timestamp", "statuscode"], ["<b>", "200"]]'),
        reply(200, json.dumps([["timestamp", "statuscode"], *[["2" * 14, "404"]] * 5]).encode()),
        reply(200, b" " * 300_000 + b"[]"),
        raw(b"HTTP/1.1 200 OK\r\nContent-Length: 50\r\n\r\n[]"),
        raw(),
    ],
)
def test_a_failed_lookup_leaves_the_check_unmade(web, answer):
    web.pages[CDX] = answer
    link = web.check(f"{web.site}/404")
    assert (link.state, link.checked) == (None, None)
    assert "Wayback Machine" in link.reason


def test_the_archive_is_given_a_pause_after_429_and_is_then_asked_again(web):
    answers = [reply(429), web.cdx]
    web.pages[CDX] = lambda *exchange: answers.pop(0)(*exchange)
    assert web.check(f"{web.site}/404", wayback_pause=0.3).state == "hallucinated"
    first, second = web.asked(CDX)
    assert second.time - first.time >= 0.3


def test_an_archive_that_keeps_failing_is_left_alone(web):
    web.pages[CDX] = reply(429)
    links = check_links(" ".join(f"{web.site}/{status}/{n}" for status in (404, 200) for n in range(10)))
    assert [link.state for link in links] == [None] * 10 + ["live"] * 10
    assert len(web.asked(CDX)) == 6


def test_the_archives_rate_holds_across_calls(web):
    start = time.monotonic()
    for n in range(4):
        web.check(f"{web.site}/404/{n}", wayback_gap=0.15)
    assert web.asked(CDX)[-1].time - start >= 0.45
    assert 60 / LinkSettings().wayback_gap == 24


@pytest.mark.parametrize("kind", [b"Administrative", b"Robot"])
def test_an_excluded_site_is_unknown(web, kind):
    web.pages[CDX] = reply(403, b"org.archive.wayback.exception.%bAccessControlException: Blocked" % kind)
    assert web.check(f"{web.site}/404").state == "unknown"


def states(*urls):
    return [link.state for link in check_links(" ".join(urls))]


def test_on_a_site_that_answers_200_to_anything_only_the_front_page_is_known(web):
    lax, web.otherwise["lax.test"] = web.host("lax.test"), reply(200)
    assert states(f"{lax}/made/up", f"{lax}/other", lax, f"{web.site}/200") == ["unknown", "unknown", "live", "live"]
    assert len(web.asked("/no-such-page")) == 1 + 2
    web.pages["/out"] = reply(302, location=f"{lax}/made-up")
    assert states(f"{web.site}/out?to={lax}/made-up") == ["unknown"]


@pytest.mark.parametrize("place", ["/", "/not-found?from=x"])
def test_where_made_up_paths_lead_to_one_page_a_real_page_is_still_live(web, place):
    web.otherwise["site.test"] = reply(302, location=place)
    web.pages |= dict.fromkeys(["/", "/not-found", "/real"], reply(200))
    assert states(f"{web.site}/made-up", f"{web.site}/real") == ["unknown", "live"]


def test_a_site_that_passes_every_path_on_to_a_lax_one_is_unknown(web):
    lax, web.otherwise["lax.test"] = web.host("lax.test"), reply(200)
    web.otherwise["site.test"] = lambda request, writer: reply(301, location=lax + request.path)(request, writer)
    assert states(f"{web.site}/made-up") == ["unknown"]


def test_a_star_is_no_wildcard(web):
    web.captures[f"{web.site}/404/real"] = [200]
    assert web.check(f"{web.site}/404/*").state == "hallucinated"


def test_redirects_are_followed_up_to_a_cap(web):
    other = web.host("other.test")
    web.pages |= {"/a": reply(301, location="b"), "/b": reply(307, location=f"{other}/200/中")}
    web.pages |= {"/loop": reply(302, location="/loop"), "/lost": reply(302, location="/404")}
    assert web.check(f"{web.site}/a").final == f"{other}/200/%E4%B8%AD"
    assert web.check(f"{web.site}/loop").reason == "more than 10 redirects"
    assert len(web.asked("/loop")) == 2 * 11
    web.captures[f"{web.site}/lost"] = [200]
    assert web.check(f"{web.site}/lost").state == "stale"


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (reply(200, delay=9), "timed out"),
        (raw(b"HTTP/1.1 200 OK\r\nX: ", *[b"x"] * 400, every=0.02), "timed out"),
        (raw(*[b"HTTP/1.1 103 Early\r\n\r\n"] * 400, every=0.02), "timed out"),
        (raw(b"HTTP/1.1 200 OK\r\nX: " + b"x" * 200_000), "the connection failed"),
        (raw(b"220 mail server\r\n\r\n"), "the connection failed"),
        (raw(), "the connection failed"),
        (reply(302, location="http://[oops"), "refused, as it is malformed"),
    ],
)
def test_a_host_that_misbehaves_is_unknown_in_bounded_time(web, answer, reason):
    web.pages["/page"], start = answer, time.monotonic()
    link = web.check(f"{web.site}/page", timeout=0.15 if reason == "timed out" else 5)
    assert (link.state, link.reason) == ("unknown", reason)
    assert time.monotonic() - start < 4


def test_no_body_is_waited_for(web):
    endless = raw(b"HTTP/1.1 103 Early\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 999999\r\n\r\n", b"x", every=9)
    web.pages["/page"] = lambda request, writer: (endless if request.method == "GET" else reply(405))(request, writer)
    assert web.check(f"{web.site}/page", timeout=2).state == "live"


def test_no_such_host(web):
    web.captures["http://closed.test/"] = [200]
    links = check_links("http://closed.test http://invented.test/a")
    assert [(link.state, link.reason) for link in links] == [
        ("stale", "no such host"),
        ("hallucinated", "no such host"),
    ]


def test_with_no_network_nothing_is_made(web):
    web.online = False
    assert [link.state for link in check_links(f"{web.site}/200 http://invented.test/")] == [None, None]


@pytest.mark.parametrize(
    ("code", "cached"), [(socket.EAI_NONAME, ()), (socket.EAI_AGAIN, ()), (socket.EAI_AGAIN, ["archive.test"])]
)
def test_a_broken_resolver_makes_nothing(web, code, cached):
    resolver_fails(web, code, cached)
    assert web.check(f"{web.site}/200").state is None


def test_an_archive_that_needs_no_resolver_does_not_vouch_for_it(web):
    web.set(wayback=web.archive.replace("archive.test", web.names["archive.test"][0]))
    assert [link.state for link in check_links(f"{web.site}/200 http://invented.test/")] == ["live", "hallucinated"]
    resolver_fails(web, socket.EAI_NONAME)
    assert web.check(f"{web.site}/200").state is None


def test_a_hosts_own_broken_name_server_is_unknown(web):
    working = web.getaddrinfo

    def lame(host, *others, **options):
        if "lame" in host:
            raise socket.gaierror(socket.EAI_AGAIN, "stubbed")
        return working(host, *others, **options)

    web.getaddrinfo = lame
    assert web.check("http://lame.test/").state == "unknown"


def test_an_outage_that_has_passed_leaves_no_mark(web):
    working, address = web.getaddrinfo, web.names.pop("site.test")

    def mended(host, *others, **options):
        if "archive" in host:
            web.names["site.test"] = address
        return working(host, *others, **options)

    web.getaddrinfo = mended
    assert web.check(f"{web.site}/200").state == "live"


def test_an_outage_that_begins_after_the_first_control_makes_nothing(web):
    async def then_offline(request, writer):
        web.online = len(web.asked("/page")) < 3

    web.pages["/page"] = then_offline
    assert web.check(f"{web.site}/page").state is None


def test_running_out_of_sockets_makes_nothing(web, monkeypatch):
    def exhausted(channel, to):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(socket.socket, "connect", exhausted)
    assert "this machine failed" in web.check(f"{web.site}/200").reason


def test_limits_hold_for_a_host_under_many_names_and_behind_redirects(web):
    web.delay, port, urls = 0.03, web.site.rpartition(":")[2], []
    for n in range(8):
        web.names[f"alias{n}.test"] = web.names["site.test"]
        web.pages[f"/to/{n}"] = reply(302, location=f"{web.site}/200/{n}")
        urls += [f"http://alias{n}.test:{port}/200", f"{web.host(f'short{n}.test')}/to/{n}"]
    assert {link.state for link in check_links(" ".join(urls))} == {"live"}
    assert web.busiest[web.names["site.test"][0]] == 2
    start = time.monotonic()
    check_links(" ".join(urls[:6]), host_gap=0.1)
    assert web.requests[-1].time - start >= 0.5


def test_a_host_that_asks_for_a_pause_gets_it(web):
    web.pages["/page"] = reply(429, retry_after="1")
    web.check(f"{web.site}/page")
    assert [later.time - first.time >= 1 for first, later in pairwise(web.asked("/page"))] == [True]


def test_hosts_are_asked_side_by_side(web):
    web.delay, hosts = 0.5, [web.host(f"host{n}.test") for n in range(10)]
    start = time.monotonic()
    check_links(" ".join(f"{host}/200/{n}" for host in hosts for n in range(2)))
    assert time.monotonic() - start < 4


def test_a_run_that_is_ended_asks_no_more(web):
    outcomes = Checker(LinkSettings.read(host_gap=0.1)).check(f"{web.site}/200/{n}" for n in range(100))
    next(outcomes)
    outcomes.close()
    time.sleep(0.2)
    asked = len(web.requests)
    time.sleep(0.3)
    assert len(web.requests) == asked


def test_a_bad_setting_is_named(web):
    web.set(per_host=0)
    with pytest.raises(InputError, match=r"(?s)PROOFBOARD_LINKS_PER_HOST.*timeuot.*timeout"):
        check_links("", timeuot=1)
    with pytest.raises(InputError, match="more than 1 URLs"):
        check_links(f"{web.site}/1 {web.site}/2", max_urls=1)
