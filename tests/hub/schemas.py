"""GitHub's published OpenAPI description, which .ci/install-github-schemas gets. Without it nothing is checked."""

import json
from functools import cache
from pathlib import Path

from jsonschema import Draft7Validator
from jsonschema.exceptions import best_match

FILE = Path(__file__).resolve().parents[2] / ".cache" / "github-openapi-24.0.0.json"


@cache
def description():
    found = json.loads(FILE.read_bytes())
    # GitHub gives null for a fork that has been deleted, which its description leaves out.
    for name in ("pull-request", "pull-request-simple"):
        head = found["components"]["schemas"][name]["properties"]["head"]["properties"]
        head["repo"] = {"allOf": [head["repo"]], "nullable": True}
    return found


@cache
def operations():
    """By ghapi's names: the method, the path and the rest."""
    named = {
        operation["operationId"].replace("/", ".").replace("-", "_"): (method.upper(), path, operation)
        for path, methods in description()["paths"].items()
        for method, operation in methods.items()
        if "operationId" in operation
    }
    # The description has this one in two spellings, and ghapi gives the plain name to the second.
    return named | {"repos.compare_commits": named["repos.compare_commits_with_basehead"]}


def _plain(node):
    """As JSON Schema, which has no `nullable`, and with references filled in."""
    if isinstance(node, list):
        return [_plain(each) for each in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _component(node["$ref"])
    plain = {key: _plain(value) for key, value in node.items() if key not in ("example", "examples")}
    return {"if": {"type": "null"}, "else": plain} if node.get("nullable") is True else plain


@cache
def _component(reference):
    _, _, kind, name = reference.split("/")
    return _plain(description()["components"][kind][name])


@cache
def _operation(name):
    return _plain(operations()[name][2])


def _schema_in(part):
    return part.get("content", {}).get("application/json", {}).get("schema")


def _mismatch(schema, value):
    error = best_match(Draft7Validator(schema).iter_errors(value))
    return [f"{error.json_path}: {error.message[-300:]}"] if error else []


def request_faults(name, query, body):
    """Also what GitHub would ignore in silence, as it does a misspelt parameter."""
    if not FILE.exists():
        return []
    operation = _operation(name)
    known, given, faults = {parameter["name"] for parameter in operation.get("parameters", ())}, set(query), []
    if schema := _schema_in(operation.get("requestBody", {})):
        known |= set(schema.get("else", schema).get("properties", body or ()))
        given |= set(body or ())
        faults = _mismatch(schema, body or {})
    return faults + [f"there is no parameter {each}" for each in sorted(given - known)]


def reply_faults(name, status, body):
    if not FILE.exists():
        return []
    replies = _operation(name)["responses"]
    schema = _schema_in(replies.get(str(status), {}))
    if status >= 400:
        return _mismatch(schema or _component("#/components/schemas/basic-error"), body)
    if str(status) not in replies:
        return [f"the status is never {status}"]
    return _mismatch(schema or {"type": "null"}, body)
