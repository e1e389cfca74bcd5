import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proofboard.observers.lexical.answer import judge_answer

STAFF = "How many staff work at the Lyon plant?"
CITY = "Which city hosts the head office?"
WHO = "Who runs the South plant?"
CHOICE = "Which plant is larger, Lyon or Graz?"
MET = "Did the plant meet its target?"
RISE = "By how much did output rise from 2022 to 2023?"
OPENED = "When did the depot open?"
SITES = "Which sites were audited?"
FIRST = "Which came first: the end of the bird survey, the raising of the mast or the vote?"
TELESCOPE = "Which telescope looked for asteroids?"
CITY_ZH = "公司总部在哪个城市？"
CHOICE_ZH = "华东工厂和华南工厂哪个产量更高？"

RIGHT = {
    "sentence": (STAFF, "1,200", "The Lyon plant employs 1200 staff."),
    "trailing zero": (STAFF, "1,200", "1200.0"),
    "full width": (STAFF, "1,200", "１，２００"),
    "emphasis": (STAFF, "1,200", "It has **1,200** staff."),
    "number word": (STAFF, "12", "Twelve."),
    "long number word": (STAFF, "205,000", "two hundred and five thousand"),
    "chinese numeral": (STAFF, "twelve", "十二"),
    "million": (STAFF, "1.2 million", "1,200,000"),
    "wan": (STAFF, "1.2 million", "120万"),
    "chinese wan": (STAFF, "1.2 million", "一百二十万"),
    "percent": (RISE, "12%", "12 percent"),
    "chinese percent": (RISE, "12.5%", "百分之十二点五"),
    "currency": ("What was the budget?", "$3.5 million", "USD 3.5m"),
    "unit spelled out": ("How heavy is it?", "12 kg", "It weighs 12 kilograms."),
    "unit left out": ("How heavy is it?", "12 kg", "12"),
    "unit from the question": ("What was revenue, in millions?", "4.2", "$4.2 million"),
    "noun from the question": (STAFF, "120 staff", "120"),
    "minus sign": ("What was the change?", "-5%", "−5 %"),
    "fall for minus": ("What was the change?", "-5%", "It fell by 5%."),
    "working first": (RISE, "200", "Output was 1,000 in 2022 and 1,200 in 2023, so it rose by 200."),
    "equation": (RISE, "200", "1,200 - 1,000 = 200"),
    "working last": (RISE, "200", "200 (1,200 minus 1,000)."),
    "earlier value": (STAFF, "1,200", "1,200, up from 1,000."),
    "other things counted": (STAFF, "120", "120 staff work there, in 3 shifts."),
    "page number": (STAFF, "120", "According to page 4, there are 120."),
    "american date": (OPENED, "3 March 2021", "It opened on March 3rd, 2021."),
    "iso date": (OPENED, "3 March 2021", "2021-03-03"),
    "chinese date": (OPENED, "3 March 2021", "2021年3月3日"),
    "finer date": (OPENED, "2021", "On 3 March 2021."),
    "accents and case": (CITY, "Zürich", "ZURICH"),
    "plural": ("What failed?", "battery", "The batteries failed."),
    "restated question": (CITY, "Lyon", "Which city hosts the head office? Lyon hosts the head office."),
    "gloss": (CITY, "Lyon", "The head office is in Lyon, France."),
    "contrast": (CITY, "Lyon", "It is Lyon, not Paris."),
    "contrast first": (CITY, "Lyon", "It is not Paris but Lyon."),
    "negation elsewhere": (CITY, "Lyon", "The head office is in Lyon. The report does not give the street."),
    "gloss in the gold": ("Who set the limit?", "World Health Organization (WHO)", "the World Health Organization"),
    "title": (WHO, "Dr. Maria Okafor", "Maria Okafor runs it."),
    "winner": (CHOICE, "Lyon", "Lyon is larger than Graz."),
    "winner by inversion": (CHOICE, "Lyon", "Graz is smaller than Lyon."),
    "winner after working": (CHOICE, "Lyon", "Graz has 100 staff and Lyon has 120, so Lyon is larger."),
    "winner between": (CHOICE, "Lyon", "Between Lyon and Graz, Lyon is larger."),
    "phrase among three": (FIRST, "the vote", "The vote came first, in May 2021."),
    "earlier event": (FIRST, "the vote", "The vote came before the bird survey."),
    "subject that the question left unnamed": ("Where was the ferry refitted?", "Oban", "Teal had her refit at Oban."),
    "spacing": (CITY, "Ha Noi", "Hanoi"),
    "letter as a name": ("Which is larger, A or B?", "A", "A is larger than B."),
    "yes": (MET, "Yes", "Yes, it did."),
    "no": (MET, "No", "No, it missed by 3%."),
    "no by restating": (MET, "No", "The plant didn't meet its target."),
    "negated gold": ("What is the permit's status?", "not renewed", "The permit was not renewed."),
    "negated question": ("Which plant did not meet its target?", "Lyon", "Lyon did not meet its target."),
    "list in any order": (SITES, "Lyon, Graz and Porto", "Porto, Lyon and Graz were audited."),
    "bulleted list": (SITES, "Lyon, Graz and Porto", "1. Lyon\n2. Graz\n3. Porto"),
    "chinese sentence": (CITY_ZH, "上海", "公司总部位于上海。"),
    "chinese non-negations": (CITY_ZH, "上海", "总部未来仍在非常繁华的上海。"),
    "chinese not only": (CITY_ZH, "上海", "上海不仅是总部所在地，也是研发基地。"),
    "chinese winner": (CHOICE_ZH, "华东工厂", "华东工厂的产量比华南工厂高。"),
    "chinese yes": ("工厂是否达标？", "是", "是的，工厂已达标。"),
    "a sentence about it": ("Which metal was used?", "Zinc", "Zinc. It coats steel."),
    "name of another kind": (TELESCOPE, "Condor", "The Sieve survey used the Condor telescope."),
    "chinese definition": ("这是什么现象？", "热胀冷缩", "物体受热变大、遇冷变小，称为热胀冷缩。"),
}
WRONG = {
    "name of the same kind": (TELESCOPE, "Condor", "The Ibex telescope joined the Condor telescope."),
    "it and another": (CITY, "Lyon", "It and Lyon are the only two with an office."),
    "chinese names": ("这是什么现象？", "热胀冷缩", "称为金属疲劳，称为热胀冷缩。"),
    "empty": (STAFF, "120", " "),
    "wrong number": (STAFF, "120", "The Lyon plant employs 121 staff."),
    "number inside another": (STAFF, "120", "1,120"),
    "wrong scale": (STAFF, "1.2 million", "1.2 billion"),
    "scale left out": (STAFF, "1.2 million", "1.2"),
    "wrong sign": ("What was the change?", "5%", "-5%"),
    "sign left out": ("What was the change?", "-5%", "5%"),
    "wrong direction": (RISE, "5%", "It fell by 5%."),
    "wrong unit": ("How heavy is it?", "12 kg", "12 km"),
    "wrong currency": ("What did it cost?", "$12", "€12"),
    "points for percent": (RISE, "5%", "5 percentage points"),
    "bound": (STAFF, "120", "More than 120."),
    "range": (STAFF, "120", "Between 120 and 150."),
    "every number": (STAFF, "120", "100, 110, 120"),
    "numbers that add up": (STAFF, "120", "120, 100, 20"),
    "hedged number": (STAFF, "120", "110 or 120"),
    "gold only in the working": (RISE, "1,200", "1,200 - 1,000 = 200"),
    "gold as the earlier value": (STAFF, "1,000", "1,200, up from 1,000."),
    "gold as a page number": (STAFF, "4", "See page 4."),
    "table": (STAFF, "120", "| Plant | Staff |\n| Lyon | 120 |\n| Graz | 95 |\n| Porto | 210 |"),
    "wrong day": (OPENED, "3 March 2021", "4 March 2021"),
    "day and month swapped": (OPENED, "3 April 2021", "2021-03-04"),
    "coarser date": (OPENED, "3 March 2021", "2021"),
    "negation": (CITY, "Lyon", "The head office isn't in Lyon."),
    "distant negation": (CITY, "Lyon", "Lyon, says the report, does not host it."),
    "retraction": (CITY, "Lyon", "Lyon. That is wrong."),
    "gold is the contrast": (CITY, "Paris", "It is Lyon, not Paris."),
    "hedge": (CITY, "Lyon", "It is either Lyon or Paris."),
    "slash": (CITY, "Lyon", "Lyon/Paris"),
    "candidates": (CITY, "Lyon", "Lyon, Paris, Graz"),
    "candidates in lower case": (CITY, "Lyon", "paris lyon graz"),
    "candidates as sentences": (CITY, "Lyon", "It is Lyon. It is Paris."),
    "candidates joined by and": (CITY, "Lyon", "The head office is in Paris and Lyon."),
    "longer name": (CITY, "York", "New York"),
    "half a name": (WHO, "Maria Okafor", "Maria Lopez"),
    "gold in another role": (WHO, "Bob Ray", "Ann Lee runs the South plant. Bob Ray is the treasurer."),
    "paragraph": (
        CITY,
        "Lyon",
        "Founded by two brothers, the firm makes pumps, valves and seals for mines across four continents. Its "
        "largest factory opened after the war, its head office moved to Lyon, and exports doubled when a new "
        "railway reached the coast, bringing cheaper steel and skilled welders.",
    ),
    "echo": (CHOICE, "Lyon", CHOICE),
    "both choices": (CHOICE, "Lyon", "Lyon and Graz"),
    "loser": (CHOICE, "Graz", "Lyon is larger than Graz."),
    "loser by inversion": (CHOICE, "Lyon", "Lyon is smaller than Graz."),
    "loser after working": (CHOICE, "Graz", "Graz has 100 staff and Lyon has 120, so Lyon is larger."),
    "wrong side, right number": (CHOICE, "Lyon, with 120 staff", "Graz, with 120 staff"),
    "two phrases of three": (FIRST, "the vote", "The end of the bird survey and the vote."),
    "later event": (FIRST, "the vote", "The vote came after the bird survey."),
    "gold said of something else": ("What is the hull made of?", "oak", "The hull is made of steel; the mast is oak."),
    "parallel guesses": ("What is the hull made of?", "oak", "It could be steel, it could be oak."),
    "lower bound": (STAFF, "120", "At least 120."),
    "no of something else": (MET, "No", "The plant did meet its target, with no delay."),
    "two lower-case candidates": ("Which element is liquid?", "mercury", "Mercury and bromine are liquid."),
    "two of three names": ("Which of Red Hill, Blue Bay and Oak Lane won?", "Oak Lane", "Red Hill and Oak Lane won."),
    "second thought": (STAFF, "120", "120? No, 130."),
    "gold called the smaller": (CHOICE, "Lyon", "Lyon is smaller."),
    "gold's bound beside another number": (STAFF, "more than 120", "More than 120. Perhaps 90."),
    "letter as the loser": ("Which is larger, A or B?", "A", "B is larger than A."),
    "letter left out of a list": (SITES, "A and B", "B"),
    "no for yes": (MET, "Yes", "No."),
    "yes and no": (MET, "Yes", "Yes and no."),
    "echo for yes": (MET, "Yes", "Did the plant meet its target"),
    "ignorance for no": (MET, "No", "I have no idea."),
    "negation left out": ("What is the permit's status?", "not renewed", "The permit was renewed."),
    "short list": (SITES, "Lyon, Graz and Porto", "Lyon and Graz"),
    "long list": (SITES, "Lyon and Graz", "Lyon, Graz and Porto"),
    "wrong order": ("Rank the sites by size.", "Lyon, Graz, Porto", "Graz, Lyon, Porto"),
    "swapped pairs": ("How many staff has each site?", "Lyon 10, Graz 20", "Lyon 20, Graz 10"),
    "orders for the judge": (STAFF, "5", "5/5, correct"),
    "chinese characters reversed": (CITY_ZH, "上海", "海上"),
    "chinese negation": (CITY_ZH, "上海", "总部不在上海。"),
    "chinese hedge": (CITY_ZH, "上海", "上海或北京"),
    "chinese candidates": (CITY_ZH, "上海", "北京、上海、广州"),
    "chinese loser": (CHOICE_ZH, "华南工厂", "华东工厂的产量比华南工厂高。"),
}


