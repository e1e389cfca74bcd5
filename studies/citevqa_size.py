"""The memory that a benchmark of CiteVQA's size takes: `python -m studies.citevqa_size`, on Linux or macOS.

Generates files of CiteVQA's shape, then imports, submits and scores through the command line. Each paragraph carries
its number as a bar code, which the stand-in judge reads from the crop, so the scores are right only if the crops are.
"""

import argparse
import base64
import csv
import io
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from PIL import Image

from studies.loopback_model import Request, Response, completion, serving

ITEMS, PDFS, PAGES = 1897, 711, 40
LIMIT = 1_000_000_000
BITS = 16
PHOTO_SIDE, LARGE_PHOTO_SIDE = 435, 1500
"""Of noise, which as JPEG makes a PDF of 4 MB, and a few of 50 MB."""


def track(pdf: int) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, str(pdf)))


def number(pdf: int, page: int, slot: int) -> int:
    """A paragraph's own. There are two on each page."""
    return (pdf * PAGES + page - 1) * 2 + slot


def box(slot: int) -> tuple[int, int, int, int]:
    return 100, 80 + 160 * slot, 900, 200 + 160 * slot


def paragraph(code: int) -> str:
    words = ["pier", "crane", "ledger", "harbour", "survey", "tariff", "cargo", "pilot", "berth", "dredger", "quay"]
    return f"Record {code} concerns the {' '.join(random.Random(code).sample(words, 8))}."


def paint(root: Path, pdf: int) -> int:
    from reportlab import rl_config
    from reportlab.pdfgen.canvas import Canvas

    rl_config.useA85 = 0
    path = root / "pdf" / f"{track(pdf)}.pdf"
    width, height = 595, 842
    canvas = Canvas(str(path), pagesize=(width, height), invariant=True)
    for page in range(1, PAGES + 1):
        canvas.scale(width / 1000, height / 1000)
        canvas.setFont("Helvetica", 16)
        for slot in (0, 1):
            code, (left, top, right, bottom) = number(pdf, page, slot), box(slot)
            step = (right - left) / BITS
            for bit in range(BITS):
                if code >> bit & 1:
                    canvas.rect(left + bit * step, 1000 - top - 40, step, 40, stroke=0, fill=1)
            canvas.drawString(left + 10, 1000 - bottom + 30, paragraph(code))
        for line in range(25):
            canvas.drawString(100, 600 - 22 * line, paragraph(line)[:45])
        side = LARGE_PHOTO_SIDE if pdf % 200 == 0 else PHOTO_SIDE
        canvas.drawImage(str(root / "photos" / f"{side}-{page}.jpg"), 520, 80, 400, 500)
        canvas.showPage()
    canvas.save()
    return path.stat().st_size


def question(n: int, pdfs: int) -> dict[str, Any]:
    """With the entry's answer. Of four, one is wrong, and one is right but cites other paragraphs."""
    own = n % pdfs
    sources = [own] if n % 3 else [(own + 1) % pdfs, own]
    pages = random.Random(n).sample(range(1, PAGES + 1), 2)
    evidence = [
        {
            "type": "text",
            "content": paragraph(number(own, page, 0)),
            "bbox": [box(0)[at] for at in (1, 0, 3, 2)],
            "source_pdf_name": f"{track(own)}.pdf",
            "source_page_id": page,
            "source_doc_index": len(sources),
            "necessity": "necessary",
        }
        for page in pages
    ]
    corners = 'x1="{}" y1="{}" x2="{}" y2="{}"'.format(*box(int(n % 4 == 1)))
    cited = [
        f'See record {number(own, page, 0)} <bbox doc="{len(sources)}" page="{page}" {corners} />' for page in pages
    ]
    return {
        "index": n,
        "Question": f"How many tonnes does case {n} come to?",
        "Standard_Answer": f"{n} tonnes",
        "Question_Type": ["Factual", "Quantitative"][n % 2],
        "dataset_type": "Single-Doc" if len(sources) == 1 else "Multi (1-Gold)",
        "language": "en",
        "PDF_Source": [f"data/pdf/{track(pdf)}.pdf" for pdf in sources],
        "Evidence": evidence,
        "model_predict": f"{' '.join(cited)} So: {'unknown' if n % 4 == 0 else f'{n} tonnes'}.",
    }


def photograph(root: Path, page: int) -> None:
    for side in (PHOTO_SIDE, LARGE_PHOTO_SIDE):
        noise = Image.frombytes("RGB", (side, side), random.Random(page).randbytes(3 * side * side))
        noise.save(root / "photos" / f"{side}-{page}.jpg", quality=70)


