"""Makes the tag and the GitHub release of a closed version, with what `release_contents.py` gives.

A published release may be immutable, so it is completed as a draft first.
"""

import hashlib
from pathlib import Path
from typing import Any

from proofboard.board.documents.downloads import downloading
from proofboard.board.frozen import FROZEN, Frozen
from proofboard.board.layout import Board, reference_of
from proofboard.files.git import git, git_answer
from proofboard.github.client import GitHub, RefusedError
from proofboard.github.release_contents import MARK, Contents, contents_of
from proofboard.problems import InputError, Problem, ServiceError
from proofboard.versions.suite_verification import verify_suite
from proofboard.versions.verify import verify_version

ROUNDS = 3


def release_version(github: GitHub, board: Board, version: Path) -> str | None:
    """Verifies and releases a closed version of a benchmark or a suite, and returns the release's address.

    Returns None if the version is not closed, or has a release already.
    """
    tag, frozen = reference_of(version), Frozen.read(version)
    if not (frozen and frozen.closing) or github.find("repos.get_release_by_tag", tag=tag):
        return None
    verify = verify_suite if version in board.suite_versions() else verify_version
    with downloading(True):
        verification = verify(board, version)
    if not verification.passed:
        fix = verification.note or f"`proofboard verify {tag}` says more. Mend it, and run this workflow again."
        raise InputError(*verification.problems, Problem(f"{tag} does not pass `verify`, so it is not released", fix))
    _check_tag(github, board, version, frozen)
    contents = contents_of(board, version, frozen, github.about["html_url"])
    # GitHub lets no workflow tag a commit whose workflows differ from the default branch's, as the closing one's may.
    commit = git(board.root, "rev-parse", "HEAD").decode().strip()
    for _ in range(ROUNDS - 1):
        try:
            return _publish(github, contents, commit)
        except ServiceError as error:
            # A request that failed may yet have been carried out, so each round first looks at what is there.
            if isinstance(error, RefusedError):
                raise
    return _publish(github, contents, commit)


def _check_tag(github: GitHub, board: Board, version: Path, frozen: Frozen) -> None:
    """Refuses an existing tag at which the version's frozen files and entries differ from the checkout's.

    GitHub would attach the release to a tag of that name wherever it is.
    """
    tag = reference_of(version)
    if not (ref := github.find("git.get_ref", ref=f"tags/{tag}")):
        return
    entries = frozen.closing.entries.items() if frozen.closing else ()
    paths = [version / name for name in (FROZEN, *frozen.files)]
    paths += [board.submissions_of(version.with_name(entry.version)) / name / entry.file for name, entry in entries]
    if git_answer(board.root, "diff", "--quiet", ref["object"]["sha"], "HEAD", "--", *map(str, paths)) is None:
        message = f"the tag {tag} names a commit at which the version is not closed as it is now"
        raise InputError(Problem(message, "Delete that tag, and run this workflow again."))


def _publish(github: GitHub, contents: Contents, commit: str) -> str:
    """Makes a draft or takes up our earlier one, attaches the files, publishes it, and returns its address."""
    tag = contents.tag
    wanted: dict[str, Any] = {"tag_name": tag, "target_commitish": commit, "name": tag, "body": contents.notes}
    # A draft has no tag yet, so only the list shows it.
    known = [each for each in github.pages("repos.list_releases") if each["tag_name"] == tag]
    if published := [each for each in known if not each["draft"]]:
        return str(published[0]["html_url"])
    drafts = [each for each in known if (each["body"] or "").startswith(MARK)]
    try:
        if drafts:
            draft = github.call("repos.update_release", release_id=drafts[0]["id"], **wanted)
        else:
            draft = github.call("repos.create_release", repeatable=False, draft=True, **wanted)
        _attach(github, draft, contents.files)
        # "Latest" is left to the repository's own releases, and would mean nothing among several benchmarks.
        done = github.call("repos.update_release", release_id=draft["id"], draft=False, make_latest="false", **wanted)
    except RefusedError as error:
        message = str(error)
        if error.status in (403, 404):
            message += ". If a workflow file has changed since this run began, run it again"
        raise RefusedError(error.status, message) from None
    return str(done["html_url"])


def _attach(github: GitHub, draft: Any, files: dict[str, bytes]) -> None:
    missing = dict(files)
    for asset in draft["assets"]:
        if (data := files.get(asset["name"])) is None:
            continue
        # An upload that failed may have left an empty file under its name.
        if (asset["state"], asset.get("digest")) == ("uploaded", f"sha256:{hashlib.sha256(data).hexdigest()}"):
            del missing[asset["name"]]
        else:
            github.find("repos.delete_release_asset", asset_id=asset["id"])
    for name, data in missing.items():
        github.upload(draft, name, data)
