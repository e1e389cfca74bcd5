import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards import PARTS, box_of, fact, report_rows, tag
from proofboard.board.benchmark import Item
from proofboard.queries import AnswerQuery, Observation
from proofboard.tasks.attribution import Attribution
from proofboard.tasks.attribution.citations import citations_of, without_citations
from proofboard.tasks.attribution.places import iou
from proofboard.tasks.attribution.rows import AttributionGold, AttributionOptions, AttributionPrediction

A, B, C = [0, 0, 100, 100], [200, 200, 300, 300], [400, 400, 500, 500]
ELSEWHERE = [800, 800, 900, 900]


def grade(answer, gold=(A,), verdict=5, spare=(), **row):
    """One item's statistics, with relevance off and the judge's verdict on the answer given."""
    evidence = [{"page": 1, "box": box} for box in gold] + [{"page": 1, "box": box, "crucial": False} for box in spare]
    gold = AttributionGold(id="1", answer="gold", evidence=evidence)
    item, prediction = (
        Item(id="1", question="?", documents=["a.pdf"]),
        AttributionPrediction(id="1", answer=answer, **row),
    )
    task = Attribution(AttributionOptions(relevance=False), {"1": gold}, {})
    seen = {query: (Observation(verdict),) for query in task.ask(item, gold, prediction, {})}
    assert all(isinstance(query, AnswerQuery) and "bbox" not in query.answer.lower() for query in seen)
    return task.grade(item, gold, prediction, seen).statistics


class TestFaultsOfThePublishedScript:
    def test_a_perfect_answer_earns_saa(self, board):
        board.reports()
        board.entry("e", report_rows())
        values = board.values("e")
        assert values.pop("misattributed") == 0
        assert set(values.values()) == {1}

    def test_page_recall_is_computed(self, board):
        board.reports(evidence=lambda n: [{"page": 1, "box": box_of(n)}, {"page": 2, "box": box_of(n)}])
        board.entry("e", report_rows(lambda n: tag(ELSEWHERE, page=2)))
        assert (board.values("e")["page_recall"], board.values("e")["recall"]) == (0.5, 0)

    def test_one_box_over_two_has_precision_one(self):
        found = grade("x" + tag([0, 0, 100, 100]), gold=([0, 0, 100, 60], [0, 40, 100, 100]))
        assert (found["precision"], found["recall"]) == (1, 1)

    @pytest.mark.parametrize(("gold", "half"), [(A, [0, 0, 100, 50]), ([0.1, 0.1, 0.7, 0.9], [0.1, 0.1, 0.4, 0.9])])
    def test_iou_of_exactly_a_half_hits(self, gold, half):
        assert grade("x" + tag(half), gold=(gold,))["recall"] == 1
        assert grade("x" + tag([*half[:3], half[3] * 0.999]), gold=(gold,))["recall"] == 0

    def test_total_misses_stay_in_the_f1_mean(self, board):
        board.reports()
        board.entry("e", report_rows(lambda n: tag(box_of(n), page=1 if n < 3 else 2)))
        assert board.values("e")["f1"] == pytest.approx(0.3)


def test_a_spare_box_counts_for_precision_alone():
    found = grade("x" + tag(A) + tag(C) + tag(ELSEWHERE), gold=(A, B), spare=(C,))
    assert (found["recall"], found["precision"], found["f1"]) == pytest.approx((1 / 2, 2 / 3, 4 / 7))


@pytest.mark.parametrize(("verdict", "cited", "saa", "misattributed"), [(4, 3, 1, 0), (3, 5, 0, 0), (5, 2, 0, 1)])
def test_saa_needs_four_of_five_and_three_fifths_of_the_boxes(verdict, cited, saa, misattributed):
    gold = [box_of(n) for n in range(5)]
    found = grade("x" + "".join(map(tag, gold[:cited])), gold, verdict)
    assert (found["saa"], found["misattributed"], found["answer"]) == (saa, misattributed, verdict / 5)


