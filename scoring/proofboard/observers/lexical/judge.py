"""The lexical judge as an observer: it hands each query to the rules for its kind."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from proofboard.board.documents.document import Document
from proofboard.board.documents.page_images import has_ink
from proofboard.observers.contract import Observer, Replies
from proofboard.observers.pdf import Page
from proofboard.problems import ServiceError
from proofboard.queries import AnswerQuery, CriterionQuery, Observation, Query, RelevanceQuery
from proofboard.source_code import code_digest
from proofboard.tasks.markup import plain, without_footnotes


class LexicalJudge(Observer):
    name = "lexical"
    summary = (
        "A program that compares normalised words and numbers. It is repeatable and suits previews, but "
        "understands no paraphrase and sees no image."
    )
    identity = "lexical." + code_digest(
        ["observers/lexical/*.py", "observers/pdf.py", "tasks/markup.py", "board/documents/page_images.py"]
    )

    def __init__(self, documents: Mapping[str, Document]) -> None:
        self._documents = documents

    def observe(self, queries: Iterable[Query]) -> Replies:
        # Here, as a command that finds every verdict stored need not compile the rules' patterns.
        from proofboard.observers.lexical.answer import judge_answer
        from proofboard.observers.lexical.criterion import judge_criterion
        from proofboard.observers.lexical.relevance import judge_relevance, not_found

        documents = {document.checksum: document for document in self._documents.values()}

        # Queries arrive page by page.
        @lru_cache(maxsize=1)
        def page(checksum: str, number: int) -> Page:
            read = Page.read(path := documents[checksum].file(), number)
            if not read.words and has_ink(path, number):
                raise ServiceError("a cited page has no text layer, a defect of the benchmark that `check` names")
            return read

        def reply(query: Query) -> Observation:
            if isinstance(query, RelevanceQuery):
                region = page(query.document, query.page).region(query.box)
                verdict = judge_relevance(query.question, without_footnotes(query.statement, ""), region)
                return Observation(*verdict, (not_found(query.statement, region),))
            if isinstance(query, CriterionQuery):
                criterion = plain(query.criterion)
                verdict = judge_criterion(
                    query.question, query.gold, criterion, without_footnotes(query.answer, criterion)
                )
                return Observation(*verdict, ("",))
            assert isinstance(query, AnswerQuery)
            return Observation(
                *judge_answer(query.question, plain(query.gold), without_footnotes(query.answer, query.gold))
            )

        for query in queries:
            try:
                yield query, reply(query)
            except ServiceError as error:
                yield query, error
