"""The double's accounts, clock and faults, and its life in a test."""

import itertools
import secrets
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatch
from types import SimpleNamespace
from typing import Any

import pytest

from hub.repositories import Repository
from hub.routing import RefusalError
from hub.server import Server


@dataclass(eq=False)
class Account:
    login: str
    id: int
    type: str = "User"
    token: str | None = None


@dataclass
class Token:
    account: Account
    permissions: dict | None = None
    """Only a workflow's token has these, and a repository."""
    repository: Repository | None = None


@dataclass
class Fault:
    operation: str
    times: int
    strike: Any
    """Returns the reply to give instead, "drop" for none at all, or None to let the request through."""
    after: bool = False


class Hub:
    def __init__(self, root):
        root.mkdir(parents=True, exist_ok=True)
        self.root, self.lock, self.server = root, threading.RLock(), Server(self)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.api = f"{self.url}/api/v3"
        self.bot = Account("github-actions[bot]", 41898282, "Bot")
        self.accounts, self.tokens, self.repositories = {self.bot.login: self.bot}, {}, {}
        self.requests, self.violations, self.faults, self.events, self.downloads = [], [], [], [], {}
        self.page_size, self.tree_size, self.fork_delay = 100, 100_000, 1
        self.clock, self._ids = datetime(2026, 3, 1, tzinfo=UTC), itertools.count(1001)

    def new_id(self):
        return next(self._ids)

    def now(self):
        """No two things happen at the same time."""
        self.clock += timedelta(minutes=1)
        return self.clock.strftime("%Y-%m-%dT%H:%M:%SZ")

    def account(self, login):
        if login.lower() not in self.accounts:
            account = self.accounts[login.lower()] = Account(login, self.new_id(), token=f"ghp_{secrets.token_hex(18)}")
            self.tokens[account.token] = Token(account)
        return self.accounts[login.lower()]

    def job_token(self, repository, **permissions):
        token = f"ghs_{secrets.token_hex(18)}"
        self.tokens[token] = Token(self.bot, {key.replace("_", "-"): to for key, to in permissions.items()}, repository)
        return token

    def create(self, full_name, folder=None, default_branch="main"):
        owner, name = full_name.split("/")
        repository = Repository(self, self.account(owner), name)
        repository.default_branch = default_branch
        repository.git("symbolic-ref", "HEAD", f"refs/heads/{default_branch}")
        if folder:
            repository.commit_folder(folder)
        return repository

    def happen(self, name, repository, by, **facts):
        """Notes an event that may start workflows. What a workflow's own token does starts none."""
        if by is not self.bot:
            self.events.append(SimpleNamespace(name=name, repository=repository, by=by, **facts))

    def count(self, operation):
        return sum(fnmatch(request.operation or "", operation) for request in self.requests)

    def fail(self, operation, how=502, times=1, after=False):
        reply = how if how == "drop" else RefusalError(how, "Server Error" if how >= 500 else "Refused").reply
        self.faults.append(Fault(operation, times, lambda: reply, after))

    def limit(self, operation, told="retry-after", seconds=1, status=403, times=1):
        def strike():
            kind = "API rate limit exceeded" if told == "reset" else "You have exceeded a secondary rate limit"
            reply = RefusalError(status, kind).reply
            reply.headers = {
                "retry-after": {"retry-after": str(seconds)},
                "reset": {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + seconds)},
                "silent": {},
            }[told]
            return reply

        self.faults.append(Fault(operation, times, strike))

    def before(self, operation, act, times=1):
        def strike():
            act()

        self.faults.append(Fault(operation, times, strike))

    def fault_for(self, operation):
        with self.lock:
            fault = next((each for each in self.faults if each.times and fnmatch(operation, each.operation)), None)
            if fault:
                fault.times -= 1
            return fault


@contextmanager
def hosting(root):
    """For a fixture that outlives one test."""
    hub = Hub(root)
    with hub.server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GITHUB_API_URL", hub.api)
        patch.setenv("GITHUB_SERVER_URL", hub.url)
        threading.Thread(target=hub.server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield hub
        finally:
            hub.server.shutdown()
    assert not hub.violations, "\n".join(hub.violations)


@pytest.fixture
def hub(tmp_path_factory):
    with hosting(tmp_path_factory.mktemp("hub")) as running:
        yield running