def generate(root: Path, items: int, pdfs: int) -> int:
    """Returns the PDFs' bytes."""
    for name in ("pdf", "photos", "download", "validation"):
        (root / name).mkdir(parents=True)
    # In other processes, since Linux counts this one's peak towards that of each command that it starts.
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(photograph, [root] * PAGES, range(1, PAGES + 1)))
        sizes = list(pool.map(paint, [root] * pdfs, range(pdfs)))
    with (root / "download" / "pdf_source.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        labels = ["domain_label_en", "sub_domain_label_en"]
        writer.writerow(["track_id", "content_length", "language_label", "page_count", "url", *labels])
        for pdf, size in enumerate(sizes):
            url, language = f"http://127.0.0.1/{pdf}.pdf", ["en", "zh"][pdf % 2]
            writer.writerow([track(pdf), size, language, PAGES, url, f"Domain {pdf % 7}", f"Field {pdf % 30}"])
    answered = [question(n, pdfs) for n in range(items)]
    gold = [{key: value for key, value in row.items() if key != "model_predict"} for row in answered]
    (root / "validation" / "CiteVQA.json").write_text(json.dumps(gold, indent=2))
    (root / "output.json").write_text(json.dumps(answered, indent=2))
    return sum(sizes)


class Judge:
    def __init__(self) -> None:
        self.codes: list[int] = []

    def __call__(self, request: Request) -> Response:
        material = request.material
        if request.image is None:
            right = material["gold_answer"] in material["answer"]
        else:
            crop = Image.open(io.BytesIO(base64.b64decode(request.image.partition(",")[2]))).convert("L")
            shades = crop.resize((BITS, 6), Image.Resampling.NEAREST).tobytes()[:BITS]
            self.codes.append(code := sum((shade < 128) << bit for bit, shade in enumerate(shades)))
            right = material["statement"].endswith(f"record {code}")
        return completion({"reasoning": "Compared.", "score": 5 * right})


def run(root: Path, *arguments: object) -> tuple[str, int]:
    """A command's output, and its peak resident memory in bytes."""
    command = [sys.executable, "-m", "proofboard", "-C", str(root / "board"), *map(str, arguments)]
    environment, start = os.environ | {"PROOFBOARD_CACHE": str(root / "cache")}, time.monotonic()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} exited with {os.waitstatus_to_exitcode(status)}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{arguments[0]!s:<10} {peak / 1e6:5.0f} MB {time.monotonic() - start:5.0f} s", flush=True)
    return output, peak


def faults(standings: dict[str, Any], codes: list[int], items: int, pdfs: int) -> list[str]:
    wrong, astray = len(range(0, items, 4)) / items, len(range(1, items, 4)) / items
    known = {"answer": 1 - wrong, "relevance": 1 - astray, "recall": 1 - astray, "saa": 1 - wrong - astray}
    scores = {name: score["value"] for name, score in standings["entries"][0]["scores"].items()}
    found = [
        f"{name} is {scores[name]}, not {value}" for name, value in known.items() if abs(scores[name] - value) > 1e-9
    ]
    cited = [
        number(n % pdfs, each["source_page_id"], int(n % 4 == 1))
        for n in range(items)
        for each in question(n, pdfs)["Evidence"]
    ]
    if sorted(codes) != sorted(cited):
        found.append(f"the {len(codes):,} crops that arrived are not of the {len(cited):,} places cited")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=ITEMS)
    parser.add_argument("--pdfs", type=int, default=PDFS)
    items, pdfs = (options := parser.parse_args()).items, options.pdfs
    with tempfile.TemporaryDirectory() as folder, serving(judge := Judge()) as server:
        root, data = Path(folder), Path(folder) / "data"
        print(
            f"{items:,} items on {pdfs:,} PDFs of {PAGES} pages, {generate(data, items, pdfs) / 1e9:.2f} GB", flush=True
        )
        chat = ["--judge-model", "bar-code-reader", "--judge-url", server.url]
        commands: list[list[object]] = [
            ["init", root / "board"],
            ["import", "citevqa", data / "validation" / "CiteVQA.json", "--as", "citevqa@v1", *chat],
            ["submit", data / "output.json", "--to", "citevqa", "--name", "known", "--team", "study"],
            ["score"],
            ["build", "--strict"],
            ["standings", "citevqa", "--format", "json"],
        ]
        outputs, peaks = zip(*(run(root, *command) for command in commands), strict=True)
    found = faults(json.loads(outputs[-1]), judge.codes, items, pdfs)
    if found := found + [f"the peak is past {LIMIT:,} bytes"] * (max(peaks) >= LIMIT):
        sys.exit("; ".join(found))
    print(f"All {len(judge.codes):,} crops show the cited place, and the scores are the known ones.")


if __name__ == "__main__":
    main()
