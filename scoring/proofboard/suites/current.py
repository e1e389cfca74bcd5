"""Decides which publication a suite's version shows, and stores it as standings.json under results/.

A closed version shows what it published when it closed, with any erratum from errata.py. Any other is computed by
overall.py.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from proofboard.board.frozen import STANDINGS
from proofboard.board.layout import SUITE, Board
from proofboard.observers.runner import Runner
from proofboard.publication.current import PublishedVersion, publish, store_publication
from proofboard.publication.export.results import Results
from proofboard.publication.schema import Publication
from proofboard.suites.errata import erratum
from proofboard.suites.overall import suite_publication
from proofboard.suites.suite import Suite


@dataclass(frozen=True)
class PublishedSuite:
    """All that the page of a suite's version is made from."""

    suite: Suite
    publication: Publication

    def results(self, board: Board) -> Results:
        """What the exports are made from."""
        suite, path = self.suite, self.suite.folder.relative_to(board.root).as_posix()
        return Results(board, self.publication, path, suite.settings.export, SUITE, suite.status, suite.since)


def publish_members(board: Board, suite: Suite, runner: Runner) -> list[PublishedVersion]:
    return [publish(board, member, runner) for member in suite.members]


def publish_suite(board: Board, suite: Suite, members: Sequence[PublishedVersion], runner: Runner) -> PublishedSuite:
    """The publication to show, given those of the suite's members. It is stored if `runner` keeps its results."""
    if suite.status == "closed":
        publication = Publication.read(suite.folder / STANDINGS)
        publication = publication.model_copy(update={"erratum": erratum(board, suite, publication, members)})
    else:
        publication = suite_publication(board, suite, members)
        store_publication(board.results_of(suite.folder) / STANDINGS, publication, runner)
    withdrawn = {entry for member in members for entry in member.publication.withdrawn_since}
    withdrawn |= {entry.id for member in members for entry in member.publication.entries if entry.status == "withdrawn"}
    since = [entry.id for entry in publication.entries if entry.scored and entry.id in withdrawn]
    return PublishedSuite(suite, publication.model_copy(update={"withdrawn_since": since}))
