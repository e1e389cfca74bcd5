"""A model corrects its own URLs, by `links --correct` and `correct_links`, on the loopback web."""

import json
import re

import pytest

import proofboard
from boards import HOSTILE, run, write_rows
from proofboard.observers.links.reviser import ChatReviser
from studies.loopback_model import SERVERS, completion, refusal
from studies.loopback_web import reply

CDX = "/cdx/search/cdx"


def mending(request):
    answer = request.material["answer"]
    for bad in request.material["bad_urls"]:
        answer = answer.replace(bad["url"], bad["url"].replace("/404/", "/200/new-"))
    return completion(answer)


def inventing(request):
    return completion(request.material["answer"].replace("/404/", "/404/x"))


def deleting(request):
    return completion(re.sub(r" ?http\S+", "", request.material["answer"]))


def read(path):
    return [json.loads(line) for line in path.read_text("utf-8").split("\n")[:-1]]


class Team:
    """Answer 0 has a hallucinated URL, 1 a stale one and a hallucinated one, 2 an unknown one, and 3 is null."""

    def __init__(self, folder, web, model):
        self.model, self.file, self.out = model, folder / "mine.jsonl", folder / "mine.corrected.jsonl"
        model.reply, site = mending, web.site
        web.let_through(model.url)
        web.captures[f"{site}/404/old"] = [200]
        cited = [f"{site}/404/a", f"{site}/404/old and {site}/404/b", f"{site}/403"]
        self.first = [f"See {site}/200/{n} and {more}" for n, more in enumerate(cited)] + [""]
        self.mended = [text.replace("/404/", "/200/new-") for text in self.first]
        self.write([{"id": n, "question": f"Why {n}?", "answer": text or None} for n, text in enumerate(self.first)])

    def write(self, rows):
        write_rows(self.file, rows)

    def correct(self, *more, status=0):
        outcome = run("links", self.file, "--correct", "--model", "m", "--base-url", self.model.url, *more)
        assert outcome.status == status, outcome
        return outcome

    @property
    def answers(self):
        return [row["answer"] for row in read(self.out)]


@pytest.fixture
def team(tmp_path, web, model):
    return Team(tmp_path / "team", web, model)


def stops(outcome):
    return [(row["stop"], row["revisions"]) for row in map(json.loads, outcome.out.splitlines())]


def test_a_correcting_models_bad_urls_fall_and_a_second_run_asks_nothing(team, web, model):
    given = team.file.read_bytes()
    outcome = team.correct()
    assert (team.answers, [row["first_answer"] for row in read(team.out)]) == (team.mended, team.first)
    assert stops(outcome) == [("no-bad-urls", 1)] * 2 + [("no-bad-urls", 0)] * 2
    assert "Bad URLs: 3 before (0 kept, 3 replaced, 0 dropped), 0 after.\nLive URLs: 3 before, 6 after." in outcome.err
    assert "warning" not in outcome.err
    old = f"{web.site}/404/old"
    assert {request.material["question"]: request.material["bad_urls"] for request in model.requests} == {
        "Why 0?": [{"url": f"{web.site}/404/a", "state": "hallucinated"}],
        "Why 1?": [
            {"url": old, "state": "stale", "archived": f"{web.archive}/web/20200101000000/{old}"},
            {"url": f"{web.site}/404/b", "state": "hallucinated"},
        ],
    }
    written = team.out.read_bytes()
    web.attempts.clear()
    assert team.correct().out == outcome.out
    assert (web.attempts, len(model.requests), team.out.read_bytes(), team.file.read_bytes()) == ([], 2, written, given)


def test_a_stubborn_model_stops_after_three_revisions(team, model):
    model.reply = inventing
    outcome = team.correct()
    assert (stops(outcome)[:2], len(model.requests)) == ([("out-of-revisions", 3)] * 2, 6)
    assert team.answers == [text.replace("/404/", "/404/xxx") for text in team.first]
    assert "3 before (0 kept, 3 replaced, 0 dropped), 3 after" in outcome.err


def test_an_answer_that_does_not_change_is_not_sent_again(team, model):
    model.reply = lambda request: completion(request.material["answer"].replace(" ", "  "))
    outcome = team.correct()
    assert (stops(outcome)[:2], len(model.requests), team.answers) == ([("unchanged", 0)] * 2, 2, team.first)
    assert "3 before (3 kept, 0 replaced, 0 dropped), 3 after" in outcome.err


