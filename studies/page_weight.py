"""All that Chromium downloads to show and sort a leaderboard of many entries, gzipped as GitHub Pages serves it.

python -m studies.page_weight
"""

import argparse
import contextlib
import functools
import gzip
import http.server
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from studies.large_boards import LargeBoard

LIMIT = 300_000
PAGE = "benchmarks/b/v1/"


@contextlib.contextmanager
def _serving(site: Path, sent: dict[str, int]) -> Iterator[str]:
    """Counting at the server leaves nothing out, not even what the theme's search worker asks for."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def copyfile(self, source: Any, outputfile: Any) -> None:
            content = source.read()
            sent[self.path] = len(gzip.compress(content, 6))
            outputfile.write(content)

        def log_message(self, *arguments: Any) -> None:
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=site)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def _sort(page: Page) -> None:
    page.click("[data-column=cost] button.pb-title")
    page.wait_for_selector("[data-column=cost][aria-sort]")


def weigh(browser: Browser, site: Path) -> tuple[dict[str, int], int]:
    """The gzipped bytes of each file that a first visit fetches, and the number of rows that it has then sorted."""
    sent: dict[str, int] = {}
    with _serving(site, sent) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(address + PAGE, wait_until="networkidle")
        _sort(page)
        return dict(sent), page.locator("#pb-ranking tbody tr:visible").count()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=500)
    parser.add_argument("--items", type=int, default=400)
    parser.add_argument("--slices", type=int, default=4)
    parser.add_argument("--keep", type=Path, help="a new folder to leave the board in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = options.keep or Path(scratch)
        LargeBoard(root, options.items, options.slices).write(options.entries)
        subprocess.run([sys.executable, "-m", "proofboard", "-C", root, "build"], check=True, capture_output=True)
        sent, rows = weigh(playwright.chromium.launch(executable_path=shutil.which("chromium")), root / "_site")
    for path, size in sorted(sent.items(), key=lambda each: -each[1]):
        print(f"{size / 1000:7.1f} KB  {path}")
    print(f"{sum(sent.values()) / 1000:7.1f} KB  in all for {rows} rows; the limit is {LIMIT // 1000} KB")


if __name__ == "__main__":
    main()
