"""All that Chromium downloads to show and sort a leaderboard of many entries, gzipped as GitHub Pages serves it.

python -m studies.page_weight
"""

import argparse
import contextlib
import functools
import gzip
import http.server
import json
import random
import shutil
import string
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

LIMIT = 300_000
PAGE = "benchmarks/b/v1/"
LABELS = ["Supported", "Refuted", "Unproven"]


def write_board(root: Path, entries: int, items: int, slices: int) -> None:
    """Entries that declare all that they can, in random letters, which compress worse than real names do."""
    dice = random.Random(0)

    def write(path: Path, rows: list[dict[str, Any]]) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")

    def words(count: int) -> str:
        return " ".join("".join(dice.choices(string.ascii_lowercase, k=dice.randint(3, 9))) for _ in range(count))

    subprocess.run([sys.executable, "-m", "proofboard", "init", str(root)], check=True, capture_output=True)
    version, ids = root / PAGE, range(items)
    gold: list[dict[str, Any]] = [{"id": n, "label": dice.choice(LABELS), "evidence": [words(8)]} for n in ids]
    settings = {"options": {"similarity": "meteor-stem"}, "contamination": {"evidence": {"meteor-stem": 0.25}}}
    write(version / "benchmark.yaml", [{"format": 1, "title": "Weight", "task": "verdict", **settings}])
    write(version / "items.jsonl", [{"id": n, "question": words(8), "tags": {"topic": f"t{n % slices}"}} for n in ids])
    write(version / "gold.jsonl", gold)
    write(version / "probes/model.jsonl", [row | {"evidence": [words(8)]} if row["id"] % 4 else row for row in gold])
    models, prose = [words(1) for _ in range(40)], words(2000).split()
    for _ in range(entries):
        name, skill = words(2), dice.random()
        declared = {
            "name": name.title(),
            "team": words(2).title(),
            "description": " ".join(dice.choices(prose, k=40)),
            "base_model": dice.choice(models),
            "open_weights": dice.random() < 0.5,
            "cost_usd": round(dice.uniform(1, 500), 2),
            "tags": {"input": dice.choice(["text", "images"]), "size": dice.choice(["small", "medium", "large"])},
        }
        rows = [{"id": n, "label": gold[n]["label"] if dice.random() < skill else dice.choice(LABELS)} for n in ids]
        folder = root / "submissions/b/v1" / name.replace(" ", "-")
        write(folder / "submission.yaml", [declared])
        write(folder / "predictions.jsonl", rows)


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
        write_board(root, options.entries, options.items, options.slices)
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "proofboard", "-C", root, "build"], check=True, capture_output=True)
        print(f"Built in {time.perf_counter() - start:.0f} s")
        sent, rows = weigh(playwright.chromium.launch(executable_path=shutil.which("chromium")), root / "_site")
    for path, size in sorted(sent.items(), key=lambda each: -each[1]):
        print(f"{size / 1000:7.1f} KB  {path}")
    print(f"{sum(sent.values()) / 1000:7.1f} KB  in all for {rows} rows; the limit is {LIMIT // 1000} KB")


if __name__ == "__main__":
    main()
