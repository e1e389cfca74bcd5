"""A reader who types a page's commands into bash, block by block.

`proofboard` and the stand-ins for other programs are shell functions that call back into the test's own process. That
spares a start of Python for each, and keeps the doubles of the web in force.
"""

import contextlib
import os
import re
import subprocess
from pathlib import Path

from boards import run

_PRELUDE = """
set -eo pipefail
call() {{
  given=$(cat)
  printf '%s\\0' "$PWD" "$given" "$@" >"{talk}/call"
  echo >&{asks}
  read -r status <&{hears}
  cat "{talk}/out"
  return "$status"
}}
"""


def not_printed(shown, printed):
    """A page may leave lines out, and "…" stands for any text."""
    patterns = {line: ".*".join(map(re.escape, line.split("…"))) for line in shown}
    return [line for line, pattern in patterns.items() if not re.search(f"(?m)^{pattern}$", printed)]


class Reader:
    def __init__(self, blocks, folder, talk):
        self.left, self.folder, self._talk = blocks, folder, talk
        self.stand_ins = {}
        """By the program's name, a function of what it is piped and of its arguments."""
        self.places = {}
        """What to put for a page's placeholders."""

    def filled(self, text):
        for placeholder, value in self.places.items():
            text = text.replace(placeholder, value)
        return text

    def follow(self):
        """Runs the next block, all of which must succeed and print what the page shows.

        Returns the outcome of each `proofboard` in it.
        """
        commands, shown = self.left.pop(0)
        block, outcomes = self.filled(commands), []
        (calls, asks), (hears, answers) = os.pipe(), os.pipe()
        script = _PRELUDE.format(talk=self._talk, asks=asks, hears=hears)
        script += "".join(f'{name}() {{ call {name} "$@"; }}\n' for name in ["proofboard", *self.stand_ins])
        with (
            (self._talk / "log").open("w+") as log,
            subprocess.Popen(
                ["bash", "-c", f'{script}{block}pwd >"{self._talk}/folder"'],
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=(asks, hears),
            ) as bash,
            os.fdopen(calls) as called,
            os.fdopen(answers, "w", buffering=1) as answer,
        ):
            os.close(asks)
            os.close(hears)
            for _ in called:
                print(self._call(outcomes), file=answer)
        assert bash.returncode == 0, f"{block}\n{(self._talk / 'log').read_text()}\n{outcomes[-1:]}"
        printed = "".join(outcome.err + outcome.out for outcome in outcomes)
        assert not_printed(shown, printed) == [], printed
        self.folder = Path((self._talk / "folder").read_text().strip())
        return outcomes

    def _call(self, outcomes):
        folder, given, program, *arguments = (self._talk / "call").read_text("utf-8").split("\0")[:-1]
        with contextlib.chdir(folder):
            if program != "proofboard":
                self.stand_ins[program](given, *arguments)
                (self._talk / "out").write_text("")
                return 0
            outcomes.append(outcome := run(*arguments))
        (self._talk / "out").write_text(outcome.out, "utf-8")
        return outcome.status