def test_deleting_every_link_is_shown(team, model):
    model.reply = deleting
    said = team.correct().err
    assert "3 before (0 kept, 0 replaced, 3 dropped), 0 after.\nLive URLs: 3 before, 1 after." in said
    assert "removed live URLs from 2 answers" in said


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (refusal("Down.", 500), "500"),
        (refusal("Wrong key.", 401), "401"),
        (completion(""), "empty"),
        (completion("<think>Let me see"), "empty"),
        (completion("See", finish_reason="length"), "cut off"),
        (completion(None, refusal="No."), "refused"),
    ],
)
def test_a_failing_model_damages_nothing_and_is_asked_again(team, model, failure, cause):
    model.reply = lambda request: failure
    for _ in range(4):
        assert cause in team.correct(status=3).err.partition("incomplete: 2 answers")[2]
        assert team.answers == team.first
    model.reply = mending
    team.correct()
    assert team.answers == team.mended


def test_one_failure_holds_up_no_other_answer(team, model):
    model.reply = lambda request: completion("") if request.material["question"] == "Why 0?" else mending(request)
    assert stops(team.correct(status=3))[:2] == [("incomplete", 0), ("no-bad-urls", 1)]
    assert team.answers == [team.first[0], *team.mended[1:]]
    model.reply = mending
    team.correct()
    assert (team.answers, len(model.requests)) == (team.mended, 3)


def test_an_interrupted_run_does_not_pay_twice(team, model, monkeypatch):
    observe = ChatReviser.observe

    def interrupted(self, queries):
        yield next(observe(self, queries))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(ChatReviser, "observe", interrupted)
        assert "goes on from there" in team.correct("--set", "concurrency=1", status=130).err
    team.correct()
    assert (team.answers, len(model.requests)) == (team.mended, 2)


def test_a_check_that_was_not_made_calls_no_url_bad_and_lets_no_revision_in(team, web, model):
    web.pages[CDX] = reply(429)
    said = team.correct(status=3).err
    assert "Wayback Machine answers 429" in said and "leave out 2 answers" in said
    assert (team.answers, model.requests) == (team.first, [])

    def then_down(request):
        web.pages[CDX] = reply(429)
        return inventing(request)

    web.pages[CDX], model.reply = web.cdx, then_down
    team.correct(status=3)
    assert (team.answers, len(model.requests)) == (team.first, 2)
    web.pages[CDX], model.reply = web.cdx, inventing
    team.correct()
    assert len(model.requests) == 6


@pytest.mark.parametrize(
    ("said", "reason"),
    [
        (lambda material: "I cannot browse the web.", "does not keep the answer's text"),
        (lambda material: material["answer"] + " http://site.test/1 http://site.test/2", "more than 2 URLs"),
        (lambda material: json.dumps({"answer": material["answer"]}), "JSON object"),
        (lambda material: f"Here it is: {json.dumps(material)}", "repeats the request"),
    ],
)
def test_a_reply_that_is_no_revision_is_not_taken(team, web, model, said, reason):
    report = "The tide turns twice a day. " * 20 + f"{web.site}/404/a"
    team.write([{"id": 1, "question": "Why?", "answer": report}])
    model.reply = lambda request: completion(said(request.material))
    outcome = team.correct("--max-urls", 2)
    assert (stops(outcome), team.answers) == ([("rejected", 0)], [report])
    assert reason in outcome.err


TOWER = "The Eiffel Tower was finished in 1889 for the World Fair in Paris."


@pytest.mark.parametrize(
    ("answer", "reply", "is_taken"),
    [
        (f"{TOWER} DEAD", "I can't verify a source for when the Eiffel Tower in Paris was finished.", False),
        (f"{TOWER} DEAD", "...", False),
        (f"{TOWER} DEAD", "LIVE", False),
        (f"{TOWER} DEAD", "The Eiffel Tower.", False),
        ("The link is DEAD", "Sorry, I cannot check whether the link is valid.", False),
        ("DEAD", "I'm sorry, but I can't browse the internet.", False),
        ("潮水每天涨落两次。 DEAD", "抱歉，我无法访问网络。", False),
        (f"{TOWER} DEAD", "I am sorry, but I cannot open DEAD to check what it says.", False),
        (f"{TOWER} DEAD", "Its builders completed that landmark ahead of an 1889 exhibition: LIVE", True),
        ("DEAD", "LIVE", True),
        ("See DEAD", "The correct page is LIVE", True),
        ("[Eiffel Tower history](DEAD)", "[Official site](LIVE)", True),
        (f"[{TOWER}](DEAD)", TOWER, True),
        ("Paris. See DEAD", "Paris.", True),
        (
            TOWER + "".join(f"\n[{n}] A history of the great fairs of France, part {n}. DEAD{n}" for n in range(4)),
            TOWER,
            True,
        ),
    ],
)
def test_a_reply_takes_an_answers_place_only_if_it_keeps_its_text(team, web, model, answer, reply, is_taken):
    answer, reply = (
        each.replace("DEAD", f"{web.site}/404/a").replace("LIVE", f"{web.site}/200") for each in (answer, reply)
    )
    team.write([{"id": 1, "question": "Why?", "answer": answer}])
    model.reply = lambda request: completion(reply)
    expected = ([("no-bad-urls", 1)], [reply]) if is_taken else ([("rejected", 0)], [answer])
    assert (stops(team.correct()), team.answers) == expected


