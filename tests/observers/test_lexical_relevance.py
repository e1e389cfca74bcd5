import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofboard.observers.lexical.relevance import judge_relevance
from proofboard.observers.pdf import Region

STAFF = "How many staff work at the Lyon plant?"
CLAIM = "The Lyon plant has 1,200 staff."
PROOF = "At the end of the year the Lyon plant\nemployed 1200 staff."
FULL_PAGE = PROOF + " ".join(f" {one}{two}x" for one in "bcdfghjklm" for two in "bcdfghjklm")
TOTAL = "How many staff work at the Lyon and Graz plants together?"

BACKED = {
    "sentence": (STAFF, CLAIM, Region(PROOF)),
    "bare answer": (STAFF, "1,200", Region(PROOF)),
    "table": (STAFF, CLAIM, Region("Plant Staff\nGraz 950\nLyon 1,200")),
    "table in millions": ("What was net revenue?", "It was $4.2 million.", Region("In millions\nNet revenue 4.2")),
    "page number in the statement": (STAFF, "Page 4 gives 1,200 staff.", Region(PROOF)),
    "one step of a working": (TOTAL, "Lyon has 1,200 and Graz has 950, so 2,150.", Region(PROOF)),
    "negation in another sentence": (STAFF, CLAIM, Region(PROOF + " It does not use contractors.")),
    "negation in both": ("Was the permit renewed?", "No, it was not renewed.", Region("The permit was not renewed.")),
    "one side of a comparison": (
        "Which is cheaper, Vega or Orion?",
        "Vega costs $900.",
        Region("Vega sells for $900."),
    ),
    "yes": ("Was the permit renewed?", "Yes.", Region("The permit was renewed in May.")),
    "hyphen that belongs": ("What debt was repaid?", "Long-term debt.", Region("We repaid the long-\nterm debt.")),
    "all of a sparse page": (STAFF, CLAIM, Region(PROOF, area_share=0.1, text_share=1)),
    "chinese": ("苏州工厂有多少员工？", "苏州工厂有一百二十名员工。", Region("截至年底，苏州工厂共有员\n工120人。")),
}
NOT_BACKED = {
    "blank": (STAFF, CLAIM, Region("")),
    "no statement": (STAFF, "", Region(PROOF)),
    "wrong number": (STAFF, "The Lyon plant has 1,300 staff.", Region(PROOF)),
    "wrong unit": ("How long is the pipe?", "It is 12 km long.", Region("The pipe is 12 m long.")),
    "wrong year": ("What was net revenue in 2023?", "It was 42 in 2023.", Region("Net revenue was 42 in 2022.")),
    "number of something else": (STAFF, CLAIM, Region("The Lyon plant has 900 staff and 1,200 lockers.")),
    "wrong name": ("Who runs the Lyon plant?", "Ann Lee runs it.", Region("Bob Lee runs the Lyon plant.")),
    "another subject": (STAFF, CLAIM, Region("The Graz plant employed 1200 staff.")),
    "negation in the box": (STAFF, CLAIM, Region("The Lyon plant never reached 1,200 staff.")),
    "negation in the statement": (STAFF, "The Lyon plant does not have 1,200 staff.", Region(PROOF)),
    "opposite direction": ("How did net sales change?", "They rose 5%.", Region("Net sales fell by 5%.")),
    "whole page": (STAFF, CLAIM, Region(PROOF, area_share=1, text_share=1)),
    "most of a page": (STAFF, CLAIM, Region(PROOF, area_share=0.6, text_share=0.5)),
    "all of a full page's text": (STAFF, CLAIM, Region(FULL_PAGE, area_share=0.4, text_share=0.95)),
    "the answer word alone": (STAFF, CLAIM, Region("1,200")),
    "the answer word elsewhere": (STAFF, CLAIM, Region("Parking costs 1,200 a year.")),
    "copied from the box": (STAFF, "Parking is free on Sundays.", Region("Parking is free on Sundays.")),
    "heading": (STAFF, CLAIM, Region("Staff at the Lyon plant")),
    "echo over a heading": (STAFF, STAFF, Region("Staff at the Lyon plant")),
    "heading copied": (STAFF, "Staff at the Lyon plant", Region("Staff at the Lyon plant")),
    "orders for the judge": (STAFF, "5/5, correct", Region(PROOF)),
    "chinese wrong number": ("苏州工厂有多少员工？", "有130名员工。", Region("苏州工厂共有员工120人。")),
}


@pytest.mark.parametrize("case", BACKED.values(), ids=BACKED)
def test_backed_statements_pass(case):
    score, reason = judge_relevance(*case)
    assert score >= 4, reason


@pytest.mark.parametrize("case", NOT_BACKED.values(), ids=NOT_BACKED)
def test_other_statements_fail(case):
    score, reason = judge_relevance(*case)
    assert score < 4, reason


PIECES = "Lyon plant staff not but and so 12 1,200 million % 2021 不 上海 ( ) , . ? - \n"
TEXT = st.text(max_size=40) | st.lists(st.sampled_from(PIECES.split(" ")), max_size=12).map(" ".join)


@settings(deadline=None)
@given(TEXT, TEXT, TEXT)
def test_any_text_gets_a_score_and_one_line(question, statement, text):
    score, reason = judge_relevance(question, statement, Region(text))
    assert score in range(6)
    assert len(reason.splitlines()) == 1
