"""Serves a board's site on this machine while it is being edited, with MkDocs' server for live reloading."""

import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from proofboard.board.layout import CONFIG, Board
from proofboard.problems import InputError, Problem

_HOST = "127.0.0.1"


def serve_site(board: Board, port: int, build: Callable[[Path, str], None]) -> None:
    """Serves the site until it is interrupted, and builds it again whenever one of the board's files changes.

    `build` is given the folder to build into, and the address that it is served at.
    """
    with tempfile.TemporaryDirectory(prefix="proofboard-") as scratch:
        out, url = Path(scratch, "site"), f"http://{_HOST}:{port}/"
        build(out, url)
        server = LiveReloadServer(lambda: build(out, url), _HOST, port, str(out))
        board.results.mkdir(exist_ok=True)
        folders = board.benchmarks, board.suites, board.submissions, board.results, board.site, board.templates
        for path in (board.root / CONFIG, *folders):
            if path.exists():
                server.watch(str(path))
        try:
            with suppress(KeyboardInterrupt):
                server.serve()  # type: ignore[no-untyped-call]
        except OSError as error:
            raise InputError(
                Problem(f"cannot serve on port {port} ({error.strerror})", "Choose another --port.")
            ) from None
        finally:
            server.shutdown()
