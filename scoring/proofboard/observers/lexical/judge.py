"""The lexical rules as an observer."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from proofboard.board.documents import Document
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.pdf import Page
from proofboard.problems import ServiceError
from proofboard.queries import AnswerQuery, CriterionQuery, Observation, Query, RelevanceQuery
from proofboard.source_code import code_digest


class LexicalJudge(Observer):
    name = "lexical"
    summary = (
        "A program that compares normalised words and numbers. It is repeatable and suits short factual answers, but "
        "understands no paraphrase and sees no image."
    )
    identity = "lexical." + code_digest(["observers/lexical/*.py", "observers/pdf.py"])

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents

    def observe(self, queries: Iterable[Query]) -> Replies:
        # Here, as a command that finds every verdict stored need not compile the rules' patterns.
        from proofboard.observers.lexical.answer import judge_answer
        from proofboard.observers.lexical.criterion import judge_criterion
        from proofboard.observers.lexical.relevance import judge_relevance

        documents = {document.checksum: document for document in self._documents.values()}

        # Queries arrive page by page.
        @lru_cache(maxsize=1)
        def page(checksum: str, number: int) -> Page:
            return Page.read(documents[checksum].file(), number)

        for query in queries:
            try:
                if isinstance(query, RelevanceQuery):
                    region = page(query.document, query.page).region(query.box)
                    verdict = judge_relevance(query.question, query.statement, region)
                elif isinstance(query, CriterionQuery):
                    verdict = judge_criterion(query.question, query.gold, query.criterion, query.answer)
                else:
                    assert isinstance(query, AnswerQuery)
                    verdict = judge_answer(query.question, query.gold, query.answer)
            except ServiceError as error:
                yield query, error
            else:
                yield query, Observation(*verdict)
