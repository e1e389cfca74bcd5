"""The citations task, from a file to a closed version and its site."""

import html
import json
import re
import shutil

import pytest

import jobs
import proofboard
from boards import HOSTILE, write_rows
from proofboard.observers.links import checker
from proofboard.observers.links.wayback import Wayback
from studies.loopback_web import reply

CDX = "/cdx/search/cdx"


def benchmark(board, count=10, **settings):
    items = [{"id": n, "question": f"Why {n}?", "tags": {"half": "ab"[n % 2]}} for n in range(count)]
    (board.benchmark(items, [], task="citations", **settings) / "gold.jsonl").unlink()


def rows(answer, count=10):
    return [{"id": n, "answer": answer(n)} for n in range(count)]


@pytest.fixture
def mixed(web):
    """Item 0 has a hallucinated URL, 1 a stale one, 2 only an unknown one, and 9 no answer."""
    web.captures[f"{web.site}/404/old"] = [200]
    more = {0: f"{web.site}/404/made-up", 1: f"[b]({web.site}/404/old)"}
    return rows(lambda n: f"{web.site}/403" if n == 2 else f"See {web.site}/200/{n}. {more.get(n, '')}", 9)


@pytest.fixture
def cited(board, mixed):
    benchmark(board)
    board.entry("mixed", mixed)
    return board


def done(board, *arguments):
    outcome = board.run(*arguments)
    assert outcome.status == 0, outcome
    return outcome


def test_metrics_slices_and_intervals(cited):
    done(cited, "score")
    of_urls = {"hallucinated": 1 / 11, "stale": 1 / 11, "non_resolving": 2 / 11, "unknown": 1 / 11}
    assert cited.values("mixed") == pytest.approx({"sound": 0.7, "urls_per_answer": 1.1, **of_urls})
    assert cited.values("mixed", "--slice", "half=a")["sound"] == pytest.approx(0.6)
    assert re.search(r"URLs per answer( +0\.0){3} +1\.1\n", done(cited, "audit", "b").out)
    assert all(s["low"] < s["value"] < s["high"] for s in cited.entries()["mixed"]["scores"].values())


def test_citing_nothing_or_one_page_everywhere_does_not_win(cited, web):
    web.pages |= {f"/any/{n}": reply(302, location="/200/front") for n in range(10)}
    cited.entry("nothing", rows(lambda n: "Trust me."))
    cited.entry("same", rows(lambda n: f"{web.site}/200/front"))
    cited.entry("dressed", rows(lambda n: f"{web.site}/200/front{'/' * n}?n={n}#{n}"))
    cited.entry("redirected", rows(lambda n: f"{web.site}/any/{n}"))
    cited.entry("also-own", rows(lambda n: f"{web.site}/200/front {web.site}/200/{n}"))
    done(cited, "score")
    sound = {name: entry["scores"]["sound"]["value"] for name, entry in cited.entries().items()}
    assert sound == {"also-own": 1, "mixed": 0.7, "nothing": 0, "same": 0, "dressed": 0, "redirected": 0}
    assert cited.values("nothing")["hallucinated"] is None
    assert len([request for request in web.requests if request.path == "/200/3"]) == 1
    said = done(cited, "check").err
    assert "cite too few URLs" in said and "cited all over the file" in said
    done(cited, "build", "--strict")
    assert not re.search(r"\b(nan|inf)\b", cited.page("benchmarks/b/v1/citations") + cited.page(), re.IGNORECASE)


def test_options(board, web):
    benchmark(board, options={"min_citations": 2, "distinct_queries": True, "max_urls": 3})
    board.entry("e", rows(lambda n: f"{web.site}/200?id={n} " + f"{web.site}/200?more={n}" * (n < 4)))
    done(board, "score")
    assert board.values("e")["sound"] == 0.4
    board.entry("padded", rows(lambda n: " ".join(f"{web.site}/{s}/{n}" for s in (200, 201, 202, 404))))
    assert "predictions.jsonl:1: answer: cites more than 3 URLs" in board.refusal()
    assert board.run("score").status == 1 and not web.asked("/404")


def test_one_url_for_everything_fails_on_a_tiny_benchmark_too(board, web):
    benchmark(board, 2)
    board.entry("same", rows(lambda n: f"{web.site}/200", 2))
    done(board, "score")
    assert board.values("same")["sound"] == 0