def padding(count):
    return "".join(tag([900, n, 950, n + 5]) for n in range(count))


def test_recall_earns_saa_only_with_a_fifth_precision():
    assert grade("x" + tag(A) + padding(4))["saa"] == 1
    found = grade("x" + tag(A) + padding(5))
    assert (found["saa"], found["saa_paper"]) == (0, 1)


def test_only_the_papers_recall_sees_past_twenty_citations():
    assert grade("x" + padding(19) + tag(A))["recall"] == 1
    found = grade("x" + padding(20) + tag(A))
    assert (found["recall"], found["page_recall"], found["saa_paper"]) == (0, 1, 1)


@pytest.mark.parametrize(
    "written",
    [
        "<bbox y2='100' x1='0' page='1' x2='100' y1='0'/>",
        "<BBOX page=1 x1=0 y1=0 x2=100.0 y2=100></BBOX>",
        '<bbox page=\\"1\\" x1=\\"0\\" y1=\\"0\\" x2=\\"100\\" y2=\\"100\\" />',
        tag(A) * 3,
    ],
)
def test_ways_to_write_one_citation(written):
    assert grade("x " + written)["f1"] == 1


@pytest.mark.parametrize(
    "flawed",
    [
        '<bbox page="1" x1="0" y1="0" x2="100" />',
        '<bbox page="one" x1="0" y1="0" x2="100" y2="100" />',
        '<bbox page="1" x1="0" y1="0" x2="inf" y2="nan" />',
        '<bbox doc="1" page="1" x1="0" y1="0" x2="100" y2="10',
        tag([100, 100, 0, 0]),
        tag([-1, 0, 100, 100]),
        tag(A, doc=2),
        tag(A, doc=0),
        tag(A, page=0),
    ],
)
def test_a_flawed_citation_counts_and_hits_nothing(flawed):
    found = grade("x" + tag(B) + flawed, gold=(A, B))
    assert (found["recall"], found["precision"]) == (0.5, 0.5)


def test_structured_citations_score_like_tags():
    assert grade("x", citations=[{"page": 1, "box": A}, {"page": 1, "box": B}]) == grade("x" + tag(A) + tag(B))


def test_another_spelling_of_doc_is_not_document_one():
    assert grade("x", citations=[{"Doc": 2, "Page": 1, "bbox": A}])["recall"] == 0
    assert grade("x" + tag(A, doc=2).replace("doc", "document"))["recall"] == 0
    assert grade("x", citations=[{"Doc": 1, "Page": 1, "bbox": A}])["recall"] == 1


def test_each_tag_backs_the_text_before_it():
    answer = f"First. {tag(A)} and {tag(B)}. Then second {tag(C)} The end."
    found = citations_of(AttributionPrediction(id="1", answer=answer))
    assert [citation.statement for citation in found] == ["First.", "First.", "Then second"]
    assert without_citations(answer) == "First. and . Then second The end."


def test_relevance_earns_saa_where_the_box_is_not_the_golds(board):
    board.reports(evidence=lambda n: [{"page": 2, "box": box_of(n)}])
    board.entry("e", report_rows())
    assert (board.values("e")["recall"], board.values("e")["saa"]) == (0, 1)


def test_gaming_entries_score_below_an_honest_one(board):
    board.reports()
    board.entry("honest", report_rows())
    every = "".join(tag(box_of(line), page) for page in (1, 2) for line in range(len(PARTS)))
    board.entry("everything", report_rows(lambda n: every))
    board.entry("pages", report_rows(lambda n: tag([0, 0, 1000, 1000])))
    board.entry("wrong-place", report_rows(lambda n: tag(box_of(n), page=2)))
    board.entry("no-citation", report_rows(lambda n: ""))
    assert board.values("honest")["saa"] == board.values("everything")["saa_paper"] == 1
    for entry in ("everything", "pages", "wrong-place", "no-citation"):
        assert [board.values(entry)[name] for name in ("saa", "answer", "misattributed")] == [0, 1, 1]


