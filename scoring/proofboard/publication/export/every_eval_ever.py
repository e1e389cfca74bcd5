"""Writes results as every_eval_ever keeps them: a JSON file for each entry, at data/NAME/DEVELOPER/MODEL/UUID.json.

A fact that the schema requires and the board lacks is written as "unknown", which is that project's word for it.
"""

import json
import re
from collections.abc import Iterator
from typing import Any
from uuid import UUID

from proofboard.board.settings import is_model_id
from proofboard.files.canonical import digest
from proofboard.problems import Problem, some
from proofboard.publication.export.results import Export, Results
from proofboard.score.entries import Entry
from proofboard.standings.standings import Ranking, Score
from proofboard.text import display

SCHEMA_VERSION = "0.3.0"

_UNKNOWN = "unknown"
_AVAILABILITY = {True: "open_weights", False: "closed_weights", None: _UNKNOWN}


def export(results: Results) -> Export:
    reference, files = results.publication.reference, {}
    for entry in results.entries:
        model = _model_id(results, entry) or f"{_UNKNOWN}/{entry.id}"
        developer, _, name = model.partition("/")
        # Their validator takes only a UUID of version 4, so the hash is given the bits that mark one.
        uuid = UUID(digest([results.site_url or results.site_name, reference, entry.id])[:32], version=4)
        path = f"data/{reference.partition('@')[0]}/{developer}/{name.replace('/', '_')}/{uuid}.json"
        files[path] = json.dumps(_record(results, entry, model), indent=1, ensure_ascii=False, allow_nan=False) + "\n"
    return Export(files, [*results.address_warnings, *_warnings(results)])


def _model_id(results: Results, entry: Entry) -> str | None:
    """The entry's model as DEVELOPER/MODEL, from the version's settings or else from its submission."""
    declared = entry.submission.base_model if entry.submission else None
    model = results.settings.models.get(entry.id) or declared
    return model if model and is_model_id(model) else None


def _warnings(results: Results) -> Iterator[Problem]:
    if nameless := [entry.id for entry in results.entries if not _model_id(results, entry)]:
        message = f"no model is known as DEVELOPER/MODEL for {some(nameless)}, so the developer is written as unknown"
        fix = f"Add export: {{models: {{{nameless[0]}: DEVELOPER/MODEL}}}}, or give `base_model` in that form."
        yield results.missing_setting("models", message, fix)
    if strays := sorted(results.settings.models.keys() - {entry.id for entry in results.publication.listed}):
        yield results.missing_setting("models", f"there is no entry {some(strays)}", "Name entries by their folders.")
    if undated := [entry.id for entry in results.entries if not results.time_of(entry)]:
        message = f"the board has no date for {some(undated)}, so the time is written as unknown"
        yield Problem(message, "Run `proofboard results pull`, or open the version.")


def _given(values: dict[str, Any]) -> dict[str, Any]:
    """The values that are known. The schema has no null for the others."""
    return {key: value for key, value in values.items() if value not in (None, "")}


def _details(**values: object) -> dict[str, str]:
    """Facts for which the schema has no field. It takes them only as texts."""
    return {key: value if isinstance(value, str) else json.dumps(value) for key, value in _given(values).items()}


def _record(results: Results, entry: Entry, model: str) -> dict[str, Any]:
    """The content of one entry's file: its score on every metric and split, with the one that ranks first."""
    reference, moment = results.publication.reference, results.time_of(entry)
    timestamp = str(int(moment.timestamp())) if moment else _UNKNOWN
    source = {
        "source_name": results.site_name,
        "source_type": "evaluation_run",
        "source_organization_name": results.site_name,
        "source_organization_url": results.site_url,
        # A board does not know whether a team is the developer of the model that it ran.
        "evaluator_relationship": "other",
        "additional_details": _details(leaderboard_url=results.url, benchmark=reference, status=results.status),
    }
    return {
        "schema_version": SCHEMA_VERSION,
        "evaluation_id": f"{reference}/{model}/{entry.id}/{timestamp}",
        "retrieved_timestamp": timestamp,
        "source_metadata": _given(source),
        "eval_library": _library(results),
        "model_info": _model_info(results, entry, model),
        "evaluation_results": [
            _result(results, entry, standings, score)
            for standings in results.splits.values()
            for metric in standings.metrics
            if (score := standings.score(entry.id, metric))
        ],
    }


