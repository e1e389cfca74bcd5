"""Runs the workflow files in a repository of the double, when its events call for them.

    runner = Runner(repository)
    pull = repository.propose(team, files)
    entry, report = runner.settle()         # Runs until nothing is left but jobs that wait for a reviewer
    report.approve(maintainer)
    report.result, report.log, report.jobs["check"][0].outputs, runner.sites[-1]

One run goes at a time, and the jobs of a matrix at once. What is not understood raises UnsupportedError.
"""

import itertools
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatch
from pathlib import Path

import yaml

from hub import shapes
from hub.expressions import Open, UnsupportedError, filled, holds
from hub.jobs import Job, only

_JOB_KEYS = "name needs if runs-on timeout-minutes concurrency permissions environment outputs strategy env steps"
_FILTERS = {
    "push": "branches paths",
    "pull_request": "",
    "workflow_run": "workflows types",
    "workflow_dispatch": "inputs",
}


def _listed(value):
    return [value] if isinstance(value, str) else value or []


class Runner:
    def __init__(self, repository):
        self.repository, self.hub, self.runs, self.sites, self._queue = repository, repository.hub, [], [], []
        self.deployed, self.keeps_deployments = set(), False
        """With the second, Pages keeps the old site when a commit is deployed again, as some report."""
        self.held, self.approves_runs = [], True
        """Without the second, no maintainer approves the pushes that GitHub holds."""
        self.path = os.pathsep.join([*(str(Path(shutil.which(name)).parent) for name in ("git", "bash")), os.defpath])

    def forget(self):
        """Drops the events so far, such as those of setting a test up."""
        self.hub.events.clear()

    def dispatch(self, name, **inputs):
        """As a maintainer does with the button "Run workflow"."""
        event = {"inputs": {key: str(value) for key, value in inputs.items()}}
        self._start("workflow_dispatch", event, self.repository.owner, lambda workflow, _: workflow["name"] == name)
        return self.settle()[0]

    def settle(self):
        """Returns the runs that it started."""
        started = []
        while self.hub.events or self._queue:
            while self.hub.events:
                self._react(self.hub.events.pop(0))
            if self._queue:
                started.append(run := self._queue.pop(0))
                # A concurrency group keeps one run waiting, and drops the older ones.
                for dropped in [other for other in self._queue if run.group and other.group == run.group][:-1]:
                    self._queue.remove(dropped)
                    dropped.result = "cancelled"
                run.advance()
        return started

    def _react(self, event):
        if event.repository is not self.repository or not self.repository.allowed_actions:
            return
        if event.name == "pull_request":
            if not self.approves_runs and self._is_held(event.pull):
                self.held.append(event)
                return
            self._start(event.name, {"action": event.action}, event.by, lambda *_: True, event.head, pull=event.pull)
            return

        def wanted(_, filters):
            if not any(fnmatch(event.ref, f"refs/heads/{name}") for name in filters.get("branches", "*")):
                return False
            if "paths" not in filters:
                return True
            before = self.repository.resolve(event.before) or self.repository.tree(None, {})
            patterns = (f":(glob){pattern}" for pattern in filters["paths"])
            return bool(self.repository.text("diff", "--name-only", before, event.after, "--", *patterns))

        payload = {"ref": event.ref, "before": event.before, "after": event.after}
        self._start("push", payload, event.by, wanted, event.after, event.ref)

    def _is_held(self, pull):
        """Every push is, until a merge. No account here is new to GitHub."""
        merged = any(each.merged and each.user is pull.user for each in self.repository.pulls)
        policies = {"all_external_contributors": True, "first_time_contributors": not merged}
        return pull.user.login not in self.repository.roles and policies.get(self.repository.approval_policy, False)

    def completed(self, run):
        source = run.pull.source if run.pull else self.repository
        described = {
            "id": run.id,
            "name": run.workflow["name"],
            "event": run.github["event_name"],
            "conclusion": run.result,
            "head_sha": run.sha,
            "head_branch": run.pull.branch if run.pull else run.github["ref_name"],
            "head_repository": shapes.repository(source),
            # For a fork, GitHub leaves this empty.
            "pull_requests": [{"number": run.pull.number}] if run.pull and source is self.repository else [],
        }

        def wanted(_, filters):
            return run.workflow["name"] in filters["workflows"] and "completed" in filters.get("types", ["completed"])

        self._start("workflow_run", {"action": "completed", "workflow_run": described}, run.actor, wanted)

    def _start(self, name, event, actor, wanted, sha=None, ref=None, pull=None):
        repository = self.repository
        sha = sha or repository.resolve("HEAD")
        ref = f"refs/pull/{pull.number}/merge" if pull else ref or f"refs/heads/{repository.default_branch}"
        listing = repository.listing(sha, "-r")
        blobs = [blob for _, _, blob, _, path in listing if fnmatch(path, ".github/workflows/*.y*ml")]
        for text in repository.objects(blobs).values():
            workflow = yaml.safe_load(text)
            # To YAML 1.1, the key `on` is true.
            triggers = workflow.pop(True)
            triggers = triggers if isinstance(triggers, dict) else dict.fromkeys(_listed(triggers))
            only(workflow, "name permissions concurrency env jobs")
            if name in only(triggers, " ".join(_FILTERS)) and wanted(
                workflow, only(triggers[name] or {}, _FILTERS[name])
            ):
                payload = event | {"repository": shapes.repository(repository), "sender": shapes.user(self.hub, actor)}
                self.runs.append(Run(self, workflow, name, Open(payload), actor, sha, ref, pull))
                self._queue.append(self.runs[-1])


