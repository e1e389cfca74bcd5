"""The judges that a benchmark's settings name."""

from collections.abc import Mapping, Sequence

from proofboard.board.benchmark import Benchmark
from proofboard.board.documents import Document
from proofboard.observers import lexical
from proofboard.observers.contract import Observer, Replies
from proofboard.queries import AnswerQuery, Observation, Query, RelevanceQuery


class LexicalJudge:
    name = "lexical"
    summary = (
        "A program that compares normalised words and numbers, and reads the PDF's text under a cited box. It is "
        "repeatable and suits short factual answers. It does not understand a paraphrase, and cannot see images."
    )
    identity = f"lexical.{lexical.REVISION}"
    free = True

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents

    def observe(self, queries: Sequence[Query]) -> Replies:
        from proofboard.observers.pdf import read_region

        for query in queries:
            if isinstance(query, AnswerQuery):
                yield query, Observation(*lexical.judge_answer(query.question, query.gold, query.answer))
        paths = {document.checksum: document.path for document in self._documents.values()}
        # Page by page, so that each is read once.
        for query in sorted((q for q in queries if isinstance(q, RelevanceQuery)), key=lambda q: (q.document, q.page)):
            region = read_region(paths[query.document], query.page, query.box)
            yield query, Observation(*lexical.judge_relevance(query.question, query.statement, region))


def judges_of(benchmark: Benchmark) -> tuple[Observer, ...]:
    return tuple(LexicalJudge(benchmark.documents) for _ in dict.fromkeys(benchmark.settings.judges))