def _library(results: Results) -> dict[str, str]:
    """The program that gave the scores. A closed version's signature names the Proofboard of its day."""
    if any(metric.graded_elsewhere for metric in results.publication.metrics):
        return {"name": _UNKNOWN, "version": _UNKNOWN}
    signed = re.findall(r"\|proofboard:([^|]+)", results.publication.tables[0].signature)
    return {"name": "proofboard", "version": signed[-1] if signed else _UNKNOWN}


def _model_info(results: Results, entry: Entry, model: str) -> dict[str, Any]:
    declared = entry.submission.model_dump(mode="json") if entry.submission else {}
    details = _details(
        deployment_type=_UNKNOWN,
        model_availability=_AVAILABILITY[declared.get("open_weights")],
        entry=entry.id,
        carried_from=entry.carried_from,
        **{key: declared.get(key) for key in ("team", "description", "url", "base_model", "cost_usd")},
    )
    developer = model.partition("/")[0] if _model_id(results, entry) else None
    return _given({"name": entry.name, "id": model, "developer": developer, "additional_details": details})


def _source_data(results: Results) -> dict[str, Any]:
    """Where the items are: on the Hub, on the site, or at no known address."""
    name = {"dataset_name": results.publication.reference.partition("@")[0]}
    if results.settings.hf_dataset:
        return name | {"source_type": "hf_dataset", "hf_repo": results.settings.hf_dataset}
    if results.url:
        return name | {"source_type": "url", "url": [results.url]}
    return name | {"source_type": "other"}


def _result(results: Results, entry: Entry, standings: Ranking, score: Score) -> dict[str, Any]:
    metric, name = score.metric, standings.reference.partition("@")[0]
    evaluation = f"{standings.reference.replace('@', '.')}.{standings.split}"
    # A suite's column for a member rests on that member's items alone.
    member = next((each for each in standings.members if each.benchmark == metric.name), None)
    items = member.items if member else standings.items
    key = metric.name.replace("@", ".")
    details = _details(
        split=member.split if member else standings.split,
        items=items,
        runs=results.runs if results.runs > 1 else None,
        averaged_over=standings.average.tag if standings.average else None,
        weight=member.weight if member else None,
        answered=standings.answered(entry),
        rank=score.rank,
        rank_range=display.rank_range(score).replace("–", "-"),
        ranked_entries=sum(bool(standings.score(each.id, metric.name)) for each in standings.entries),
        rounded_to=member.rounded_to if member else standings.step,
        graded_elsewhere=metric.graded_elsewhere or None,
        judges=", ".join(standings.judges),
        signature=standings.signature,
        notes=" ".join([*results.cautions(entry, standings), *results.publication.notes]),
    )
    config = {
        "evaluation_description": metric.meaning,
        # An id is shared only by scores that can be compared, and a benchmark's options bear on every metric.
        "metric_id": f"{name}.{key}",
        "metric_name": f"{member.metric} on {member.benchmark}" if member else metric.title,
        "metric_unit": "proportion" if metric.is_share else None,
        "lower_is_better": not metric.higher_is_better,
        "score_type": "continuous",
        # Their validator refuses a score that passes its bounds, even by an error of rounding.
        "min_score": min(metric.scale[0], score.value),
        "max_score": max(metric.scale[1], score.value),
    }
    interval = {"lower": score.low, "upper": score.high, "confidence_level": 0.95}
    return {
        "evaluation_result_id": f"{evaluation}.{key}",
        "evaluation_name": evaluation,
        "source_data": _source_data(results),
        "metric_config": _given(config),
        "score_details": {
            "score": score.value,
            "uncertainty": {"confidence_interval": interval, "num_samples": items},
            "details": details,
        },
    }
