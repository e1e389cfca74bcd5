"""What v2 of sample-claims changes. These faults were found by reading v1's gold again; none was planted."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Correction:
    why: str
    evidence: str
    """A sentence of the item's documents that the gold lacked."""
    instead_of: str | None = None
    label: str | None = None


CORRECTED = {
    "c037": Correction(
        "That two other varieties resisted scab does not refute the claim. The evidence gains the sentence that does.",
        "The other two varieties needed a full spray programme and still showed some marked fruit.",
    ),
    "c096": Correction(
        "From refuted to not enough evidence: the report names one nursery for MD18, and does not say that Birchover "
        "has none.",
        "MD5 comes from the Birchover nursery.",
        label="not enough evidence",
    ),
    "c097": Correction(
        "That two other vessels have lifts does not refute the claim. The evidence gains the sentence that does.",
        "On the other vessels the crew help travellers who cannot use stairs to a lounge on the car deck.",
    ),
    "c153": Correction(
        "The evidence quoted a grant that the scheme misses, and now quotes the one that it gets.",
        "A scheme below 60 per cent receives the Starter grant.",
        instead_of="From 60 to 74 per cent it receives the Standard grant.",
    ),
    "c165": Correction(
        'The evidence began with "It", and gains the sentence that names the mirror.',
        "Recoating of the Vixen mirror took place on 15 December.",
    ),
}

DROPPED = {
    "c049": "The report says that the vessel has a lift, and not that anyone aboard can take it. Two labels would do.",
    "c170": "It has the same fault as `c049`.",
}
