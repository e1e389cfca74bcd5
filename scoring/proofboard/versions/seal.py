"""`proofboard seal` and `unseal`: encrypt a version's gold and other secret files, and make them plain again.

The search for copies that sealing cannot hide is in `exposure.py`. `board/seal.py` has the seal's own file, and
`files/age.py` the encryption.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from proofboard.board.benchmark import ITEMS, Benchmark, Item, secret_files
from proofboard.board.freezing import changed_files, frozen_files
from proofboard.board.frozen import Frozen, content_digest
from proofboard.board.layout import Board, reference_of
from proofboard.board.rows import read_rows
from proofboard.board.seal import RECIPIENT, SEAL, Seal, awaits_seal, mark_awaiting_seal, no_key_error
from proofboard.board.settings import FORMAT
from proofboard.files import age
from proofboard.files.age import SEALED, decrypt, encrypt, sealed_name
from proofboard.files.atomic import write_file
from proofboard.files.yaml_file import YamlFile, to_yaml
from proofboard.observers import store
from proofboard.observers.sealed_store import SealedStore
from proofboard.problems import InputError, Problem, refuse
from proofboard.publication.sealed import FEWEST_ITEMS
from proofboard.score import results_branch
from proofboard.score.cache import clear_cached
from proofboard.score.definition import Definition
from proofboard.tasks.abilities import Checks
from proofboard.versions.check import Check
from proofboard.versions.exposure import exposure_in_history, exposure_in_other_versions

_HEADING = "# Written by `proofboard seal`. It holds nothing secret, and belongs in git.\n"


@dataclass(frozen=True)
class SealOutcome:
    """What sealing wrote: the encrypted files, and the key if it had to make one."""

    files: list[Path]
    new_key: Path | None


def recipients(board: Board) -> dict[Path, str]:
    """The public half of each sealed version's key."""
    sealed = (version for version in board.versions() if (version / SEAL).exists())
    return {version: YamlFile.read(version / SEAL).parse(Seal).recipient for version in sealed}


def secret_keys(board: Board) -> list[str]:
    """The secret half of each key that seals a version of the board. All must be on this machine."""
    used, known = recipients(board), age.known_keys()
    if not used:
        raise InputError(Problem("this board has no sealed version", "Seal one with `proofboard seal NAME`."))
    if lacking := [version for version, recipient in used.items() if recipient not in known]:
        raise no_key_error(reference_of(lacking[0]))
    return [str(known[recipient]) for recipient in dict.fromkeys(used.values())]


def seal_version(board: Board, version: Path, despite_history: bool = False) -> SealOutcome:
    """Encrypts a version's secret files, and the board's observations that were never shared.

    No plain file is removed before its sealed copy has been opened again. A run cut short can be repeated.
    """
    plain = [path for path in secret_files(version) if path.suffix != SEALED]
    if not despite_history:
        refuse(problem for path in plain for problem in exposure_in_history(path))
    recipient, new_key = recipients(board).get(version), None
    if recipient is None:
        definition = _sealable_definition(board, version)
        if not despite_history:
            refuse(exposure_in_other_versions(board, definition))
        recipient, new_key = _board_key(board)
        values = {
            "format": FORMAT,
            "recipient": recipient,
            "options": dict(Checks.of(definition.task).inferred_options),
        }
        mark_awaiting_seal(version, True)
        write_file(version / SEAL, _HEADING + to_yaml(values), durable=True)
    elif recipient not in age.known_keys():
        raise no_key_error(reference_of(version))
    frozen = Frozen.read(version)
    # Either this run is the first to seal the version, or an earlier one was cut short.
    is_frozen_plain = frozen is not None and SEAL not in frozen.files
    if is_frozen_plain:
        _refuse_changes(version)
    for path in plain:
        if sealed_name(path).exists() and decrypt(sealed_name(path)) != path.read_bytes():
            fix = "Move it away, run `proofboard unseal`, put it back if it is the right one, and seal again."
            raise InputError(Problem("differs from its sealed copy", fix, path))
    if plain:
        _seal_results(board, recipient)
    for path in plain:
        if not sealed_name(path).exists():
            write_file(sealed_name(path), encrypt(path.read_bytes(), recipient), durable=True)
        if decrypt(sealed_name(path)) == path.read_bytes():
            path.unlink()
    if frozen and is_frozen_plain:
        frozen.model_copy(update={"files": frozen_files(version, bool(frozen.closing))}).write(version)
    mark_awaiting_seal(version, False)
    return SealOutcome([sealed_name(path) for path in plain], new_key)