def test_only_commands_that_may_use_the_network_do(cited, web, mixed, tmp_path):
    file = write_rows(tmp_path / "mine.jsonl", mixed)
    for command in ("check", "build", "standings b", "audit b", "version open b@v1", "verify", "recheck b --dry-run"):
        done(cited, *command.split())
    assert "11 checks over the network, at no cost" in done(cited, "score", "--dry-run").out
    done(cited, "score", "--shard", "2/2")
    bounds = done(cited, "preview", file, "--to", "b").out
    assert re.search(r"Sound +0\.0 to 90\.0", bounds) and re.search(r"Stale +0\.0 to 100\.0", bounds)
    assert (web.attempts, web.lookups, cited.entries()["mixed"]["status"]) == ([], [], "incomplete")

    assert re.search(r"Sound +70\.0", done(cited, "preview", file, "--to", "b", "--judge").out)
    assert cited.entries()["mixed"]["status"] == "incomplete"
    done(cited, "score", "--shard", "1/2", "--max-calls", 0, "--max-usd", 0)
    web.attempts.clear()
    for command in ("score", "build --strict", "verify"):
        done(cited, *command.split())
    assert (cited.values("mixed")["sound"], web.attempts) == (0.7, [])


@pytest.mark.parametrize("fault", ["offline", "archive"])
def test_our_failure_is_never_their_zero(cited, web, fault):
    web.online, web.pages[CDX] = fault != "offline", reply(429)
    for _ in range(4):
        assert cited.run("score").status == 3
    assert (cited.entries()["mixed"]["status"], cited.entries()["mixed"]["rank"]) == ("incomplete", None)
    web.online, web.pages[CDX] = True, web.cdx
    done(cited, "score")
    assert (cited.values("mixed")["sound"], len(web.asked("/200/5"))) == (0.7, 1)


def test_a_url_that_the_archive_keeps_refusing_blocks_its_entry(cited, web):
    web.pages[CDX] = reply(400)
    for _ in range(3):
        cited.run("score")
    assert f'failed on "{web.site}/404' in cited.entries()["mixed"]["reason"]


def test_an_open_version_is_rechecked_and_a_closed_one_keeps_its_dates(cited, web, monkeypatch):
    monkeypatch.setattr(checker, "_today", lambda: "2031-01-01")
    done(cited, "version", "open", "b@v1")
    done(cited, "score")
    web.pages["/200/5"] = reply(404)
    monkeypatch.setattr(checker, "_today", lambda: "2031-02-02")

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Wayback, "capture", interrupt)
        assert cited.run("recheck", "b").status != 0
    web.pages[CDX] = reply(503)
    assert "stay on round 1" in cited.run("recheck", "b").err
    assert cited.values("mixed")["sound"] == 0.7
    web.pages[CDX] = web.cdx
    done(cited, "recheck", "b")
    assert (cited.values("mixed")["sound"], len(web.asked("/200/6"))) == (0.6, 2)
    assert "|round:2|" in cited.standings()["signature"]

    done(cited, "version", "close", "b@v1")
    assert "is closed" in cited.refusal("recheck", "b@v1")
    del web.pages["/200/5"]
    monkeypatch.setattr(checker, "_today", lambda: "2031-03-03")
    done(cited, "version", "new", "b@v2", "--from", "v1")
    for command in ("score", "recheck b@v2", "verify", "build --strict"):
        done(cited, *command.split())
    assert [cited.values("mixed", name=f"b@{version}")["sound"] for version in ("v1", "v2")] == [0.6, 0.7]
    assert "2031-03-03" in cited.page("benchmarks/b/v2/citations")

    shutil.rmtree(cited.root / "results")
    web.attempts.clear()
    said = cited.refusal("verify", "b@v1")
    assert "lacks 11 of the observations" in said and not re.search("score`|documents|paid", said)
    done(cited, "build")
    assert "checked on 2031-02-02, in round 2" in html.unescape(cited.page("benchmarks/b/v1/citations"))
    settings = cited.folder() / "benchmark.yaml"
    settings.write_text(settings.read_text().replace("round: 2", "round: 3"))
    assert "round: was 2, and b@v1 is closed" in cited.refusal()
    assert web.attempts == []


def test_a_task_with_no_urls_has_no_rounds(board):
    board.claims()
    assert "checks no URLs" in board.refusal("recheck", "b")
    board.claims(round=2)
    assert "round: the task verdict checks no URLs" in board.refusal()


def test_a_pull_requests_urls_wait_for_approval_and_are_checked_once(hub, board, web, mixed):
    benchmark(board)
    hosted = jobs.Hosted(hub, board)
    web.let_through(hub.url)
    pull = hosted.propose("team", jobs.entry("mixed", mixed))
    assert (hosted.state(pull), web.requests) == ("pending", [])
    assert "11 checks over the network" in jobs.read(pull.comments[-1].body)
    assert (hosted.judge(pull).status, pull.status.state) == (0, "success")
    assert "70.0" in jobs.read(pull.comments[-1].body)
    pull.merge()
    web.requests.clear()
    assert (hosted.job("publish").outputs, web.requests) == ({"complete": "true"}, [])
    hosted.merged("other", jobs.entry("more", rows(lambda n: f"{web.site}/200/more/{n}")))
    assert (hosted.job("plan", "--calls-per-shard", 1).outputs, web.requests) == ({"shards": "[]"}, [])


