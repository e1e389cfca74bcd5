"""The secrets that a board's workflows need."""

from proofboard.board.benchmark import SETTINGS
from proofboard.board.layout import Board
from proofboard.board.seal import SEAL
from proofboard.board.settings import BenchmarkSettings
from proofboard.files import age
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import InputError, Problem

USUAL = (age.VARIABLE, "JUDGE_API_KEY")
"""Every board's workflows pass these on, so that sealing or a first judge changes no workflow."""


def needed_secrets(board: Board) -> list[str]:
    names = set()
    for version in board.versions():
        settings = YamlFile.read(version / SETTINGS).parse(BenchmarkSettings)
        for service in settings.services:
            if name := service.api_key_env:
                if name.startswith("GITHUB_"):
                    message, fix = f"GitHub allows no secret named {name}", "Give api_key_env another name."
                    raise InputError(Problem(message, fix, version / SETTINGS))
                names.add(name)
        if (version / SEAL).exists():
            names.add(age.VARIABLE)
    return sorted(names)


def passing(name: str) -> str:
    """The line of a workflow that hands a secret to a step."""
    return f"{name}: ${{{{ secrets.{name} }}}}"


def setting(name: str, environment: str, repository: str) -> str:
    """The command that stores a secret. Proofboard never sends one itself."""
    command = f"gh secret set {name} --env {environment} --repo {repository}"
    return f"proofboard seal --show-key | {command}" if name == age.VARIABLE else command
