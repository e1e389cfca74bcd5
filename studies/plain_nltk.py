"""A yardstick for `studies.speed`: NLTK's METEOR, pair by pair, from [gold, pieces] lists to their scores."""

import json
import sys

from nltk.tokenize import wordpunct_tokenize as words
from nltk.translate.meteor_score import single_meteor_score
from scipy.optimize import linear_sum_assignment

if __name__ == "__main__":
    scores = []
    for gold, pieces in json.load(sys.stdin):
        table = [[single_meteor_score(words(aim), words(piece)) for aim in gold] for piece in pieces]
        matched = zip(*linear_sum_assignment(table, maximize=True), strict=True)
        scores.append(sum(table[row][column] for row, column in matched) / len(gold))
    json.dump(scores, sys.stdout)
