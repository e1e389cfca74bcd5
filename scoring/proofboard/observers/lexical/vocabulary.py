"""The English and Chinese words that the judge knows. The first of each group names it."""

from proofboard.observers.lexical.quantities import spellings

ROLES = spellings("""
    not no never neither nor none without failed_to fails_to ruled_out 不 没 没有 未 非 无 否 并非 不是,
    wrong incorrect false untrue mistaken 错误 不对 不正确 有误,
    unsure unknown unclear uncertain not_sure not_know 不知道 不确定 不清楚 无法确定,
    or either alternatively and/or or_maybe / 或 或者 还是 也可能,
    and & plus as_well_as along_with together_with also not_only but_also 、 和 与 及 以及 不仅 不但 而且 还有,
    but while whereas although though however because 但 但是 而 而是 因为,
    than versus vs against compared_to compared_with ahead_of unlike exceeds exceeded beat beats
    outperformed surpassed replaced replacing succeeded succeeding near close_to next_to 比 超过 多于 高于
    大于 晚于 其次,
    bound at_least at_most 至少 至多 不到,
    behind 低于 小于 少于 早于 不如,
    rather rather_than instead_of except other_than apart_from 而非 而不是 除了,
    so therefore thus hence = ≈ → equals gives giving makes making leaves leaving answer 因此 所以 即 等于 答案,
    before, after, followed_by, from out_of 从 由,
    in at on of to for by with as into about between among during per within according_to 在 于 根据,
    is are was were be been being am has have had do does did will would can could shall should may might ca wo
    it's that's 是 为 有,
    which what who whom whose when where why how how_many how_much whether 哪 哪个 哪些 哪家 哪一 什么 多少 谁
    几 吗 是否,
    the a an this that these those it its they their them he she his her we our i you there then both each very just
    only really actually approximately approx around roughly exactly some probably maybe perhaps possibly likely
    correct sure dr mr mrs ms prof inc ltd llc llp plc gmbh 的 了 约 大约 其 该 这 也 都 更 最 较 第 呢 可能 相比""")
ROLES |= dict.fromkeys(".!;\n", ".") | dict.fromkeys(",|", ",") | {mark: mark for mark in "?:()"}
ROLES |= {"yes": "yes", "是的": "yes"}

SYNONYMS = spellings("""
    rise rose risen rises rising increase increased increases grow grew grown growth up 增长 增加 上升 提高 上涨,
    fall fell fallen falls falling decrease decreased decreases decline declined drop dropped down reduction reduced
    下降 减少 降低 下跌, meet met, lead led, hold held, build built, pay paid, sell sold, win won, run ran, begin began,
    spend spent, write wrote written, person people, child children, woman women, man men, buy bought, make made,
    fail failure""")

# Words that only look as if they held a negation, a link or a numeral.
HAN_WORDS = set(
    spellings("""非常 未来 不断 不同 不少 不久 不过 不锈钢 不动产 不良 非洲 南非 非凡 无锡 无线 无人机 无论
    无形 淹没 沉没
    比例 比较 比率 比重 占比 同比 环比 对比 百分比 比利时 比亚迪 和平 共和 中和 参与 及时 涉及 有限 所有 有效
    自由 由于 即将
    合约 纽约 节约 成都 首都 目的 行为 华为 在线 几乎 从业 一致 一般 一直 一些 千万 万一""")
)
PHRASES = HAN_WORDS | {name for name in ROLES | SYNONYMS if not name.isascii() or " " in name or name == "and/or"}

# Which way a comparison points.
MORE = set(
    spellings("""more most larger largest bigger biggest higher highest greater greatest longer longest faster fastest
    later latest last heavier better best exceeds exceeded 大 高 多 长 快 晚 晚于 超过 多于 高于 大于""")
)
LESS = set(
    spellings("""less least fewer fewest smaller smallest lower lowest shorter shortest slower slowest earlier
    earliest first
    lighter cheaper worse worst behind 小 低 少 短 慢 早 先 早于 低于 小于 少于 不如""")
)
# Words that make the next number a label.
LABELS = set(spellings("page pages p table figure fig section chapter appendix note document score 表 图"))
