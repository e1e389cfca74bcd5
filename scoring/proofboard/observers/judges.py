"""The judges that a benchmark's settings name."""

from proofboard.board.benchmark import Benchmark
from proofboard.observers.contract import Observer
from proofboard.observers.lexical.judge import LexicalJudge


def judges_of(benchmark: Benchmark) -> tuple[Observer, ...]:
    return tuple(LexicalJudge(benchmark.documents) for _ in benchmark.settings.judges)
