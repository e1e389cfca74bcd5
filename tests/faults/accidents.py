"""A command in a forked process, to which something happens at one of its changes to the disk."""

import errno
import fcntl
import itertools
import os
import pickle
import random
import re
import resource
import signal
import sys
import traceback
from dataclasses import dataclass
from pathlib import Path

from boards import Outcome, run

EVERY = bool(os.environ.get("EVERY_FAULT"))
_FEW_BYTES = 25


def sample(values, count, seed):
    """In their order. Most accidents that matter come late, so the last third is drawn from as much as the rest."""
    if EVERY or len(values) <= count:
        return values
    dice, late = random.Random(seed), 2 * len(values) // 3
    drawn = dice.sample(range(late, len(values)), min((count + 1) // 2, len(values) - late))
    return [values[at] for at in sorted(drawn + dice.sample(range(late), count - len(drawn)))]


def thinned(changes):
    """Of a long stretch of changes inside a draft, as in making or removing a site, only the ends and the middle."""

    def stretch(change):
        inside = not change.path.is_absolute() or re.search(r"\.tmp/.*/|/tmp/proofboard-", str(change.path))
        return change.event in ("os.remove", "os.rmdir") if inside else -1 - change.number

    groups = (list(group) for _, group in itertools.groupby(changes, stretch))
    return [each for all in groups for each in (all if len(all) < 12 else [*all[:2], all[len(all) // 2], *all[-2:]])]


@dataclass(frozen=True)
class Change:
    number: int
    event: str
    path: Path

    @property
    def writes(self):
        return self.event == "open"


def _changed(event, arguments):
    """The path that an audited event is about to change, if any. A call of git counts, as it may push."""
    if event == "subprocess.Popen":
        return Path(arguments[1][3]) if arguments[1][3] in ("push", "fetch") else None
    if event not in ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir") or isinstance(arguments[0], int):
        return None
    path = Path(os.fsdecode(arguments[0]))
    if event == "open":
        return path if arguments[2] & (os.O_WRONLY | os.O_RDWR) and path.suffix != ".lock" else None
    return None if event == "os.mkdir" and path.exists() else path


def _limit(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


def _size(path):
    return path.stat().st_size if path.is_file() else 0


def kill(at):
    """Just before that change."""
    return lambda change: change.number == at and os.kill(os.getpid(), signal.SIGKILL)


def tear(at):
    """The system kills it a few bytes into that write."""

    def befall(change):
        if change.number == at:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
            _limit(_size(change.path) + _FEW_BYTES)
        elif change.number > at:
            os.kill(os.getpid(), signal.SIGKILL)

    return befall


def fill(at):
    """The disk takes a few bytes of that write. From then on no file grows, and none is made."""

    def befall(change):
        if change.number > at and change.event in ("open", "os.mkdir") and not change.path.exists():
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(change.path))
        if change.number >= at and change.writes:
            _limit(_size(change.path) + _FEW_BYTES * (change.number == at))

    return befall


class Child:
    """`befall` is told of each change before it is made. A pause lasts until `end` is called."""

    def __init__(self, arguments, befall=lambda change: None, pause=lambda change: False):
        (heard, told), (asleep, self._wake) = os.pipe(), os.pipe()
        if not (pid := os.fork()):
            try:
                self._live(arguments, befall, pause, os.fdopen(told, "wb", buffering=0), asleep)
            finally:
                os._exit(0)
        os.close(told)
        os.close(asleep)
        self._pid, self._heard = pid, os.fdopen(heard, "rb")
        self.changes, self.outcome, self._asleep = [], None, False

    def _live(self, arguments, befall, pause, told, asleep):
        # A deadlock must fail its test, and not hang it.
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(300)
        sys.dont_write_bytecode, changes, paused = True, [], []

        def hook(event, given):
            if event == "subprocess.Popen":
                _limit(resource.getrlimit(resource.RLIMIT_FSIZE)[1])
            if path := _changed(event, given):
                changes.append(change := Change(len(changes), event, path))
                if not paused and pause(change):
                    paused.append(change)
                    pickle.dump("paused", told)
                    os.read(asleep, 1)
                befall(change)

        def flock(descriptor, kind, lock=fcntl.flock):
            try:
                lock(descriptor, kind | fcntl.LOCK_NB)
            except BlockingIOError:
                # A folder's lock may be tried only to learn whether it is free. A file's is tried until it is.
                if not kind & fcntl.LOCK_NB or not os.path.isdir(descriptor):  # noqa: PTH112
                    pickle.dump("blocked", told)
                lock(descriptor, kind)

        fcntl.flock = flock
        sys.addaudithook(hook)
        try:
            outcome = run(*arguments)
        except Exception:
            outcome = Outcome(-1, "", traceback.format_exc())
        pickle.dump((changes, outcome), told)

    def rest(self):
        """Lets it run until it is "paused", is "blocked" by a lock, or has "ended"."""
        try:
            news = pickle.load(self._heard)
        except EOFError:
            return "ended"
        if isinstance(news, tuple):
            self.changes, self.outcome = news
            return "ended"
        self._asleep |= news == "paused"
        return news

    def end(self):
        """Its outcome, or None if it was killed."""
        while True:
            if self._asleep:
                self._asleep = not os.write(self._wake, b"!")
            if self.rest() == "ended":
                break
        status = os.waitpid(self._pid, 0)[1]
        self._heard.close()
        os.close(self._wake)
        assert os.waitstatus_to_exitcode(status) in (0, -signal.SIGKILL, -signal.SIGXFSZ)
        assert self.outcome is None or self.outcome.status >= 0, self.outcome.err
        return self.outcome