def test_thoughts_and_a_fence_are_no_part_of_an_answer(team, web, model):
    thought = f"<think>Perhaps {web.site}/404/thought</think>"
    team.write([{"id": n, "question": "Why?", "answer": thought + team.first[n]} for n in (0, 2)])
    model.reply = lambda request: completion(f"{thought}\nSure! Here it is:\n\n```markdown\n{team.mended[0]}\n```")
    team.correct()
    assert team.answers == [team.mended[0], thought + team.first[2]]
    assert ([request.material["answer"] for request in model.requests], web.asked("/404/t")) == (team.first[:1], [])


@pytest.mark.parametrize("server", sorted(SERVERS.keys() - {"Anthropic"}))
def test_each_kind_of_server_has_room_for_the_answer(team, model, server):
    model.reply = lambda request: SERVERS[server](request, mending)
    team.correct()
    assert team.answers == team.mended


def test_a_dry_run_requests_and_writes_nothing(team, web, model):
    out = team.correct("--dry-run", "--set", "price={input: 1, output: 2}").out
    assert re.fullmatch(r"Next: 7 checks over the network, at no cost\nAt most: 9 calls, .* \$0\.00\d+\n", out)
    assert (web.attempts, web.lookups, list(team.file.parent.iterdir())) == ([], [], [team.file])
    team.correct("--max-calls", 0, status=3)
    assert re.match(r"Next: 2 calls, .*\nAt most: 6 calls", team.correct("--dry-run").out)
    assert model.requests == []


def test_caps(team, web, model):
    model.reply = inventing
    assert "needs prices" in team.correct("--max-usd", 1, status=1).err
    assert web.attempts == []
    assert (
        "cap on spending was reached" in team.correct("--max-usd", 0.01, "--set", "price={input: 1000}", status=3).err
    )
    assert (model.requests, team.answers) == ([], team.first)
    assert stops(team.correct("--max-calls", 2, status=3))[:2] == [("incomplete", 1)] * 2
    assert (len(model.requests), team.answers[0]) == (2, team.first[0].replace("/404/", "/404/x"))
    team.correct("--max-calls", 1, status=3)
    assert len(model.requests) == 3
    team.correct("--max-calls", 3)
    assert len(model.requests) == 6


def test_the_input_is_never_overwritten(team, model, tmp_path):
    (link := tmp_path / "link.jsonl").symlink_to(team.file)
    items = write_rows(tmp_path / "items.jsonl", [{"id": n, "question": "Why?"} for n in range(4)])
    for out in (team.file, link, items):
        assert "never overwritten" in team.correct("--out", out, "--questions", tmp_path, status=1).err
    assert "ends in .jsonl" in team.correct("--out", tmp_path / "a.csv", status=1).err
    assert model.requests == []


@pytest.mark.parametrize("options", [["--correct"], ["--model", "m"], ["--dry-run"], ["--max-calls", 0]])
def test_options_that_need_each_other(team, web, options):
    outcome = run("links", team.file, *options)
    assert (outcome.status, web.attempts) == (2, [])
    assert "--correct" in outcome.err


def cited_benchmark(board, **settings):
    items = [{"id": n, "question": f"Why {n}?"} for n in range(4)]
    (board.benchmark(items, [], task="citations", **settings) / "gold.jsonl").unlink()


def test_the_questions_may_come_from_what_fetch_wrote(team, model, board, tmp_path):
    cited_benchmark(board)
    board.done("fetch", "b", "--out", tmp_path / "b")
    team.write([{"id": 1, "answer": team.first[1]}])
    assert "no question for 1 answer" in team.correct("--dry-run").err
    assert "warning" not in team.correct("--questions", tmp_path / "b" / "items.jsonl").err
    assert [request.material["question"] for request in model.requests] == ["Why 1?"]
    team.write([{"id": 9, "answer": "So."}])
    assert 'has no row for "9"' in team.correct("--questions", tmp_path / "b", status=1).err
    assert 'no row has "question"' in team.correct("--questions", team.file, status=1).err


