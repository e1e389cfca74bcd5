"""Runs the chat judge and the gates against a real llama-server: `python -m studies.llama_server --help`.

It proves the protocol, and says nothing about the worth of the verdicts.
"""

import argparse
import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2
import yaml

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = "sample-reports/v1"
ITEMS = 2
CONTEXT = 2048
ASKED, SERVED = "judge", "local-model"
"""They differ, to show that what is stored is the server's name for the model."""
KEY_VARIABLE = "LOCAL_JUDGE_KEY"

Row = dict[str, Any]


@dataclass(frozen=True)
class Server:
    url: str
    key: str
    log: Path

    @property
    def calls(self) -> int:
        """By the server's own log, so that the product is not its own witness."""
        return self.log.read_text(errors="replace").count("total time =")

    @property
    def images(self) -> int:
        """How many of those calls had an image encoded. Each of its tiles is logged."""
        calls = self.log.read_text(errors="replace").split("total time =")
        return sum("image processed in" in call for call in calls)


@contextmanager
def serving(command: list[str], log: Path) -> Iterator[Server]:
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    server = Server(f"http://127.0.0.1:{port}/v1", secrets.token_hex(16), log)
    options = f"--host 127.0.0.1 --port {port} --ctx-size {CONTEXT} --parallel 1 --alias {SERVED}"
    with log.open("w") as output:
        process = subprocess.Popen([*command, *options.split(), "--api-key", server.key], stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 300
        while not _ready(server):
            if process.poll() is not None or time.monotonic() > deadline:
                sys.exit(f"The server did not start:\n{log.read_text(errors='replace')[-2000:]}")
            time.sleep(0.5)
        yield server
    finally:
        process.kill()
        process.wait()


def _ready(server: Server) -> bool:
    with suppress(httpx2.TransportError):
        return httpx2.get(f"{server.url}/health", trust_env=False).is_success
    return False


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def write_rows(path: Path, rows: list[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")


def check(holds: object, claim: str) -> None:
    print(f"{'ok' if holds else 'FAILED'}: {claim}", flush=True)
    if not holds:
        sys.exit(1)


class Trial:
    """A board with one benchmark and one entry, judged by the server."""

    def __init__(self, title: str, folder: Path, server: Server) -> None:
        print(f"\n== {title}")
        self.root, self.server = Path(tempfile.mkdtemp(dir=folder)), server
        self.version = self.root / "benchmarks/b/v1"
        subprocess.run([sys.executable, "-m", "proofboard", "init", self.root], check=True, capture_output=True)

    def define(self, items: list[Row], gold: list[Row], predictions: list[Row], **settings: Any) -> None:
        judge = {
            "kind": "chat",
            "model": ASKED,
            "base_url": self.server.url,
            "api_key_env": KEY_VARIABLE,
            "concurrency": 1,
            "timeout": 600,
            "max_tokens": 300,
            # At temperature 0 so small a model repeats itself until it is cut off.
            "extra_body": {"repeat_penalty": 1.3},
        }
        entry = self.root / "submissions/b/v1/entry"
        write_rows(self.version / "items.jsonl", items)
        write_rows(self.version / "gold.jsonl", gold)
        write_rows(entry / "predictions.jsonl", predictions)
        settings = {"format": 1, "title": "Trial", "judges": [judge], **settings}
        (self.version / "benchmark.yaml").write_text(yaml.safe_dump(settings), "utf-8")
        (entry / "submission.yaml").write_text("name: Entry\nteam: Team\n", "utf-8")

    def attribution(self, **settings: Any) -> None:
        sample = ROOT / "benchmarks" / SAMPLE
        items, gold = (read_rows(sample / name)[:ITEMS] for name in ("items.jsonl", "gold.jsonl"))
        answers = read_rows(ROOT / "submissions" / SAMPLE / "two-hop-reader/predictions.jsonl")[:ITEMS]
        self.define(items, gold, answers, task="attribution", documents="documents", **settings)
        shutil.copytree(sample / "documents", self.version / "documents")

    def rubric(self, answer: str = "It holds 8 megalitres, and was built in 1931.", **settings: Any) -> None:
        criteria = ["Says that it holds 8 megalitres.", "Says that it is fed by a spring."]
        items = [{"id": 1, "question": "Describe the reservoir that supplies Upper Sarn."}]
        self.define(items, [{"id": 1, "criteria": criteria}], [{"id": 1, "answer": answer}], task="rubric", **settings)

    def run(self, command: str, key: str | None = None) -> subprocess.CompletedProcess[str]:
        start = time.monotonic()
        done = subprocess.run(
            [sys.executable, "-m", "proofboard", *command.split()],
            cwd=self.root,
            env=os.environ | {KEY_VARIABLE: key or self.server.key},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        print(f"$ proofboard {command}    [status {done.returncode}, {time.monotonic() - start:.0f} s]")
        print(done.stdout.rstrip(), flush=True)
        return done

    def observations(self) -> list[Row]:
        return [row for path in sorted(self.root.glob("results/observations/??.jsonl")) for row in read_rows(path)]

    def judge(self, texts: int, images: int) -> None:
        """Scores the board, which should take so many calls without an image and so many with one."""
        server, due = self.server, texts + images
        calls, seen = server.calls, server.images
        estimate = self.run("score --dry-run").stdout
        check(f"In all: {due} calls" in estimate and server.calls == calls, f"{due} calls are foreseen, and none made")
        check(self.run("score").returncode == 0 and server.calls == calls + due, f"the server answered {due} calls")
        check(server.images == seen + images, f"the server encoded an image for {images} of them")
        verdicts = self.observations()
        for row in verdicts:
            print(f"  {row['observer']}  {row['score']:g}  {row['reason'][:70]!r}")
        check(
            len(verdicts) == due and all(row["reason"] and row["model"] == SERVED for row in verdicts),
            f"{due} verdicts are stored, each with its reasoning and the server's name for the model",
        )
        # With its item scores in place, a second run would not even look for the stored verdicts.
        shutil.rmtree(self.root / "results/b/v1/scores")
        check(self.run("score").returncode == 0 and server.calls == calls + due, "the second run makes no call")
        check(self.run("standings b").returncode == 0, "there are standings")
        files = [path for path in self.root.rglob("*") if path.is_file()]
        check(not any(server.key.encode() in path.read_bytes() for path in files), "the key is in no file")

    def fail(self, words: str, key: str | None = None) -> None:
        done = self.run("score", key)
        check(done.returncode != 0 and words in " ".join(done.stdout.split()), f"it fails, and says {words!r}")
        check(not any(self.root.glob("results/b/v1/scores/*")), "the entry has no score")


def with_images(folder: Path, server: Server) -> None:
    trial = Trial("Attribution", folder, server)
    trial.attribution()
    answers = read_rows(trial.root / "submissions/b/v1/entry/predictions.jsonl")
    trial.judge(texts=ITEMS, images=sum(row["answer"].count("<bbox") for row in answers))


def gates(folder: Path, server: Server) -> None:
    trial = Trial("Gates on crops", folder, server)
    trial.attribution(judges=[{"kind": "lexical"}])
    options = f"--model reader --base-url {server.url} --api-key-env {KEY_VARIABLE} --set concurrency=1"
    command = f"gates b {options} --set timeout=600 --set max_tokens=300 --set extra_body.repeat_penalty=1.3"
    calls, images = server.calls, server.images
    check(f"In all: {4 * ITEMS} calls" in trial.run(f"{command} --dry-run").stdout, "four readings an item at most")
    check(trial.run(command).returncode == 0, "every item has an outcome")
    made = server.calls - calls
    check(made <= 4 * ITEMS and server.images - images == made - ITEMS, f"{made} calls, with crops in all but {ITEMS}")
    check(trial.run(command).returncode == 0 and server.calls == calls + made, "the second run makes no call")


def with_text(folder: Path, server: Server) -> None:
    trial = Trial("Rubric", folder, server)
    trial.rubric(contamination={"answer": 0.8})
    trial.judge(texts=2, images=0)

    print("\n== A live probe")
    options = f"--model {ASKED} --base-url {server.url} --api-key-env {KEY_VARIABLE}"
    options += " --set max_tokens=300 --set extra_body.repeat_penalty=1.3"
    check(trial.run(f"probe b@v1 {options}").returncode == 0, "the probe is added")
    (row,) = read_rows(trial.version / "probes" / f"{ASKED}.jsonl")
    check(row["answer"], f"it holds a closed-book answer: {row['answer'][:70]!r}")
    check(trial.run("score").returncode == 0, "the judge tests it")

    trial = Trial("A wrong key", folder, server)
    trial.rubric()
    trial.fail(f"refused the key in {KEY_VARIABLE}", key="wrong")

    trial = Trial("A prompt beyond the context", folder, server)
    trial.rubric("The reservoir is large. " * CONTEXT)
    trial.fail("too long for the model")

    trial = Trial("An image for a model that takes only text", folder, server)
    trial.attribution()
    trial.fail("Name a model that takes images")


def with_embeddings(folder: Path, server: Server) -> None:
    trial = Trial("Embeddings", folder, server)
    texts = ["The reservoir holds 8 megalitres.", "Penguins eat krill."]
    trial.define(
        [{"id": n, "question": "The reservoir is small."} for n in range(2)],
        [{"id": n, "label": label, "evidence": texts[:1]} for n, label in enumerate(["Supported", "Refuted"])],
        [{"id": n, "label": "Supported", "evidence": [text]} for n, text in enumerate(texts)],
        task="verdict",
        judges=[],
        options={"similarity": f"embedding:{ASKED}"},
        embeddings={ASKED: {"base_url": server.url, "api_key_env": KEY_VARIABLE}},
    )
    check(trial.run("score").returncode == 0, "the entry is scored")
    other, same = sorted(row["score"] for row in trial.observations())
    check(other < 0.999 < same, f"the gold text itself scores {same:.3f}, and another {other:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="llama-server", help="the server's program")
    parser.add_argument("--model", required=True, help="a vision model, as GGUF")
    parser.add_argument("--mmproj", required=True, help="its image encoder, as GGUF")
    parser.add_argument("--threads", default="-1", help="how many the server uses; by default it chooses")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the boards and the server's logs here")
    options = parser.parse_args()
    if not shutil.which(options.server):
        parser.error(f"{options.server} is not a program")
    command = [options.server, "--model", options.model, "--threads", options.threads]
    with tempfile.TemporaryDirectory() as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        with serving([*command, "--mmproj", options.mmproj], folder / "images.log") as server:
            with_images(folder, server)
            gates(folder, server)
        # Without its image encoder, the same model takes only text.
        with serving(command, folder / "text.log") as server:
            with_text(folder, server)
        with serving([*command, "--embeddings", "--pooling", "mean"], folder / "embeddings.log") as server:
            with_embeddings(folder, server)
    print("\nEvery check passed.")


if __name__ == "__main__":
    main()
