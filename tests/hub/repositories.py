"""A hosted repository: bare git, and what GitHub keeps beside it."""

import os
import subprocess
import tempfile
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path
from types import SimpleNamespace

from hub.pulls import Pull

FILE, EXECUTABLE, LINK, SUBMODULE = "100644", "100755", "120000", "160000"
ABSENT = "0" * 40


@dataclass(frozen=True)
class Entry:
    content: str | bytes = b""
    mode: str = FILE
    sha: str | None = None
    """Of an object that is there already. For a submodule, any commit."""


@dataclass
class Environment:
    name: str
    id: int
    reviewers: list = field(default_factory=list)
    prevent_self_review: bool = False
    policy: dict | None = None
    branches: list = field(default_factory=list)
    secrets: dict = field(default_factory=dict)


class Repository:
    def __init__(self, hub, owner, name, parent=None):
        self.hub, self.owner, self.name, self.parent, self.id = hub, owner, name, parent, hub.new_id()
        self.full_name = f"{owner.login}/{name}"
        self.url, self.api = f"{hub.url}/{self.full_name}", f"{hub.api}/repos/{self.full_name}"
        self.path = hub.root / f"{self.id}.git"
        self.default_branch, self.private = (parent.default_branch, parent.private) if parent else ("main", False)
        self.roles = {owner.login: "admin"}
        self.pulls, self.statuses, self.rulesets, self.releases = [], [], [], []
        self.environments, self.secrets, self.approvals, self.pages = {}, {}, {}, None
        self.features = {"allow_forking": True, "has_pull_requests": True, "pull_request_creation_policy": "all"}
        self.allowed_actions, self.selected_actions, self.disabled_workflows = "all", {}, set()
        """The first is None if Actions is off."""
        self.approval_policy, self.runs_private_forks, self.interaction_limit = "first_time_contributors", False, None
        self.live_site = {}
        self.unready = 0
        """How many more requests for its git data fail, as they do while a fork is being made."""
        subprocess.run(["git", "init", "-q", "--bare", "--template=", "-b", self.default_branch, self.path], check=True)
        with (self.path / "config").open("a") as config:
            config.write("[receive]\nautogc = false\nhideRefs = refs/pull\n[uploadpack]\nallowFilter = true\n")
        if parent:
            # As on GitHub, any commit of a fork can be asked of any other repository in the network.
            (self.path / "objects").rename(self.path / "unused")
            (self.path / "objects").symlink_to(parent.path / "objects")
            lines = "".join(f"create refs/heads/{name} {sha}\n" for name, sha in parent.branches.items())
            self.git("update-ref", "--stdin", given=lines.encode())
        hub.repositories[self.full_name.lower()] = self

    def git(self, *arguments, given=b"", check=True, **variables):
        command = ["git", "--git-dir", self.path, *arguments]
        done = subprocess.run(command, input=given, capture_output=True, env=os.environ | variables, cwd=self.path)
        assert not (check and done.returncode), done.stderr + done.stdout
        return b"" if done.returncode else done.stdout

    def text(self, *arguments, **options):
        return self.git(*arguments, **options).decode(errors="replace").strip()

    def resolve(self, name, kind="commit"):
        return self.text("rev-parse", "--verify", "-q", "--end-of-options", f"{name}^{{{kind}}}", check=False) or None

    def refs(self):
        return dict(
            line.split() for line in self.text("for-each-ref", "--format=%(refname) %(objectname)").splitlines()
        )

    @property
    def branches(self):
        return {ref[11:]: sha for ref, sha in self.refs().items() if ref.startswith("refs/heads/")}

    def holds(self, tip, commit):
        return self.text("merge-base", tip, commit, check=False) == commit

    def listing(self, tree, *options):
        """The mode, type, id, size and path of each entry."""
        lines = self.git("ls-tree", "-lz", *options, tree).decode(errors="replace").split("\0")[:-1]
        return [(*facts.split(), path) for facts, path in (line.split("\t", 1) for line in lines)]

    def objects(self, shas=None):
        """The content of these objects, or of all in the network, whether a branch reaches them or not."""
        options = ["--batch-all-objects"] if shas is None else []
        data = self.git("cat-file", "--batch", *options, given="".join(f"{sha}\n" for sha in shas or ()).encode())
        found, at = {}, 0
        while at < len(data):
            start = data.index(b"\n", at) + 1
            sha, _, size = data[at:start].split()
            found[sha.decode()], at = data[start : start + int(size)], start + int(size) + 1
        return found

    def files(self, ref="HEAD"):
        blobs = {path: sha for _, kind, sha, _, path in self.listing(ref, "-r") if kind == "blob"}
        contents = self.objects(blobs.values())
        return {path: contents[sha] for path, sha in blobs.items()}

    def blob(self, content):
        data = content.encode() if isinstance(content, str) else content
        return self.text("hash-object", "-w", "--stdin", given=data)

    def tree(self, base, changes):
        """`changes` maps each path to its content, to an Entry, or to None for its removal."""
        lines = []
        for path, change in changes.items():
            entry = change if isinstance(change, Entry) or change is None else Entry(change)
            if entry is None:
                lines.append(f"0 {ABSENT}\t{path}\0")
            else:
                sha = entry.sha or ("1" * 40 if entry.mode == SUBMODULE else self.blob(entry.content))
                lines.append(f"{entry.mode} {sha}\t{path}\0")
        with tempfile.TemporaryDirectory() as scratch:
            index = {"GIT_INDEX_FILE": f"{scratch}/index"}
            self.git("read-tree", base or "--empty", **index)
            self.git("update-index", "-z", "--index-info", given="".join(lines).encode(), **index)
            return self.text("write-tree", **index)

    def commit_of(self, tree, parents, message, by, date=None):
        person = {"NAME": by.login, "EMAIL": f"{by.login}@users.invalid", "DATE": date or self.hub.now()}
        variables = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in person.items()}
        return self.text("commit-tree", tree, *(f"-p{sha}" for sha in parents), given=message.encode(), **variables)

    def commit(self, branch, changes, message="Change", parents=None, by=None, date=None):
        """The changes are to the first parent: by default the branch's head, or for a new branch that of main."""
        if parents is None:
            parents = list(filter(None, [self.resolve(f"refs/heads/{branch}") or self.resolve("HEAD")]))
        tree = self.tree(parents[0] if parents else None, changes)
        sha = self.commit_of(tree, parents, message, by or self.owner, date)
        self.move(f"refs/heads/{branch}", sha, by or self.owner)
        return sha

    def commit_folder(self, folder, message="Change"):
        """Makes the default branch hold just the files of a folder, but for those that it tells git to ignore."""
        with tempfile.TemporaryDirectory() as scratch:
            variables = {"GIT_INDEX_FILE": f"{scratch}/index", "GIT_WORK_TREE": str(folder)}
            self.git("add", "--all", **variables)
            tree = self.text("write-tree", **variables)
        sha = self.commit_of(tree, filter(None, [self.resolve("HEAD")]), message, self.owner)
        self.move(f"refs/heads/{self.default_branch}", sha, self.owner)
        return sha

    def move(self, ref, sha, by):
        before = self.resolve(ref)
        self.git("update-ref", *([ref, sha] if sha else ["-d", ref]))
        self.moved(ref, before, sha, by)

    def moved(self, ref, before, after, by):
        if not after:
            return
        self.hub.happen("push", self, by, ref=ref, before=before or ABSENT, after=after)
        for repository in list(self.hub.repositories.values()):
            for pull in repository.pulls:
                if pull.state == "open" and pull.source is self and ref == f"refs/heads/{pull.branch}":
                    pull.follow(after, by, "synchronize")

    def rules(self, branch):
        """Each rule in force on a branch, with its ruleset."""
        names = ["~ALL", f"refs/heads/{branch}", *["~DEFAULT_BRANCH"] * (branch == self.default_branch)]

        def lists(ruleset, key):
            patterns = ruleset.get("conditions", {}).get("ref_name", {}).get(key, ())
            return any(fnmatch(name, pattern) for name in names for pattern in patterns)

        active = [each for each in self.rulesets if each["enforcement"] == "active" and each["target"] == "branch"]
        chosen = [each for each in active if lists(each, "include") and not lists(each, "exclude")]
        return [(rule, ruleset) for ruleset in chosen for rule in ruleset.get("rules", ())]

    def protects(self, branch, account):
        """Whether a rule keeps this account from pushing."""
        return any(
            rule["type"] in ("pull_request", "required_status_checks", "update")
            and not (ruleset.get("bypass_actors") and self.roles.get(account.login) == "admin")
            for rule, ruleset in self.rules(branch)
        )

    def clone(self, folder, *options):
        subprocess.run(["git", "clone", "--quiet", *options, self.url, folder], check=True, capture_output=True)
        return Path(folder)

    def fork_of(self, account):
        forks = (each for each in self.hub.repositories.values() if each.parent is self and each.owner is account)
        return next(forks, None)

    def fork(self, account, name=None):
        """An account has one fork at most. Its name gets a number if it is taken."""
        name = name or self.name
        name += "-1" * (f"{account.login}/{name}".lower() in self.hub.repositories)
        return self.fork_of(account) or Repository(self.hub, account, name, self)

    def delete(self):
        del self.hub.repositories[self.full_name.lower()]

    def open_pull(self, source, branch, title="An entry", body=None, base=None, by=None):
        user = by or source.owner
        pull = Pull(self, len(self.pulls) + 1, user, source, branch, base or self.default_branch, title, body)
        self.pulls.append(pull)
        pull.follow(source.resolve(f"refs/heads/{branch}"), user, "opened")
        return pull

    def propose(self, account, changes, branch=None, **options):
        fork = self if account is self.owner else self.fork(account)
        branch = branch or f"entry-{len(self.pulls) + 1}"
        fork.commit(branch, changes, parents=[self.resolve("HEAD")], by=account)
        return self.open_pull(fork, branch, by=account, **options)

    def environment(self, name):
        return self.environments.setdefault(name, Environment(name, self.hub.new_id()))

    def approve(self, run, account, environment="judging", state="approved"):
        review = SimpleNamespace(user=account, environment=self.environment(environment), state=state)
        self.approvals.setdefault(int(run), []).append(review)