class Run:
    def __init__(self, runner, workflow, name, event, actor, sha, ref, pull):
        self.runner, self.repository, self.workflow = runner, runner.repository, workflow
        self.id, self.actor, self.sha, self.pull = runner.hub.new_id(), actor, sha, pull
        self.result, self.results, self.jobs, self.artifacts = "queued", {}, {}, {}
        self.github = {
            "event_name": name,
            "event": event,
            "sha": sha,
            "ref": ref,
            "ref_name": ref.split("/", 2)[2],
            "actor": actor.login,
            "repository": self.repository.full_name,
            "run_id": str(self.id),
            "run_attempt": "1",
            "server_url": runner.hub.url,
            "api_url": runner.hub.api,
        }
        self.group = self._group(workflow, self._context({}))

    def __repr__(self):
        return f"{self.workflow['name']}: {self.result}\n{self.log}"

    @property
    def log(self):
        return "".join(f"=== {job.name}\n{job.log}{job.summary}" for jobs in self.jobs.values() for job in jobs)

    def approve(self, account, environment="judging", state="approved"):
        assert self.result == "waiting" and account in self.repository.environment(environment).reviewers
        self.repository.approve(self.id, account, environment, state)
        self.advance()

    def advance(self):
        for id, settings in self.workflow["jobs"].items():
            if id not in self.results and set(_listed(settings.get("needs"))) <= set(self.results):
                if result := self._job(id, only(settings, _JOB_KEYS)):
                    self.results[id] = result
                    return self.advance()
                self.result = "waiting"
        if len(self.results) == len(self.workflow["jobs"]):
            self.result = "failure" if "failure" in self.results.values() else "success"
            self.runner.completed(self)
        return None

    def _ancestors(self, settings):
        needs = _listed(settings.get("needs"))
        return {*needs, *(each for id in needs for each in self._ancestors(self.workflow["jobs"][id]))}

    def _context(self, settings):
        def outputs(id):
            declared = dict.fromkeys(self.workflow["jobs"][id].get("outputs", ()), "")
            return declared | {key: value for job in self.jobs.get(id, ()) for key, value in job.outputs.items()}

        # A job that was skipped makes all that follow it skip, however far down, unless they say otherwise.
        before = {self.results[id] for id in self._ancestors(settings)}
        return {
            "github": self.github,
            "inputs": Open(self.github["event"].get("inputs", {})),
            "needs": {
                id: {"result": self.results[id], "outputs": outputs(id)} for id in _listed(settings.get("needs"))
            },
            "functions": {
                "always": lambda: True,
                "cancelled": lambda: False,
                "success": lambda: before <= {"success"},
                "failure": lambda: "failure" in before,
            },
        }

    def _group(self, settings, context):
        return filled(only(settings.get("concurrency", {}), "group").get("group"), context)

    def _job(self, id, settings):
        """Its result, or None while it waits for a reviewer."""
        context, secrets = self._context(settings), dict(self.repository.secrets)
        if not holds(settings.get("if"), context):
            return "skipped"
        self._group(settings, context)
        if not settings["runs-on"].startswith("ubuntu-"):
            raise UnsupportedError(settings["runs-on"])
        if name := settings.get("environment"):
            # GitHub makes an environment that is missing, with no protection.
            environment = self.repository.environment(name if isinstance(name, str) else only(name, "name url")["name"])
            reviews = self.repository.approvals.get(self.id, ())
            states = {review.state for review in reviews if review.environment is environment}
            if not self._admits(environment) or "rejected" in states:
                return "failure"
            if environment.reviewers and not states:
                return None
            secrets |= environment.secrets
        if self.pull and self.pull.source is not self.repository:
            secrets, settings = {}, settings | {"permissions": {"contents": "read"}}
        matrix = only(settings.get("strategy", {}), "matrix fail-fast").get("matrix", {})
        choices = itertools.product(*(filled(values, context) for values in matrix.values()))
        jobs = [Job(self, id, settings, context | {"matrix": dict(zip(matrix, each, strict=True))}) for each in choices]
        self.jobs[id] = jobs
        with ThreadPoolExecutor() as machines:
            list(machines.map(lambda job: job.execute(secrets), jobs))
        # An empty matrix is an error on GitHub too.
        return "success" if {job.result for job in jobs} == {"success"} else "failure"

    def _admits(self, environment):
        if not (environment.policy or {}).get("custom_branch_policies"):
            return True
        return any(fnmatch(self.github["ref"], f"refs/heads/{policy['name']}") for policy in environment.branches)
