"""Reads the event and the approvals of the GitHub Actions run that a command is part of, and writes its outputs."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from proofboard.github.client import GitHub
from proofboard.problems import InputError, Problem

JUDGING = "judging"
"""The environment that holds a pull request's secrets."""


def _variable(name: str) -> str:
    if not (value := os.environ.get(name)):
        fix = "This command is for the board's workflows. On your own machine, use `preview` or `score`."
        raise InputError(Problem(f"{name} is not set", fix))
    return value


def _append(variable: str, text: str) -> None:
    if path := os.environ.get(variable):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(text)


@dataclass(frozen=True)
class Run:
    """The present run of a workflow, as GitHub's environment variables describe it."""

    github: GitHub

    @staticmethod
    def repository() -> tuple[str, str]:
        """Returns the board's OWNER/REPO, and the run's token for it."""
        return _variable("GITHUB_REPOSITORY"), _variable("GITHUB_TOKEN")

    @property
    def event(self) -> Any:
        return json.loads(Path(_variable("GITHUB_EVENT_PATH")).read_bytes())

    @property
    def url(self) -> str:
        return f"{_variable('GITHUB_SERVER_URL')}/{self.github.repository}/actions/runs/{_variable('GITHUB_RUN_ID')}"

    def is_approved(self) -> bool:
        """Whether a reviewer has approved this run for the environment `judging`.

        Being in the environment proves nothing: GitHub makes one that is missing, with no protection.
        """
        return any(
            review["state"] == "approved" and any(each["name"].lower() == JUDGING for each in review["environments"])
            for review in self.github.call("actions.get_reviews_for_run", run_id=_variable("GITHUB_RUN_ID"))
        )

    def output(self, **values: object) -> None:
        """Sets outputs for later jobs. Never give it a user's text, in which a line end would start another output."""
        _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in values.items()))

    def summarise(self, markdown: str) -> None:
        """Adds Markdown to the summary on the run's page."""
        _append("GITHUB_STEP_SUMMARY", markdown)
