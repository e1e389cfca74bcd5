"""Writes an export's files into a folder that may hold other people's files too, or packs them as a zip."""

import hashlib
import io
import json
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from proofboard.files.atomic import write_file
from proofboard.files.canonical import file_digest
from proofboard.problems import InputError, Problem, refuse

MANIFEST = ".proofboard-export"
"""The file that lists, for each export into its folder, the paths and hashes of what that wrote."""

_Manifest = dict[str, dict[str, str]]


def write_export(out: Path, key: str, files: Mapping[str, str]) -> list[Path]:
    """Writes the files, removes those that the last export of this `key` wrote and this one lacks, and returns those.

    It refuses, before it writes anything, to replace or remove a file that is not as such an export left it.
    """
    manifest = _read_manifest(out / MANIFEST)
    before = manifest.get(key, {})
    now = {name: hashlib.sha256(text.encode()).hexdigest() for name, text in files.items()}
    refuse({problem for name in before | now for problem in _obstacles(out, name, {before.get(name), now.get(name)})})
    for name, text in files.items():
        write_file(out / name, text)
    stale = [out / name for name in before if name not in now and (out / name).exists()]
    for path in stale:
        path.unlink()
        with suppress(OSError):
            for folder in path.relative_to(out).parents[:-1]:
                (out / folder).rmdir()
    if before or now:
        write_file(out / MANIFEST, json.dumps(manifest | {key: now}, indent=1, sort_keys=True) + "\n")
    return stale


def _read_manifest(path: Path) -> _Manifest:
    if not path.exists():
        return {}
    try:
        return TypeAdapter(_Manifest).validate_json(path.read_bytes())
    except ValidationError:
        raise InputError(Problem("this list of exported files is damaged", "Delete it.", path)) from None


def _obstacles(out: Path, name: str, our_hashes: set[str | None]) -> Iterator[Problem]:
    """Yields what forbids writing or removing one file. `our_hashes` are those that the file may have already."""
    path, fix = out / name, "Move it, or choose another --out. Nothing was written."
    if not path.resolve().is_relative_to(out.resolve()):
        yield Problem("leads out of the folder", "Choose another --out. Nothing was written.", path)
    elif path.is_symlink() or (path.exists() and not (path.is_file() and file_digest(path) in our_hashes)):
        yield Problem("was not written by `proofboard export`, or has been changed since", fix, path)
    for folder in path.parents:
        if not folder.is_dir() and (folder.exists() or folder.is_symlink()):
            yield Problem("is no folder, and the export needs one there", fix, folder)


def zipped(files: Mapping[str, str]) -> bytes:
    """The files as a zip that holds no time, so that two builds give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in sorted(files.items()):
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
