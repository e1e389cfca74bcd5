"""Makes up logs in the forms that lm-eval 0.4.13 and Inspect 0.3.299 write."""

import json
import zipfile

from boards import write_rows

TIME, LATER = "2026-01-05T10-00-00.000001", "2026-01-06T10-00-00.000001"


def generated(n, outputs, target=None, filter="none", doc=None, prompt="", **scores):
    """A row of a task that generates text. By default, it asks for twice `n`."""
    doc = doc or {"question": f"What is twice {n}?", "answer": f"Add SOLUTION.\n#### {2 * n}"}
    responses = [outputs] if isinstance(outputs, str) else outputs
    return {
        "doc_id": n,
        "doc": doc,
        "target": doc["answer"] if target is None else target,
        "arguments": {"gen_args_0": {"arg_0": prompt or f"Q: {doc.get('question')}\nA:", "arg_1": {"until": ["Q:"]}}},
        "resps": [responses],
        "filtered_resps": ["[invalid]"],
        "filter": filter,
        "metrics": list(scores),
        **scores,
    }


def ranked(n, requests, likelihoods, target, doc=None, greedy=False, **scores):
    """A row of a task that asks for log-likelihoods. A request is a choice, or a prompt with its continuation."""
    pairs = [each if isinstance(each, tuple) else (f"Q: Which is {n}?\nA:", f" {each}") for each in requests]
    responses = [[str(each), str(greedy)] for each in likelihoods]
    return {
        "doc_id": n,
        "doc": doc or {"question": f"Which is {n}?"},
        "target": str(target),
        "arguments": {f"gen_args_{at}": {"arg_0": a, "arg_1": b} for at, (a, b) in enumerate(pairs)},
        "resps": [[each] for each in responses],
        "filtered_resps": responses,
        "filter": "none",
        "metrics": list(scores),
        **scores,
    }


def doubling(right=3, count=4):
    """The first `right` outputs are right, and the harness agrees."""
    return [generated(n, f"It is {2 * n + (n >= right)}.", exact_match=float(n < right)) for n in range(count)]


def lm_eval_log(folder, rows, task="twice", model="org/Tiny-1B", time=TIME):
    path = write_rows(folder / f"samples_{task}_{time}.jsonl", rows)
    if model:
        results = {"results": {}, "configs": {task: {"output_type": "generate_until"}}, "model_name": model}
        (folder / f"results_{time}.json").write_text(json.dumps(results, indent=2))
    return path


def sample(n, output, value=None, epoch=1, **fields):
    reply = {"choices": [] if output is None else [{"message": {"role": "assistant", "content": output}}]}
    scores = {} if value is None else {"match": {"value": value, "explanation": "EXPLANATION"}}
    usual = {"id": n, "epoch": epoch, "input": f"What is twice {n}?", "target": str(2 * n)}
    return usual | {"output": reply, "scores": scores} | fields


def inspect_log(
    path, samples, task="evals/twice", model="openai/gpt-x", status="success", epochs=1, steps=(), zip=None
):
    spec = {"run_id": path.stem, "task": task, "dataset": {}, "model": model, "config": {"epochs": epochs}}
    header = {"version": 2, "status": status, "eval": spec, "plan": {"steps": list(steps)}}
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".json":
        path.write_text(json.dumps(header | {"samples": samples}, indent=2))
        return path
    with (zip or zipfile).ZipFile(path, "w", zip.ZIP_ZSTANDARD if zip else zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_journal/start.json", json.dumps({"version": 2, "eval": spec, "plan": header["plan"]}))
        for each in samples:
            archive.writestr(f"samples/{each['id']}_epoch_{each['epoch']}.json", json.dumps(each))
        if status != "started":
            archive.writestr("header.json", json.dumps(header))
    return path