def unseal_version(board: Board, version: Path, public: bool = False, despite_overlap: bool = False) -> list[Path]:
    """Decrypts a version's secret files, removes its seal, and returns the plain files.

    Unless they are to be `public`, the version must be a draft, and git is told to leave them out.
    """
    recipient = recipients(board).get(version)
    if recipient is None and not (public and awaits_seal(version)):
        raise InputError(Problem(f"{reference_of(version)} is not sealed", "Its gold is plain already."))
    if not public and Frozen.read(version):
        fix = "To correct it, make a new version. To publish its gold, add --public."
        raise InputError(Problem(f"{reference_of(version)} is no draft, so nothing in it can change", fix))
    if public and not despite_overlap:
        refuse(_overlaps(board, version))
    if recipient is None:
        mark_awaiting_seal(version, False)
        return secret_files(version)
    if recipient not in age.known_keys():
        raise no_key_error(reference_of(version))
    _refuse_changes(version)
    opened = {path: decrypt(path) for path in secret_files(version) if path.suffix == SEALED}
    for path, data in opened.items():
        if path.with_suffix("").exists() and path.with_suffix("").read_bytes() != data:
            raise InputError(Problem("would be overwritten", "Move it out of the board first.", path.with_suffix("")))
    write_file(board.results / RECIPIENT, recipient)
    mark_awaiting_seal(version, not public)
    for path, data in opened.items():
        write_file(path.with_suffix(""), data, durable=True)
    # While the sealed files are still here, by which a run that is repeated can tell that nothing has changed.
    if frozen := Frozen.read(version):
        frozen.model_copy(update={"files": _plain_hashes(version, frozen)}).write(version)
    for path in [*opened, version / SEAL]:
        path.unlink()
    return secret_files(version)


def _overlaps(board: Board, version: Path) -> Iterator[Problem]:
    """A problem for each sealed version that shares items with this one, whose gold is about to be public.

    Items are compared by their questions alone, so that no other version's key is needed.
    """
    # From the file, since the gold of excluded items comes out too, and a version that is half unsealed cannot be read.
    asked = {item.question for item in read_rows(version / ITEMS, Item).by_id.values()}
    for other in board.versions():
        if other == version or not ((other / SEAL).exists() or awaits_seal(other)):
            continue
        if shared := sum(item.question in asked for item in Benchmark.read(other).items.values()):
            message = f"its gold would give away {shared:,} items of {reference_of(other)}, which is sealed"
            yield Problem(message, "If that is meant, add --despite-overlap.", version)


def _refuse_changes(version: Path) -> None:
    """Raises if a file differs from what was frozen.

    A file may be here both plain and sealed, after a run that was cut short. It is judged by the form that was frozen.
    """
    if frozen := Frozen.read(version):
        now = frozen_files(version, bool(frozen.closing))
        as_sealed = {name: checksum for name, checksum in now.items() if name + SEALED not in now}
        refuse(changed_files(version, frozen, as_sealed if SEAL in frozen.files else _plain_hashes(version, frozen)))


def _plain_hashes(version: Path, frozen: Frozen) -> dict[str, str]:
    """The hashes that the frozen files have without the seal."""
    now = frozen_files(version, bool(frozen.closing))
    names = [name.removesuffix(SEALED) for name in now if name != SEAL]
    return {name: now.get(name) or content_digest(name, decrypt(sealed_name(version / name))) for name in names}


def _sealable_definition(board: Board, version: Path) -> Definition:
    """Checks that a version is valid and can be sealed, and returns its definition.

    Once it is sealed, no message could say what is wrong with it.
    """
    check = Check(board)
    check.path(version)
    refuse(check.errors)
    definition = Definition.read(version)
    if not definition.task.has_gold:
        raise InputError(Problem(f"the task {definition.task.name} has no gold", "There is nothing to seal.", version))
    if len(definition.benchmark.items) < FEWEST_ITEMS:
        message = f"has fewer than {FEWEST_ITEMS} items, so any score would give sealed gold away"
        raise InputError(Problem(message, "Add items, or leave it public.", version))
    return definition


def _board_key(board: Board) -> tuple[str, Path | None]:
    """The public key to seal with, and the file of its secret half if that had to be made.

    One key serves a board, so that its workflows need one secret.
    """
    note = board.results / RECIPIENT
    used = list(recipients(board).values())
    if note.exists():
        used.append(note.read_text("ascii"))
    if usable := [recipient for recipient in [*used, *age.given_keys()] if recipient in age.known_keys()]:
        recipient, path = usable[0], None
    elif sealed := next(iter(recipients(board)), None):
        raise no_key_error(reference_of(sealed))
    else:
        recipient, path = age.new_key()
    # So that a version that is unsealed for a change gets the same key again.
    write_file(note, recipient)
    return recipient, path


def _seal_results(board: Board, recipient: str) -> None:
    """Moves every observation that was never shared into the sealed store, and clears the plain results.

    Any of them may be of this gold, or of an earlier state of it. A version with public gold takes its own back when it
    is next scored.
    """
    public, sealed = store.Store(board.results), SealedStore(board.results, recipient)
    with public.spending(lambda: None), public.locked():
        shared = results_branch.shared_keys(board)
        for row in public.rows():
            if row["key"] not in shared and not sealed.row(row["key"]):
                sealed.put(row)
        sealed.save()
        folder = board.results / store.FOLDER
        for path in [
            *folder.glob("??.jsonl"),
            folder / f"{store.FAILURES}.jsonl",
            board.results / results_branch.SYNCED,
        ]:
            path.unlink(missing_ok=True)
        clear_cached(board)
