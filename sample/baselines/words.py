"""Splits English and Chinese text into sentences, search terms and quantities."""

import calendar
import re
from functools import cache

_STOP = frozenset(
    re.findall(
        r"\w+",
        "a an and are as at be been both by did do does for from had has have her how if in into is it its of on or "
        "than that the their them there these this to was were what when where which who will with would",
    )
)
_MONTHS = {name: number for number, name in enumerate(calendar.month_name) if name}
_MONTH = "|".join(_MONTHS)
_SMALL = re.findall(r"\w+", "one two three four five six seven eight nine ten eleven twelve")
_CHINESE_MONTHS = re.findall(r"\w+", "一 二 三 四 五 六 七 八 九 十 十一 十二")
_NUMBER = re.compile(r"(?<![A-Za-z\d])\d+(?:[.,]\d+)*")


def sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<=[.?]) (?=[A-Z])|(?<=。)", text) if part]


@cache
def terms(text: str) -> tuple[str, ...]:
    """Crudely stemmed words and numbers; for Chinese, pairs of neighbouring characters."""
    found: list[str] = []
    for run in re.findall(r"\d+(?:[.,]\d+)*|[a-z][a-z\d]*|[一-鿿]+", text.lower()):
        if not run.isascii():
            found += [run[n : n + 2] for n in range(max(1, len(run) - 1))]
        elif run not in _STOP:
            found.append(re.sub(r"(?<=[a-z]{3})(?:ing|ed|es|(?<!s)s|e)$", "", run))
    return tuple(found)


def numbers(text: str) -> list[float]:
    """Numbers in figures, then small ones in words."""
    figures = [float(number.replace(",", "")) for number in _NUMBER.findall(text) if number.count(".") < 2]
    return figures + [_SMALL.index(word) + 1 for word in re.findall(r"[a-z]+", text) if word in _SMALL]


def date(text: str) -> tuple[float, ...] | None:
    """The first date as (year, month, day), with 0 for a part that is not given."""
    if match := re.search(rf"(?:(\d{{1,2}}) )?({_MONTH})(?: (\d{{4}}))?", text):
        return int(match[3] or 0), _MONTHS[match[2]], int(match[1] or 0)
    if match := re.search(r"(\d{1,2}|十[一二]?|[一二三四五六七八九])月(?:(\d{1,2})日)?", text):
        month = int(match[1]) if match[1].isascii() else _CHINESE_MONTHS.index(match[1]) + 1
        return 0, month, int(match[2] or 0)
    if match := re.search(r"(?<![\d,.])(?:1[5-9]|20)\d\d(?!\d)", text):
        return int(match[0]), 0, 0
    return None
