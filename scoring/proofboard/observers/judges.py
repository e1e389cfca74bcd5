"""The judges that a benchmark's settings name."""

from proofboard.board.benchmark import Benchmark
from proofboard.board.services import ChatJudgeSettings
from proofboard.observers.chat import ChatObserver, read_prompts
from proofboard.observers.contract import Observer
from proofboard.observers.lexical.judge import LexicalJudge


def judges_of(benchmark: Benchmark) -> tuple[Observer, ...]:
    prompts = read_prompts(benchmark.folder)
    return tuple(
        ChatObserver(judge, prompts, benchmark.documents)
        if isinstance(judge, ChatJudgeSettings)
        else LexicalJudge(benchmark.documents)
        for judge in benchmark.settings.judges
    )
