import subprocess
import sys
from itertools import permutations
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from nltk.tokenize import wordpunct_tokenize
from nltk.translate.meteor_score import single_meteor_score

from boards import claim_rows
from proofboard.observers.similarity.meteor import treebank_words, wordpunct_words
from proofboard.observers.similarity.sufficiency import MeteorSufficiency
from proofboard.observers.similarity.wordnet import wordnet_synonyms
from proofboard.queries import SufficiencyQuery

WORDS = [
    *["The", "the", "car", "cars", "auto", "automobile", "big", "large", "larger", "run", "running", "ran"],
    *["go", "went", "U.S.", "1,200", "don't", ",", ".", "汽车", "İ"],
]
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join)
NO_WORDNET = SimpleNamespace(synsets=lambda word: [])


def sufficiency(similarity, gold, pieces):
    [(_, reply)] = MeteorSufficiency(similarity).observe([SufficiencyQuery(similarity, tuple(gold), tuple(pieces))])
    return reply.score


def by_nltk(gold, piece, **options):
    return single_meteor_score(wordpunct_tokenize(gold), wordpunct_tokenize(piece), **options)


@settings(deadline=None, max_examples=500)
@given(gold=texts, piece=texts)
def test_meteor_equals_nltk(wordnet, gold, piece):
    assert sufficiency("meteor", [gold], [piece]) == pytest.approx(by_nltk(gold, piece), abs=1e-12)


@settings(deadline=None)
@given(st.lists(texts, min_size=1, max_size=3), st.lists(texts, min_size=1, max_size=4))
def test_sufficiency_is_the_best_one_to_one_matching(gold, pieces):
    best = max(
        sum(by_nltk(aim, piece, wordnet=NO_WORDNET) for aim, piece in zip(gold, order, strict=True))
        for order in permutations([*pieces, "", ""], len(gold))
    )
    assert sufficiency("meteor-stem", gold, pieces) == pytest.approx(best / len(gold), abs=1e-12)


@given(st.text(st.characters(codec="ascii")) | st.text("aZ9_ \t\n\x1c.é\u0301²"))
@example("a".join(map(chr, range(128))))
def test_words_are_those_of_nltk(text):
    assert wordpunct_words(text) == [word.lower() for word in wordpunct_tokenize(text)]


def test_synonyms_are_those_of_nltk(wordnet):
    from nltk.corpus import wordnet as plain

    for word in [*sorted(plain.words())[::150], "galore", "geese", "better"]:
        names = {name for synset in plain.synsets(word) for name in synset.lemma_names() if "_" not in name}
        assert wordnet_synonyms()(word) == names - {word}


def test_only_the_stem_variant_ignores_synonyms(wordnet):
    found = [sufficiency(name, ["auto"], ["car"]) for name in ("meteor", "meteor-treebank", "meteor-stem")]
    assert found == [0.5, 0.5, 0]


def test_treebank_tokens_split_sentences_first():
    assert treebank_words("It isn't 1,200. Ask again.") == ["it", "is", "n't", "1,200", ".", "ask", "again", "."]


@pytest.mark.slow
def test_missing_wordnet_gets_the_command_that_fixes_it(board):
    board.claims(evidence=lambda n: ["a"], options={})
    board.entry("e", [row | {"evidence": ["a"]} for row in claim_rows()])
    program = "import nltk.data; nltk.data.path.clear(); from proofboard.cli import main; main()"

    def run(command):
        arguments = [sys.executable, "-c", program, "-C", board.root, command]
        return subprocess.run(arguments, capture_output=True, text=True)

    outcome = run("build")
    assert outcome.returncode == 1
    assert outcome.stderr.splitlines()[0].endswith(" -m nltk.downloader wordnet")
    assert len(outcome.stderr.splitlines()) == 1
    assert run("check").returncode == 0


@pytest.mark.slow
def test_a_wordnet_that_nltk_refuses_is_not_called_missing(tmp_path):
    (folder := tmp_path / "data" / "corpora" / "wordnet").mkdir(parents=True)
    folder.parent.chmod(0o777)
    program = f"import nltk.data; nltk.data.path[:] = [{str(tmp_path / 'data')!r}]\n"
    program += "from proofboard.observers.similarity.wordnet import wordnet_synonyms; wordnet_synonyms()"
    said = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr.splitlines()[-1]
    assert "other accounts can write" in said and "not installed" not in said
    subprocess.run(said.partition("Run: ")[2], shell=True, check=True)
    assert not folder.parent.stat().st_mode & 0o022
