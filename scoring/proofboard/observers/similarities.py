"""The observer behind a similarity's name."""

from proofboard.board.settings import BenchmarkSettings
from proofboard.observers.contract import Observer
from proofboard.observers.sufficiency import MeteorSufficiency


def similarity_of(name: str, settings: BenchmarkSettings) -> Observer:
    return MeteorSufficiency(name)
