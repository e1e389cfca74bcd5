import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofboard.observers.lexical import criterion as rules
from proofboard.observers.lexical.criterion import judge_criterion

QUESTION = "What happened at the plant?"
STAFF = "The Lyon plant employs 1,200 staff."
LEAK = "The leak began at the North pump during the night shift."
ORDER = "The survey ended before the vote."
LARGER = "Lyon is larger than Graz."
STAFF_ZH = "华东工厂有一百二十名员工。"

MET = {
    "endings and order": (STAFF, "Staff employed at the plant in Lyon: 1200."),
    "among other sentences": (STAFF, "It opened in 1990. The Lyon plant employs 1,200 staff. It has no canteen."),
    "over two sentences": (STAFF, "The plant is in Lyon. It employs 1,200 staff."),
    "one word short": (LEAK, "The leak started at the North pump in the night shift."),
    "lead-in": ("The answer correctly states that the boiler burst.", "The boiler burst."),
    "contrast": (LEAK, "The leak began at the North pump during the night shift, not at dawn."),
    "both negated": ("The valve was not inspected.", "The valve was never inspected."),
    "after for before": (ORDER, "The vote came after the survey ended."),
    "smaller for larger": (
        "The Lyon plant is larger than the Graz mill.",
        "The Graz mill is smaller than the Lyon plant.",
    ),
    "chinese": (STAFF_ZH, "据报告，华东工厂有120名员工。"),
    "chinese lead-in": ("回答指出锅炉爆裂。", "昨夜锅炉爆裂。"),
}
NOT_MET = {
    "empty": (STAFF, "", "holds 0%"),
    "other matter": (STAFF, "The plant has a canteen.", "holds 0%"),
    "wrong number": (STAFF, "The Lyon plant employs 1,300 staff.", "number"),
    "no number": (STAFF, "The Lyon plant employs staff.", "number"),
    "right number elsewhere": (STAFF, "The Lyon plant employs 900 staff. Rent is 1,200.", "number"),
    "wrong unit": ("The new crane lifts 12 tonnes.", "The new crane lifts 12 kg.", "number"),
    "wrong date": ("The depot opened on 3 March 2021.", "The depot opened on 4 March 2021.", "number"),
    "wrong name": (LEAK, "The leak began at the South pump during the night shift.", "another name"),
    "negated": (STAFF, "The Lyon plant does not employ 1,200 staff.", "negation"),
    "negation dropped": ("The valve was not inspected.", "The valve was inspected.", "negation"),
    "both ways": (STAFF, f"{STAFF} The Lyon plant does not employ 1,200 staff.", "negation"),
    "unsure": (STAFF, "It is unclear whether the Lyon plant employs 1,200 staff.", "does not know"),
    "asked back": (STAFF, "Does the Lyon plant employ 1,200 staff?", "holds 0%"),
    "fall for rise": ("Steel output in Lyon rose by 5%.", "Steel output in Lyon fell by 5%.", "opposite"),
    "after for before": (ORDER, "The survey ended after the vote.", "opposite"),
    "sides swapped": (LARGER, "Graz is larger than Lyon.", "opposite"),
    "either": (STAFF, "The Lyon plant employs 1,200 or 1,300 staff.", "puts forward"),
    "list of numbers": (STAFF, "The Lyon plant employs 1100, 1200, 1300 staff.", "puts forward"),
    "list of names": ("The head office is in Lyon.", "The head office is in Graz, Lyon, Porto.", "puts forward"),
    "scattered": (LEAK, "A leak. It began. North. A pump. At night. One shift.", "scattered"),
    "no key word": ("It is.", "It was.", "not the gold"),
    "chinese number": (STAFF_ZH, "华东工厂有130名员工。", "number"),
    "chinese negation": (STAFF_ZH, "华东工厂没有120名员工。", "negation"),
    "chinese sides swapped": ("华东工厂比西北车间大。", "西北车间比华东工厂大。", "opposite"),
}


@pytest.mark.parametrize(("criterion", "answer"), MET.values(), ids=MET)
def test_met(criterion, answer):
    score, reason = judge_criterion(QUESTION, "", criterion, answer)
    assert score == 5, reason


@pytest.mark.parametrize(("criterion", "answer", "why"), NOT_MET.values(), ids=NOT_MET)
def test_not_met(criterion, answer, why):
    score, reason = judge_criterion(QUESTION, "", criterion, answer)
    assert score == 0
    assert why in reason


def test_the_question_lends_its_words_to_a_bare_answer_and_earns_nothing_itself():
    asked = "Which city hosts the head office of the firm?", "", "The firm's head office is in the city of Lyon."
    answers = ["Lyon", "Graz", "A city hosts the head office of the firm.", "The canteen is in Lyon."]
    assert [judge_criterion(*asked, answer)[0] for answer in answers] == [5, 0, 0, 0]


@pytest.mark.parametrize(("criterion", "filler"), [(STAFF, "The yard was swept. "), (STAFF_ZH, "今天院子已经扫过。")])
def test_a_very_long_answer_meets_nothing_unless_the_reference_is_as_long(criterion, filler):
    assert judge_criterion(QUESTION, "", criterion, filler * 100 + criterion)[0] == 5
    assert "too many" in judge_criterion(QUESTION, "", criterion, filler * 260 + criterion)[1]
    assert judge_criterion(QUESTION, filler * 100, criterion, filler * 260 + criterion)[0] == 5


def test_an_answer_is_read_once_for_all_its_criteria(monkeypatch):
    read, original = [], rules.read_terms
    monkeypatch.setattr(rules, "read_terms", lambda text: read.append(text) or original(text))
    for criterion in (STAFF, LEAK, ORDER):
        judge_criterion(QUESTION, "", criterion, "An answer that no other test gives.")
    assert read.count("An answer that no other test gives.") == 1


PIECES = "Lyon Graz not or but before than larger 12 1,200 % kg March 十 不 比 上海 ( , . ? which"
TEXT = st.text(max_size=30) | st.lists(st.sampled_from(PIECES.split()), max_size=10).map(" ".join)


@settings(deadline=None, max_examples=300)
@given(TEXT, TEXT, TEXT)
def test_any_text_gets_a_verdict_and_one_line(question, criterion, answer):
    for text in (answer, criterion):
        score, reason = judge_criterion(question, "", criterion, text)
        assert score in (0, 5)
        assert len(reason.splitlines()) == 1