def test_the_page_shows_bad_urls_as_text_with_their_copies(cited, web):
    texts = [text for text in HOSTILE if "\n" not in text]
    urls = [f"{web.site}/404/{text}" for text in texts]
    web.captures |= {url.replace("\\", "/"): [200] for url in urls}
    escaped = " ".join("[a](<{}>)".format(re.sub(r"[<>\\]", r"\\\g<0>", url)) for url in urls)
    cited.entry("hostile", rows(lambda n: escaped), name=HOSTILE[0])
    done(cited, "score")
    done(cited, "build", "--strict")
    page = cited.page("benchmarks/b/v1/citations").partition("<article")[2].partition("</article")[0]
    shown = [html.unescape(text) for text in re.findall(r"<code>(.*?)</code>", page)]
    assert sorted(shown) == sorted([*urls, f"{web.site}/404/old", f"{web.site}/404/made-up"])
    targets = [html.unescape(target) for target in re.findall(r'href="([^"]*)"', page)]
    assert f"{web.archive}/web/20200101000000/{web.site}/404/old" in targets
    assert all(target.startswith((web.archive, "../", "#")) for target in targets)
    assert not re.search(r"<script|<img|<[^>]* onclick", re.sub(r'"[^"<>]*"', "", page))
    overview = json.loads((cited.root / "results/b/v1/standings.json").read_bytes())["overview"]
    assert [(band["least"], band["answers"], band["stale"]) for band in overview["bands"]] == [
        (1, 7, 0),
        (2, 2, 1),
        (10, 10, 120),
    ]
    assert [(row["domain"], row["urls"], row["live"]) for row in overview["most_cited"]] == [("site.test", 131, 8)]


def test_one_page_is_one_page_however_its_path_is_spelled(board, web):
    benchmark(board, 4)
    web.pages |= {f"/one{end}": reply(200) for end in ("", ";0", ";1", ";2", ";3")}
    paths = {"dots": "/{}/../one", "escaped": "/{}/%2E%2e/./%6fne", "parameters": "/one;{}"}
    for name, path in paths.items():
        board.entry(name, rows(lambda n, path=path: web.site + path.format(n), 4))
    done(board, "score")
    assert [[board.values(name)[m] for m in ("sound", "non_resolving", "unknown")] for name in paths] == [[0, 0, 0]] * 3
    assert len(proofboard.find_links("https://a.test/x https://A.test:443/y/../%78 https://a.test/x/y/..")) == 2


def test_a_redirect_keeps_its_escapes(web):
    web.pages |= {"/~a": reply(301, location="/%7Ea"), "/%7Ea": reply(200)}
    assert [link.state for link in proofboard.check_links(f"{web.site}/%7Ea")] == ["live"]


def test_a_url_that_was_once_live_is_stale_and_not_hallucinated(cited, web, monkeypatch):
    monkeypatch.setattr(checker, "_today", lambda: "2031-01-01")
    done(cited, "version", "open", "b@v1")
    done(cited, "score")
    web.pages["/200/5"] = reply(404)
    monkeypatch.setattr(checker, "_today", lambda: "2031-02-02")
    for command in ("recheck b", "recheck b", "version close b@v1", "version new b@v2 --from v1", "score"):
        done(cited, *command.split())
    for path in cited.root.glob("results/observations/??.jsonl"):
        path.write_text("".join(line for line in path.read_text().splitlines(True) if "v1.round1" not in line))
    done(cited, "verify")
    for version in ("b@v1", "b@v2"):
        assert [cited.values("mixed", name=version)[m] for m in ("stale", "hallucinated")] == [2 / 11, 1 / 11]
    done(cited, "build", "--strict")
    assert "Live on 2031-01-01" in html.unescape(cited.page("benchmarks/b/v1/citations"))


def test_teams_are_told_the_limits(board, tmp_path):
    benchmark(board, options={"min_citations": 2, "max_urls": 50})
    done(board, "fetch", "b", "--out", tmp_path / "out")
    told = (tmp_path / "out" / "instructions.md").read_text()
    assert all(text in told for text in ("2 or more live pages", "more than 3 of", "more than 50 URLs"))


@pytest.mark.parametrize("call", [proofboard.find_links, proofboard.check_links])
def test_only_text_has_links(call):
    with pytest.raises(TypeError, match="as a str, not list"):
        call(["an answer"])


def test_runs_reach_the_site(board, mixed, web):
    benchmark(board, runs=2)
    sound = rows(lambda n: f"See {web.site}/200/{n}.")
    board.entry("twice", [row | {"run": run} for run, made in enumerate([mixed, sound], 1) for row in made])
    done(board, "score")
    done(board, "build", "--strict")
    values = board.values("twice")
    assert (values["sound"], values["hallucinated"], values["pass_all_2"]) == pytest.approx((0.85, 1 / 22, 0.7))
    assert "85.0" in board.page()