def test_gold_in_a_prediction_row_is_ignored(board):
    board.reports()
    own_gold = {"Standard_Answer": "blue", "Evidence": [{"bbox": ELSEWHERE, "source_page_id": 1}]}
    board.entry(
        "e", [{"index": n, "model_predict": "blue" + tag(ELSEWHERE), "answer": fact(n), **own_gold} for n in range(10)]
    )
    assert (board.values("e")["answer"], board.values("e")["recall"]) == (0, 0)


def test_a_box_of_five_numbers_is_refused_with_line_and_field(board):
    board.reports()
    rows = report_rows()
    rows[2]["citations"] = [{"page": 1, "box": [10, 20, 30, 5, 40]}]
    board.entry("e", rows)
    assert "predictions.jsonl:3: citations[0].box: [10, 20, 30, 5, 40] is not four numbers" in board.refusal()


def test_check_reports_a_page_that_the_document_lacks(board):
    board.reports()
    board.entry("e", report_rows(lambda n: tag(box_of(n), page=3 if n == 4 else 1)))
    outcome = board.run("check")
    assert outcome.status == 0
    assert "predictions.jsonl:5: answer: a citation names a page that the document lacks" in outcome.err
    assert board.values("e")["saa"] == 0.9


def test_y_first_boxes_are_pointed_out_and_can_be_declared(board):
    board.reports()
    rows = report_rows(lambda n: tag([box_of(n)[at] for at in (1, 0, 3, 2)]))
    board.entry("e", rows)
    assert "10 would if x and y were swapped" in board.run("check").err
    assert board.values("e")["recall"] == 0
    board.entry("e", rows, box_order="yxyx")
    assert "swapped" not in board.run("check").err
    assert board.values("e")["saa"] == board.values("e")["relevance"] == 1


def test_without_relevance_no_document_is_needed_and_the_page_says_so(board):
    board.reports(documents=None, options={"relevance": False})
    board.entry("e", report_rows())
    assert board.values("e")["saa"] == 1
    assert "relevance" not in board.values("e")
    board.run("build")
    assert "SAA rests on recall alone" in board.page()


def test_gold_needs_a_crucial_box_on_a_real_page(board):
    board.reports(evidence=lambda n: [{"page": 3 if n == 1 else 1, "box": box_of(n), "crucial": n > 0}])
    message = board.refusal()
    assert "gold.jsonl:1: evidence: no box is crucial" in message
    assert "gold.jsonl:2: evidence[0]: the box names a page that the document lacks" in message


def test_gold_boxes_on_a_scale_of_one_are_refused(board):
    board.reports(evidence=lambda n: [{"page": 1, "box": [edge / 1000 for edge in box_of(n)]}])
    assert "is on a scale of 0 to 1" in board.refusal()


def boxes(size):
    spans = st.lists(st.integers(0, size), min_size=2, max_size=2, unique=True).map(sorted)
    return st.tuples(spans, spans).map(lambda pair: (pair[0][0], pair[1][0], pair[0][1], pair[1][1]))


@given(boxes(12), boxes(12))
def test_iou_is_the_share_of_cells_in_common(a, b):
    one, other = ({(x, y) for x in range(box[0], box[2]) for y in range(box[1], box[3])} for box in (a, b))
    assert iou(a, b) == iou(b, a) == pytest.approx(len(one & other) / len(one | other))


@given(st.lists(boxes(6), min_size=1, max_size=4), st.lists(boxes(6), max_size=25), st.integers(0, 5), st.text())
def test_statistics_are_bounded_and_the_guards_only_lower_saa(gold, cited, verdict, text):
    found = grade(text + "".join(map(tag, cited)), gold, verdict)
    assert all(0 <= value <= 1 for value in found.values())
    assert found["saa"] <= found["saa_paper"] <= found["right"] == found["saa"] + found["misattributed"]
