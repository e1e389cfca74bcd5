"""The built-in values of the tag `geometry`: the shapes that an item's trail of evidence can have."""

TAG = "geometry"

MEANINGS = {
    "forward-chain": "Each clue leads to the next.",
    "intersection": "Each clue narrows the candidates until one is left.",
    "comparison": "The clues describe separate cases that must be contrasted.",
    "temporal": "The clues must be put in time order.",
    "causal": "The clues are several causes of one outcome.",
    "abductive": "The clues are effects, whose best explanation is sought.",
    "counterfactual": "The clues settle what would have followed had one fact differed.",
}
