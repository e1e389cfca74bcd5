"""The judges that a benchmark's settings name."""

from collections.abc import Mapping, Sequence

from proofboard.board.benchmark import Benchmark
from proofboard.board.documents import Document
from proofboard.observers import lexical
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.pdf import Page
from proofboard.queries import AnswerQuery, Observation, Query, RelevanceQuery
from proofboard.source_code import code_digest


class LexicalJudge:
    name = "lexical"
    summary = (
        "A program that compares normalised words and numbers, and reads the PDF's text under a cited box. It is "
        "repeatable and suits short factual answers. It does not understand a paraphrase, and cannot see images."
    )
    identity = "lexical." + code_digest(["observers/lexical/*.py", "observers/pdf.py"])
    free = True

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents

    def observe(self, queries: Sequence[Query]) -> Replies:
        by_page: dict[tuple[str, int], list[RelevanceQuery]] = {}
        for query in queries:
            if isinstance(query, AnswerQuery):
                yield query, Observation(*lexical.judge_answer(query.question, query.gold, query.answer))
            elif isinstance(query, RelevanceQuery):
                by_page.setdefault((query.document, query.page), []).append(query)
        paths = {document.checksum: document.path for document in self._documents.values()}
        for (document, number), cited in by_page.items():
            page = Page.read(paths[document], number)
            for query in cited:
                region = page.region(query.box)
                yield query, Observation(*lexical.judge_relevance(query.question, query.statement, region))


def judges_of(benchmark: Benchmark) -> tuple[Observer, ...]:
    return tuple(LexicalJudge(benchmark.documents) for _ in dict.fromkeys(benchmark.settings.judges))
