"""Numbers, units and dates, read from lower-case text so that each has one spelling."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple


def spellings(table: str) -> dict[str, str]:
    """Map each spelling to the first of its group. Groups end at a comma, and `_` stands for a space."""
    return {name.replace("_", " "): group.split()[0] for group in table.split(",") for name in group.split()}


def any_of(names: Iterable[str]) -> str:
    """A pattern for the longest name that fits, never the start of a longer Latin word."""
    ordered = sorted(names, key=lambda name: (-len(name), name))
    return "(?:" + "|".join(re.escape(name) + "(?![a-z])" * ("a" <= name[-1] <= "z") for name in ordered) + ")"


_CURRENCIES = spellings(
    "$ us$ usd dollar dollars us_dollars 美元, € eur euro euros 欧元, £ gbp 英镑, ¥ cny rmb yuan 元 人民币, ₹, ₩, ₽, ¢"
)
UNITS = _CURRENCIES | spellings("""
    % percent per_cent pct percentage, pp percentage_point percentage_points 个百分点, bp bps basis_points,
    km kilometre kilometres kilometer kilometers 公里 千米, m metre metres meter meters 米, mile miles 英里,
    ft foot feet,
    cm centimetre centimetres centimeter centimeters 厘米, mm millimetre millimetres millimeter millimeters 毫米,
    m2 m_2 square_metres square_meters 平方米, km2 km_2 square_kilometres square_kilometers 平方公里,
    m3 m_3 cubic_metres cubic_meters 立方米, ha hectare hectares 公顷, acre acres, 亩, km/h kph, mph, knot knots,
    kg kilogram kilograms kilos 公斤 千克, g gram grams 克, mg milligram milligrams 毫克, t ton tons tonne tonnes 吨,
    lb lbs, l litre litres liter liters 升, ml millilitres milliliters 毫升, kb, mb megabytes, gb gigabytes,
    tb terabytes,
    kw kilowatt kilowatts 千瓦, mw megawatt megawatts 兆瓦, gw gigawatt gigawatts 吉瓦, °c celsius 摄氏度,
    °f fahrenheit,
    kwh kilowatt_hours kilowatt-hours 千瓦时, mwh megawatt_hours megawatt-hours 兆瓦时,
    gwh gigawatt_hours gigawatt-hours 吉瓦时,
    second seconds sec 秒, minute minutes min 分钟, hour hours h hr hrs 小时 个小时, day days 天, week weeks 周,
    month months 个月, year years 年 岁, am, pm""")
SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12, "k": 3, "mn": 6, "bn": 9}
SCALES |= {"百": 2, "千": 3, "万": 4, "百万": 6, "千万": 7, "亿": 8, "万亿": 12}
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ONES = {name: value for value, name in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_ROUND = {name: 10 * value for value, name in enumerate(_TENS.split(), 2)}
_RANKS = {name: value for value, name in enumerate(_ORDINALS.split(), 1)}
_HAN_DIGITS = {name: value for value, name in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2}
_VALUES = _ONES | _ROUND | _RANKS | _HAN_DIGITS
_POWERS = SCALES | {"十": 1}

_UNIT = any_of(UNITS)
# "5 mg/kg" is not "5 mg", but a question often gives the span of time that "5 mg per day" repeats.
_TIMES = ("second", "minute", "hour", "day", "week", "month", "year")
_PER = any_of(name for name, unit in UNITS.items() if unit not in _TIMES)
_BELOW_100 = rf"(?:{any_of(_ROUND)}(?:[ -]{any_of(list(_ONES)[1:10])})?|{any_of(_ONES)})"
_BIG = "(?:hundred|thousand|million|billion)"
_ENGLISH = rf"(?:{_BELOW_100}|a(?= {_BIG}))(?:(?: {_BIG}){{1,2}}(?: and)? {_BELOW_100}){{0,6}}"
_DIGIT = f"[{''.join(_HAN_DIGITS)}]"
# One Chinese numeral alone is usually part of a word (统一, 三亚, 十分), unless something is being counted.
_COUNTED = "个名人家次座条项台位种件辆艘份所倍月日号季期层页"
_CHINESE = (
    rf"(?:{_DIGIT}|十)(?:(?:{_DIGIT}|[十百万亿]|千(?![克米瓦])){{1,20}}|(?=点{_DIGIT}|[{_COUNTED}]|{_UNIT})"
    rf"|(?<![^\W是为有第共之].)(?!\w))(?:点{_DIGIT}{{1,9}})?"
)
_QUANTITY = re.compile(
    rf"(?P<sign>(?<![\w%)])(?<![\d%] )-|负|零下|(?<![\d%] )minus |negative )?(?P<percent>百分之)?"
    rf"(?:(?P<currency>{any_of(_CURRENCIES)}) ?(?P<inner_sign>-)?)?"
    r"(?:(?P<digits>(?:\d{1,3}(?:,\d{3}(?!\d)){1,8}|\d{1,24}|(?<![\w.])(?=\.\d))(?:\.\d{1,24})?)"
    rf"(?P<ordinal>(?:st|nd|rd|th)\b)?|(?P<name>(?!one of){_ENGLISH}|{any_of(_RANKS)}|{_CHINESE}))"
    rf"(?P<scale>(?: ?(?!{_UNIT}){any_of(SCALES)}){{0,2}})(?(currency)(?P<short>[mb]\b)?)"
    rf"(?:[ -]?(?P<unit>{_UNIT})(?=(?:(?:/| per )(?P<per>{_PER}))?))?"
)

MONTHS = spellings("""january jan, february feb, march mar, april apr, may, june jun, july jul, august aug,
    september sep sept, october oct, november nov, december dec""")
_MONTH_NAMES = list(dict.fromkeys(MONTHS.values()))
_MONTH, _DAY, _YEAR = any_of(MONTHS), r"(?P<d>\d\d?)(?:st|nd|rd|th)?", r"(?P<y>\d{4})(?!\d)"
_HAN_DAY = r"[\d一二三四五六七八九十]{1,3}"
_DATES = [
    re.compile(pattern)
    for pattern in (
        rf"{_YEAR}[-/.](?P<m>\d\d?)[-/.]{_DAY}(?!\d)",
        rf"{_DAY}[-/.](?P<m>\d\d?)[-/.]{_YEAR}",
        rf"{_DAY}(?: of |[ -])(?P<m>{_MONTH})(?:\.?,?[ -]{_YEAR})?",
        rf"(?P<m>{_MONTH})\.? {_DAY}(?![.,]?\d|\w)(?:,? {_YEAR})?",
        rf"(?P<m>{_MONTH})\.?,? {_YEAR}",
        rf"(?:(?P<y>\d{{4}}|{_DIGIT}{{4}}) ?年 ?)?(?P<m>{_HAN_DAY}) ?月份?(?: ?(?P<d>{_HAN_DAY}) ?[日号])?",
    )
]
_ANY_DATE = re.compile("|".join(re.sub(r"\?P<.>", "?:", date.pattern) for date in _DATES))


class Quantity(NamedTuple):
    value: str
    unit: str = ""
    # The figure before "million" or 万, which is all that a table headed "in millions" prints.
    figure: str = ""


def read_quantities(text: str, start: int) -> tuple[list[Quantity], int]:
    """The number, or the parts of the date, that begins at `start`, and where it ends. Empty if there is none."""
    if _ANY_DATE.match(text, start):
        for pattern in _DATES:
            if (match := pattern.match(text, start)) and (parts := _date(match.groupdict())):
                return parts, match.end()
    if not (match := _QUANTITY.match(text, start)):
        return [], start
    figure = _value(match["digits"] or match["name"]) * (-1 if match["sign"] or match["inner_sign"] else 1)
    power = sum(SCALES[name] for name in re.findall("[a-z]+|.", match["scale"]) if name != " ")
    power += {"m": 6, "b": 9}.get(match["short"], 0)
    unit = "%" if match["percent"] else UNITS.get(match["currency"] or match["unit"], "")
    if match["per"]:
        unit += "/" + UNITS[match["per"]]
    if re.fullmatch(rf"(1[5-9]|20)\d\d|{_DIGIT}{{4}}", match[0].removesuffix("年").strip()):
        unit = "date-year"
    elif not unit and (match["ordinal"] or match["name"] in _RANKS):
        unit = "ordinal"
    return [Quantity(_spell(figure.scaleb(power)), unit, _spell(figure))], match.end()


def _date(parts: dict[str, str | None]) -> list[Quantity]:
    name = parts["m"] or ""
    month = _MONTH_NAMES.index(MONTHS[name]) + 1 if name in MONTHS else int(_value(name))
    day = int(_value(parts.get("d") or "0"))
    if month > 12 >= day:
        month, day = day, month
    if not (1 <= month <= 12 and day <= 31):
        return []
    year = [Quantity(_spell(_value(parts["y"])), "date-year")] if parts["y"] else []
    days = [Quantity(str(day), "date-day")] if day else []
    return [*year, Quantity(_MONTH_NAMES[month - 1], "date-month"), *days]


def _value(numeral: str) -> Decimal:
    if re.fullmatch(r"[\d,.]+", numeral):
        return Decimal(numeral.replace(",", ""))
    if "点" in numeral or re.fullmatch(f"{_DIGIT}+", numeral):
        whole, _, decimals = numeral.partition("点")
        digits = "".join(str(_HAN_DIGITS[digit]) for digit in decimals or whole)
        return Decimal(f"{_value(whole)}.{digits}" if decimals else digits)
    parts: list[int] = []
    for name in re.findall(r"[a-z]+|\w", numeral):
        if name in _POWERS:
            # A scale multiplies all that is smaller to its left: "two hundred and five thousand", 一百二十万.
            scale, smaller = 10 ** _POWERS[name], 0
            while parts and parts[-1] < scale:
                smaller += parts.pop()
            parts.append((smaller or 1) * scale)
        else:
            parts.append(_VALUES.get(name, 0))
    return Decimal(sum(parts))


def _spell(value: Decimal) -> str:
    return f"{value.normalize() + 0:f}"
