"""All that a command can touch, in one folder that can be put back as it was."""

import gzip
import json
import re
import shutil

from boards import Board
from clones import git, on_branch
from proofboard.files.age import decrypt

CANARY = "zq7canary"
"""Only the gold holds it."""

_LEFT_OUT = re.compile(
    r"\.git/|\.(lock|synced|recipient|overruled)$|^keys/[^/]*$|^cache/(?!documents)|^(keys|cache)/.*/\.gitignore$"
)
_BY_CHANCE = re.compile(rb'age1\w{58}|data:\w+|(\.age|seal\.yaml|standings\.json|first_seen|inputs)": "[^"]*')


class World:
    def __init__(self, folder, monkeypatch):
        self.root, self._saved = folder / "world", folder / "saved"
        for name in ("KEYS", "CACHE"):
            monkeypatch.setenv(f"PROOFBOARD_{name}", str(self.root / name.lower()))
        # For the scratch folders of killed runs.
        (folder / "tmp").mkdir()
        monkeypatch.setattr("tempfile.tempdir", str(folder / "tmp"))
        with monkeypatch.context() as patch:
            patch.setattr("proofboard.github.workflows._pinned_files", lambda board: {})
            self.board = Board(self.root / "board")
        shutil.rmtree(self.board.root / ".github")
        git(self.board.root, "init", "--template=")

    def command(self, arguments):
        return ["-C", self.board.root, *arguments]

    def do(self, *arguments):
        outcome = self.board.run(*arguments)
        assert outcome.status == 0, outcome
        return outcome

    def save(self, name="start"):
        shutil.rmtree(self._saved / name, ignore_errors=True)
        shutil.copytree(self.root, self._saved / name)

    def restore(self, name="start"):
        shutil.rmtree(self.root)
        shutil.copytree(self._saved / name, self.root)

    def numbers(self, reference="b@v1"):
        """The scores of each entry, or the message that is shown in their place."""
        outcome = self.board.run("standings", reference, "--format", "json")
        if outcome.status:
            return outcome.err
        entries = json.loads(outcome.out)["entries"]
        return {each["entry"]: {name: score["value"] for name, score in each["scores"].items()} for each in entries}

    def site(self):
        return contents(self.board.root / "_site")

    def committable(self):
        """What `git add --all` would take."""
        names = git(self.board.root, "ls-files", "-zco", "--exclude-standard").decode().split("\0")[:-1]
        return {name: path.read_bytes() for name in names if (path := self.board.root / name).is_file()}

    def state(self):
        """Its files, without what differs between two calm runs: keys, ciphers, times and the sizes of batches."""
        found = {"sealed rows": set()}
        for name, data in contents(self.root).items():
            if _LEFT_OUT.search(name):
                continue
            data = decrypt(self.root / name) if name.endswith(".age") else data
            if re.search(r"/results/sealed/.*\.age$", name):
                found["sealed rows"] |= set(gzip.decompress(data).splitlines())
            else:
                found[name] = _BY_CHANCE.sub(b"", data)
        if (self.root / "remote.git" / "refs" / "heads" / "results").exists():
            shared = on_branch(self.board).items()
            found["branch"] = sorted((re.sub(r"-\w+\.age", "", name), ".age" in name or data) for name, data in shared)
        return found


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def differences(one, other):
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))