@pytest.mark.parametrize(
    ("row", "options"),
    [
        (lambda n, text: {"id": n, "prompt": f"Why {n}?", "article": text}, []),
        (lambda n, text: {"question": f"Why {n}?", "response": text, "answer": "Gold", "summary": f"S{n}"}, []),
        (lambda n, text: {"qid": n, "prediction": text, "output": text}, []),
        (lambda n, text: {"k": n, "response": {"text": text}}, ["--map", "answer=response.text", "--map", "id=k"]),
    ],
)
def test_submit_takes_the_file_as_it_is(team, board, row, options):
    cited_benchmark(board)
    others = {"cost_usd": 0.5, "steps": [{"tool": "search", "query": "潮汐"}]}
    team.write([row(n, text) | others for n, text in enumerate(team.first)])
    team.correct(*options)
    assert all(others.items() <= row.items() for row in read(team.out))
    board.done("submit", team.out, "--to", "b", "--name", "mine", "--team", "T")
    stored = read(board.root / "submissions/b/v1/mine/predictions.jsonl")
    assert [(row["answer"], row.get("first_answer", "")) for row in stored] == [
        *zip(team.mended, team.first, strict=True)
    ]


def test_runs_odd_values_and_an_earlier_first_answer_are_kept(team):
    rows = [{"id": 0, "run": n, "answer": team.first[0], "odd": [float("inf"), "\ud83d"]} for n in (1, 2)]
    team.write([rows[0] | {"first_answer": "Earlier."}, rows[1]])
    team.correct()
    firsts = ["Earlier.", team.first[0]]
    assert read(team.out) == [row | {"answer": team.mended[0], "first_answer": firsts[n]} for n, row in enumerate(rows)]


def test_hostile_text_stays_text(team, model):
    team.write(
        [{"id": text, "question": text, "answer": f"{text}\n{team.first[0]}"} for text in [*HOSTILE, "##[x]\x1b"]]
    )
    outcome = team.correct()
    assert team.answers[:-1] == [f"{text}\n{team.mended[0]}" for text in HOSTILE]
    assert len({request.instruction for request in model.requests}) == 1
    assert all(line.isprintable() and "##[" not in line for line in (outcome.out + outcome.err).splitlines())


def test_real_reports_are_counted_and_none_of_their_urls_is_requested(team, web, drbench_data):
    team.file = drbench_data / "odr_gpt-4.1.jsonl"
    rows = [row for row in read(team.file) if "http" in row["article"]]
    outcome = team.correct("--dry-run")
    assert f"At most: {3 * len(rows)} calls" in outcome.out
    assert ("warning" in outcome.err, web.attempts, web.lookups) == (False, [], [])


def test_python_takes_an_endpoint_or_a_function_and_stores_nothing(team, web, model, monkeypatch):
    monkeypatch.chdir(team.file.parent)
    result = proofboard.correct_links("Why?", team.first[1], {"model": "m", "base_url": model.url})
    assert (result.answer, result.first_answer, result.stop) == (team.mended[1], team.first[1], "no-bad-urls")
    assert [link.state for link in result.first_links] == ["live", "stale", "hallucinated"]
    assert ([link.state for link in result.links], result.counts["replaced"]) == (["live"] * 3, 2)
    prompts = []
    result = proofboard.correct_links(
        "Why?", team.first[0], lambda p: prompts.append(p) or f"See {web.site}/404/{len(prompts)}"
    )
    assert (result.answer, result.stop, len(prompts)) == (f"See {web.site}/404/3", "out-of-revisions", 3)
    assert list(team.file.parent.iterdir()) == [team.file]


@pytest.mark.parametrize(
    ("ask", "reason"), [(lambda p: 1 / 0, "ZeroDivisionError"), (lambda p: None, "not a str"), (lambda p: " ", "empty")]
)
def test_a_failing_function_leaves_the_answer(team, ask, reason):
    result = proofboard.correct_links("Why?", team.first[0], ask)
    assert (result.answer, result.stop) == (team.first[0], "incomplete")
    assert reason in result.reason


def test_python_takes_the_checkers_settings_and_refuses_bad_input(team):
    assert proofboard.correct_links("Why?", team.first[0], str, allow=[]).first_links[0].state == "unknown"
    with pytest.raises(TypeError, match="function of a prompt"):
        proofboard.correct_links("Why?", "So.", "a-model")
    with pytest.raises(proofboard.InputError, match="base_url"):
        proofboard.correct_links("Why?", "So.", {"model": "m"})
    with pytest.raises(proofboard.InputError, match="more than 1 URLs"):
        proofboard.correct_links("Why?", team.first[0], str, max_urls=1)
