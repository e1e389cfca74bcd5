"""Writes results as a model's repository on the Hugging Face Hub lists them: ENTRY/.eval_results/NAME-VERSION.yaml.

The format has one value for a dataset's task, and no field for an interval, so all else goes into its `notes`.
"""

from datetime import UTC
from typing import Any

import yaml

from proofboard.problems import InputError
from proofboard.publication.export.results import Export, Results
from proofboard.score.entries import Entry
from proofboard.standings.standings import Score
from proofboard.text import display


def export(results: Results) -> Export:
    """Refuses a version that does not name its dataset on the Hub, and that dataset's task."""
    if not results.settings.names_hf_task:
        key = "hf_task" if results.settings.hf_dataset else "hf_dataset"
        message = "is missing, and the Hub lists a result only under one of its datasets and a task of that"
        fix = "Add export: {hf_dataset: OWNER/DATASET, hf_task: TASK}, with a task's id from the dataset's eval.yaml."
        raise InputError(results.missing_setting(key, message, fix))
    name, files = results.publication.reference.replace("@", "-"), {}
    for entry in results.entries:
        # The Hub compares models on a whole dataset, so the value is not that of a split.
        if score := results.splits["all"].score(entry.id):
            text = yaml.safe_dump([_record(results, entry, score)], sort_keys=False, allow_unicode=True)
            files[f"{entry.id}/.eval_results/{name}.yaml"] = text
    return Export(files, results.address_warnings)


def _record(results: Results, entry: Entry, score: Score) -> dict[str, Any]:
    settings = results.settings
    in_percent = score.metric.is_share and settings.hf_scale == "percent"
    record: dict[str, Any] = {
        "dataset": {"id": settings.hf_dataset, "task_id": settings.hf_task},
        "value": round(100 * score.value if in_percent else score.value, 6),
    }
    if moment := results.time_of(entry):
        record["date"] = moment.astimezone(UTC).date().isoformat()
    if results.url:
        record["source"] = {"url": results.url, "name": results.site_name}
    return record | {"notes": _notes(results, entry)}


def _notes(results: Results, entry: Entry) -> str:
    """Says which system this is, and gives its score with its doubt, on all items and on the split that ranks."""
    team = f" by {entry.submission.team}" if entry.submission else ""
    said = [f"{entry.name}{team}, on {results.publication.reference}."]
    for split in dict.fromkeys(["all", results.publication.rank_on]):
        standings = results.splits[split]
        if score := standings.score(entry.id):
            value = display.figure(score.value, score.metric) + ("%" if score.metric.is_share else "")
            doubt = f"95% interval {display.interval(score)}"
            said.append(f"{score.metric.title} {value} ({doubt}) on {display.items_of(standings)}.")
    everything = results.splits["all"]
    return " ".join([*said, *results.cautions(entry, everything), f"Signature: {everything.signature}"])
