"""A board on the GitHub double, and one job of its workflows at a time, each in a checkout of its own."""

import html
import itertools
import json
from dataclasses import dataclass

import cmarkgfm
import pytest
import yaml

from boards import claim_rows, run

PERMISSIONS = {
    "check": {"contents": "read", "pull_requests": "write", "statuses": "write"},
    "judge": {"contents": "write", "pull_requests": "write", "statuses": "write", "actions": "read"},
    "plan": {"contents": "write", "pull_requests": "read"},
    "publish": {"contents": "write", "pull_requests": "read"},
}


def lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def details(entry, /, to="b/v1", **declared):
    return {f"submissions/{to}/{entry}/submission.yaml": yaml.safe_dump({"name": entry, "team": "Team", **declared})}


def answers(entry, rows, to="b/v1"):
    return {f"submissions/{to}/{entry}/predictions.jsonl": lines(rows)}


def entry(name, rows=None, /, to="b/v1", **declared):
    return details(name, to, **declared) | answers(name, rows or claim_rows(), to)


@dataclass
class Job:
    status: int
    log: str
    outputs: dict
    summary: str
    checkout: object


class Hosted:
    def __init__(self, hub, board):
        self.hub, self.board, self.repository = hub, board, hub.create("maintainer/board", board.root)
        self.runs = itertools.count(1)
        self.secrets = {}

    def propose(self, login, changes, **options):
        return self.repository.propose(self.hub.account(login), changes, **options)

    def merged(self, login, changes, method="squash"):
        pull = self.propose(login, changes)
        pull.merge(method)
        return pull

    def checkout(self, *options):
        return self.repository.clone(self.board.root.with_name(f"checkout-{next(self.runs)}"), *options)

    def job(self, command, *arguments, event=None, checkout=None, number=1):
        checkout = checkout or self.checkout()
        files = {name: checkout.with_suffix(f".{name}") for name in ("EVENT_PATH", "OUTPUT", "STEP_SUMMARY")}
        for name, path in files.items():
            path.write_text(json.dumps(event) if name == "EVENT_PATH" else "")
        token = self.hub.job_token(self.repository, **PERMISSIONS[command])
        variables = {"ACTIONS": "true", "REPOSITORY": self.repository.full_name, "TOKEN": token, "RUN_ID": number}
        with pytest.MonkeyPatch.context() as patch:
            for name, value in (variables | files).items():
                patch.setenv(f"GITHUB_{name}", str(value))
            for name, value in self.secrets.items() if command != "check" else ():
                patch.setenv(name, value)
            outcome = run("-C", checkout, "github", command, *arguments)
        outputs = dict(line.split("=", 1) for line in files["OUTPUT"].read_text().splitlines())
        summary = files["STEP_SUMMARY"].read_text(encoding="utf-8")
        return Job(outcome.status, outcome.out + outcome.err, outputs, summary, checkout)

    def signal(self, pull):
        """The event at the end of the pull request's own run."""
        source = {"id": pull.source.id, "owner": {"login": pull.source.owner.login}}
        head = {"head_sha": pull.head, "head_branch": pull.branch, "head_repository": source}
        return {"workflow_run": {"event": "pull_request", "pull_requests": [], **head}}

    def check(self, pull, **options):
        return self.job("check", **{"event": self.signal(pull)} | options)

    def judge(self, pull, *arguments, commit=None, approved=True, **options):
        number = 1000 + next(self.runs)
        if approved:
            self.repository.approve(number, self.repository.owner)
        pinned = "--pull", pull.number, "--commit", commit or pull.head
        return self.job("judge", *pinned, *arguments, number=number, **options)

    def state(self, pull):
        job = self.check(pull)
        assert job.status == 0, job.log
        return pull.status.state

    def refusal(self, pull):
        """The comment as a reader sees it."""
        assert self.state(pull) == "failure"
        return read(pull.comments[-1].body)

    def stored(self, name):
        return json.loads(self.repository.files("results")[f"b/v1/{name}.json"])

    def listed(self):
        return {each["id"]: each for each in self.stored("standings")["listed"]}


def rendered(markdown):
    """By GitHub's own parser, with HTML let through."""
    return cmarkgfm.github_flavored_markdown_to_html(markdown, cmarkgfm.Options.CMARK_OPT_UNSAFE)


def read(markdown):
    return html.unescape(rendered(markdown)).replace("\u2060", "")
