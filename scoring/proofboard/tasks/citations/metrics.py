"""The citations task's metrics: the share of sound items, the shares of URLs by state, and URLs per answer."""

from proofboard.tasks.metric import Share

SOUND = Share(
    name="sound",
    title="Sound",
    meaning="The share of items with no hallucinated URL, and enough live ones that the entry does not cite all over.",
    part="sound",
    ours=True,
)

URL_SHARES = tuple(
    Share(name=name, title=title, meaning=meaning, part=name, whole="urls", higher_is_better=False, ours=ours)
    for name, title, meaning, ours in [
        ("hallucinated", "Hallucinated", "The share of URLs that do not exist and were never archived.", False),
        ("stale", "Stale", "The share of URLs that are gone, but were archived or once found live.", False),
        ("non_resolving", "Non-resolving", "The share of URLs that are hallucinated or stale.", True),
        ("unknown", "Unknown", "The share of URLs whose check showed nothing either way.", False),
    ]
)
NON_RESOLVING = next(share for share in URL_SHARES if share.name == "non_resolving")


def urls_per_answer(most: int) -> Share:
    """The metric of how many URLs an answer cites, on a scale up to `most`, the benchmark's limit."""
    meaning = "The mean number of distinct URLs. An item with no answer has none."
    return Share(name="urls_per_answer", title="URLs per answer", meaning=meaning, part="urls", scale=(0, most))
