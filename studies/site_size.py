"""The size of the site for a CiteVQA-sized board with 50 entries: `python -m studies.site_size [--scale 1]`.

Items, PDFs and the budget for page images are scaled down together. Entries and the length of each text are not.
"""

import argparse
import os
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from pydoc_data.topics import topics

from proofboard.board.settings import BenchmarkSettings
from proofboard.files.atomic import write_file
from proofboard.files.canonical import to_json_lines
from proofboard.files.limits import MB
from proofboard.pages.size import sizes
from studies import citevqa_size as citevqa
from studies.loopback_model import Request, Response, completion, serving

ENTRIES, LIMIT_MB = 50, 500
STATEMENT_BYTES, REASON_BYTES = 300, 350
"""An answer has three cited statements and a conclusion, and the judge gives a reason for it and for each citation."""
ENGLISH = " ".join(re.findall(r"[A-Za-z0-9][A-Za-z0-9,.]*", " ".join(topics.values())))
"""Python's manual, since made-up text would compress far better than real answers do."""
VARIANTS = 2
"""Each entry gives one of so many answers to an item, which saves calls. The site stores every entry's in full."""


def prose(seed: object, length: int) -> str:
    start = random.Random(str(seed)).randrange(len(ENGLISH) - length)
    return ENGLISH[start : start + length]


def answer(n: int, variant: int, pdfs: int) -> dict[str, object]:
    """It cites both gold pages and one other."""
    question = citevqa.question(n, pdfs)
    pages = [each["source_page_id"] for each in question["Evidence"]]
    pages.append(random.Random(f"{n} {variant}").randint(1, citevqa.PAGES))
    corners = 'x1="{}" y1="{}" x2="{}" y2="{}"'.format(*citevqa.box(variant))
    place = f'doc="{len(question["PDF_Source"])}" {corners}'
    cited = (f'{prose((n, variant, page), STATEMENT_BYTES)} <bbox page="{page}" {place} />' for page in pages)
    return {"id": n, "answer": f"{' '.join(cited)} {prose((n, variant), STATEMENT_BYTES)}"}


def judge(request: Request) -> Response:
    seed = str(request.material)
    return completion({"reasoning": prose(seed, REASON_BYTES), "score": random.Random(seed).choice([2, 5, 5])})


def measure(root: Path, items: int, pdfs: int, budget: float) -> Counter[str]:
    board, data = root / "board", root / "data"
    citevqa.generate(data, items, pdfs)
    citevqa.run(root, "init", board)
    with serving(judge) as server:
        chat = ["--judge-model", "stand-in", "--judge-url", server.url]
        citevqa.run(root, "import", "citevqa", data / "validation" / "CiteVQA.json", "--as", "citevqa@v1", *chat)
        settings = board / "benchmarks" / "citevqa" / "v1" / "benchmark.yaml"
        shown = f"show_documents: true\npage_images_mb: {budget}"
        write_file(settings, settings.read_text("utf-8").replace("show_documents: false", shown))
        answers = [[answer(n, variant, pdfs) for variant in range(VARIANTS)] for n in range(items)]
        for entry in range(ENTRIES):
            folder = board / "submissions" / "citevqa" / "v1" / f"entry-{entry}"
            write_file(folder / "submission.yaml", f"name: Entry {entry}\nteam: Study\n")
            write_file(folder / "predictions.jsonl", to_json_lines(map(random.Random(entry).choice, answers)))
        citevqa.run(root, "score")
    for state in ("with nothing cached", "unchanged"):
        before = os.times().children_user
        citevqa.run(root, "build")
        print(f"A build {state}: {os.times().children_user - before:.0f} s of CPU", flush=True)
    print(f"{len(list(board.glob('_site/**/*.webp'))):,} page images")
    return sizes(board / "_site")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=0.05, help="the share of CiteVQA's items and PDFs")
    scale = parser.parse_args().scale
    items, pdfs = round(citevqa.ITEMS * scale), round(citevqa.PDFS * scale)
    budget = BenchmarkSettings.model_fields["page_images_mb"].default * items / citevqa.ITEMS
    print(f"{items:,} items on {pdfs:,} PDFs, {ENTRIES} entries, {budget:.1f} MB for page images", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        parts = measure(Path(folder), items, pdfs, budget)
    # Pages and downloads grow with entries and slices, and hardly with items.
    grows = ("page images", "answers")
    full = {part: size * (citevqa.ITEMS / items if part.startswith(grows) else 1) for part, size in parts.items()}
    print(f"{'MB':<40} {'measured':>9} {'full size':>9}")
    for part, size in parts.most_common(4):
        print(f"{part:<40} {size / MB:9.1f} {full[part] / MB:9.1f}")
    print(f"{'the whole site':<40} {parts.total() / MB:9.1f} {sum(full.values()) / MB:9.1f}")
    if sum(full.values()) >= LIMIT_MB * MB:
        sys.exit(f"That is not under {LIMIT_MB} MB.")


if __name__ == "__main__":
    main()