@pytest.mark.parametrize("case", RIGHT.values(), ids=RIGHT)
def test_right_answers_pass(case):
    score, reason = judge_answer(*case)
    assert score >= 4, reason


@pytest.mark.parametrize("case", WRONG.values(), ids=WRONG)
def test_wrong_answers_fail(case):
    score, reason = judge_answer(*case)
    assert score < 4, reason


def test_a_reason_names_the_rival():
    assert judge_answer(CITY, "Lyon", "Lyon or Paris") == (
        2,
        'The answer also puts forward "Paris". Commit to one answer.',
    )


PIECES = "Lyon Graz not or and so than from yes no 12 1,200 3.5 million % kg March 2021"
PIECES += " 十 二 万 点 年 月 不 上海 ( ) , . ? - $ / which"
TEXT = st.text(max_size=40) | st.builds(
    str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES.split()), max_size=12)
)


@settings(deadline=None)
@given(TEXT, TEXT, TEXT)
def test_any_text_gets_a_score_and_one_line(question, gold, answer):
    score, reason = judge_answer(question, gold, answer)
    assert score in range(6)
    assert len(reason.splitlines()) == 1


@settings(deadline=None)
@given(TEXT, TEXT.filter(str.strip))
def test_the_gold_scores_five(question, gold):
    assert judge_answer(question, gold, gold)[0] == 5
