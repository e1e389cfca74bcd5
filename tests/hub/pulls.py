"""A pull request, as its author, its readers and a maintainer act on it."""

from dataclasses import dataclass


@dataclass
class Comment:
    id: int
    user: object
    history: list
    """Every body that it has had. GitHub shows them all."""
    created: str
    updated: str

    @property
    def body(self):
        return self.history[-1]


class Pull:
    def __init__(self, repository, number, user, source, branch, base, title, body):
        self.repository, self.hub, self.number, self.user = repository, repository.hub, number, user
        self.source, self.branch, self.base, self.title, self.body = source, branch, base, title, body
        self.id, self.created = self.hub.new_id(), self.hub.now()
        self.state, self.draft, self.comments = "open", False, []
        self.head = self.base_commit = self.closed = self.merged = self.merged_by = self.merge_commit = None
        self.landed = []
        """The commits that its merge brought to the base branch."""

    def follow(self, commit, by, action):
        self.head, self.base_commit = commit, self.repository.resolve(f"refs/heads/{self.base}")
        self.repository.git("update-ref", f"refs/pull/{self.number}/head", commit)
        # No run starts while there is a conflict.
        if self.merged_tree():
            self.hub.happen("pull_request", self.repository, by, action=action, pull=self, head=commit)

    def push(self, changes, **options):
        return self.source.commit(self.branch, changes, **{"by": self.user} | options)

    def comment(self, account, body):
        now = self.hub.now()
        self.comments.append(Comment(self.hub.new_id(), account, [body], now, now))
        return self.comments[-1]

    @property
    def status(self):
        """The last one on its head commit."""
        return next((status for status in reversed(self.repository.statuses) if status.sha == self.head), None)

    def commits(self):
        return self.repository.text("rev-list", "--reverse", f"{self.base_commit}..{self.head}").split()

    def merged_tree(self):
        """None if there is a conflict."""
        return self.repository.text("merge-tree", "--write-tree", f"refs/heads/{self.base}", self.head, check=False)

    def close(self):
        self.state, self.closed = "closed", self.hub.now()

    def merge(self, method="merge", by=None):
        """As GitHub's three buttons: "merge", "squash" and "rebase"."""
        repository, by, ref = self.repository, by or self.repository.owner, f"refs/heads/{self.base}"
        tip = self.base_commit = repository.resolve(ref)
        tree = self.merged_tree()
        assert self.state == "open" and tree, "cannot be merged"
        if method == "rebase":
            for commit in self.commits():
                changes = {change.path: change.entry for change in changes_of(repository, f"{commit}^", commit)}
                tip = repository.commit_of(repository.tree(tip, changes), [tip], "Change", self.user)
        else:
            parents = {"merge": [tip, self.head], "squash": [tip]}[method]
            tip = repository.commit_of(tree, parents, f"{self.title} (#{self.number})", by)
        self.landed = repository.text("rev-list", f"{self.base_commit}..{tip}").split()
        self.close()
        self.merged, self.merged_by, self.merge_commit = self.closed, by, tip
        repository.move(ref, tip, by)
        return tip


@dataclass
class Change:
    status: str
    path: str
    previous: str | None
    sha: str
    entry: object


def changes_of(repository, before, after, *options):
    from hub.repositories import Entry

    ends = [before, after] if before else ["--root", "--no-commit-id", after]
    fields = iter(repository.git("diff-tree", "-r", "-z", *options, *ends).decode(errors="replace").split("\0")[:-1])
    names = {"A": "added", "D": "removed", "M": "modified", "T": "changed", "R": "renamed"}
    for facts in fields:
        _, mode, old, new, letter = facts.split()
        previous = next(fields) if letter[0] == "R" else None
        entry = None if letter == "D" else Entry(mode=mode, sha=new)
        yield Change(names[letter[0]], next(fields), previous, new if entry else old, entry)
