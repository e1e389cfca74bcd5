"""The command line, which parses arguments, prints and shows progress.

Each command or group has a file of its name, so open that one first; `main` below turns errors into exit statuses. What
the commands share is in `options.py`, `context.py` (the board and the runner), `terminal.py`, `reports.py` and
`progress.py` (printing). Each command imports what it needs when it runs, so that `--help` stays fast.
"""

import atexit
import errno
import gc
import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from proofboard import __version__, workers
from proofboard.cli import (
    agreement,
    analyses,
    audit,
    build,
    check,
    documents,
    export,
    fetch,
    gates,
    github,
    import_,
    init,
    links,
    preview,
    probe,
    recheck,
    results,
    review,
    score,
    seal,
    standings,
    submit,
    verify,
    version,
)
from proofboard.cli.terminal import INCOMPLETE, INPUT_AT_FAULT, report, say
from proofboard.problems import InputError, Problem, ServiceError

app = typer.Typer(
    help="Turns a git repository of raw predictions into a leaderboard.",
    epilog="Exit status: 0 done; 1 the input is at fault; 2 wrong usage; 3 incomplete because a service failed.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
# In the order in which `--help` lists them: a team's, a reader's, and then a maintainer's.
for module in (
    *(fetch, submit, check, preview, links, recheck),
    *(standings, analyses, build, verify, export),
    *(init, import_, documents, probe, gates, audit, seal, version),
    *(score, results, review, agreement, github),
):
    app.add_typer(module.app)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"proofboard {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    board: Annotated[
        Path, typer.Option("-C", metavar="DIR", help="The board's folder. Other paths stay relative to where you are.")
    ] = Path(),
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    context.obj = board


def main(arguments: list[str] | None = None) -> None:
    """Runs a command. An input error, a file error or a service's failure becomes a message and an exit status."""
    # This must come before NumPy loads. With more threads the order of its sums, and so the last digits of a score,
    # would depend on the machine, and on a busy one they take several times as long.
    os.environ.update(dict.fromkeys(["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"))
    # NLTK and pandas import pyarrow if it is there, and a thread of its allocator would keep workers from being forked.
    os.environ.setdefault("JE_ARROW_MALLOC_CONF", "background_thread:false")
    # Scoring makes millions of small objects and hardly a cycle, so Python would search them in vain: after each 700
    # by default, and again on its way out.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    workers.is_command_line = arguments is None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(arguments, prog_name="proofboard")
    except InputError as error:
        report(error.problems)
        sys.exit(INPUT_AT_FAULT)
    except OSError as error:
        path = Path(error.filename) if isinstance(error.filename, str) else None
        fix = "Check the path, its permissions and the disk."
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            fix = "Make room on that disk, and run the same command again."
        report([Problem(error.strerror or str(error), fix, path)])
        sys.exit(INPUT_AT_FAULT)
    except ServiceError as error:
        say(f"incomplete: {error}")
        sys.exit(INCOMPLETE)
