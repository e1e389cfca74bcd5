"""Names the secrets that a board's workflows need, and words the lines that pass them on and store them."""

from proofboard.board.benchmark import SETTINGS
from proofboard.board.layout import Board
from proofboard.board.seal import SEAL
from proofboard.board.settings import BenchmarkSettings
from proofboard.files import age
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import InputError, Problem

USUAL_SECRETS = (age.VARIABLE, "JUDGE_API_KEY")
"""Every board's workflows pass these on, so that sealing or a first judge changes no workflow."""


def needed_secrets(board: Board) -> list[str]:
    """Lists the key variable of each version's services and, if any version is sealed, that of the board's key."""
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


def secret_line(name: str) -> str:
    """The line of a workflow that hands a secret to a step."""
    return f"{name}: ${{{{ secrets.{name} }}}}"


def set_secret_command(name: str, environment: str, repository: str) -> str:
    """The command that stores a secret. Proofboard never sends one itself."""
    command = f"gh secret set {name} --env {environment} --repo {repository}"
    return f"proofboard seal --show-key | {command}" if name == age.VARIABLE else command
