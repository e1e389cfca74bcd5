"""The Chinese catalog against the texts that there are, and a board's own languages."""

import re
from collections import defaultdict

import pytest
import yaml

from boards import claim_rows
from pages import texts
from proofboard.language import tr, using_language
from proofboard.pages.translations import PLACEHOLDER, SCRIPTS
from proofboard.shipped import SHIPPED
from proofboard.text.display import counted

FILES = {
    path.name: yaml.safe_load(path.read_text(encoding="utf-8"))
    for path in sorted((SHIPPED / "templates" / "languages" / "zh").glob("*.yaml"))
}
CHINESE = {english: text for file in FILES.values() for english, text in file.items()}
FOR_SCRIPTS = {english for name, file in FILES.items() if name.startswith(SCRIPTS) for english in file}


def speak(board, language, **own):
    config = board.root / "mkdocs.yml"
    config.write_text(config.read_text().replace("  name: material\n", f"  name: material\n  language: {language}\n"))
    for name, text in own.items():
        path = board.root / "templates" / "languages" / language / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")


@pytest.fixture
def small(board):
    board.claims()
    board.entry("e", claim_rows())
    return board


def test_the_catalog_has_every_text_of_the_pages_and_no_other(board):
    used = {*texts.in_templates(), *texts.in_package()}
    # Through a catalog that gives each key back, a stored text becomes the pattern that it matches.
    for text in texts.in_data(board):
        with using_language({english: english.replace("{", "{{").replace("}", "}}") for english in CHINESE}):
            used.add(text if text in CHINESE else tr(text))
    assert used - set(CHINESE) == set(), "Translate these in templates/languages/zh/"
    assert set(CHINESE) - FOR_SCRIPTS - used == set()


def test_scripts_are_served_their_texts_and_no_other():
    assert set(texts.in_scripts()) == FOR_SCRIPTS


def test_a_translation_keeps_its_placeholders_links_and_code():
    def kept(text):
        marks = re.findall(r"</?(?:a|code)\b[^>]*>|`[^`]+`|\]\([^)]+\)", text)
        return sorted([*PLACEHOLDER.findall(text), *marks])

    assert [english for english, text in CHINESE.items() if kept(english) != kept(text)] == []
    for text in CHINESE.values():
        assert re.findall(r"<(\w+)[^>]*(?<!/)>", text) == re.findall(r"</(\w+)>", text), text


def test_no_text_has_two_translations():
    found = defaultdict(set)
    for file in FILES.values():
        for english, text in file.items():
            found[english].add(text)
    assert {english: each for english, each in found.items() if len(each) > 1} == {}


def test_a_singular_is_used_where_a_language_has_one():
    with using_language({"{n} items": "{n} questions", "{n} item": "une question", "{n} entries": "{n} 个"}):
        assert [counted(1, "item"), counted(1200, "item")] == ["une question", "1,200 questions"]
        assert [counted(1, "entry", "entries"), counted(1, "file")] == ["1 个", "1 file"]


def test_only_pages_are_translated(small):
    def data():
        assert small.run("build", "--strict").status == 0
        paths = [*small.root.glob("results/**/standings.json"), *small.root.glob("_site/**/standings-*")]
        return {path: path.read_bytes() for path in paths}

    english = data()
    speak(small, "zh")
    assert data() == english
    assert len(english) == 1 + 2 * 4
    assert "是唯一有名次的" in small.page()
    assert "标签为" in small.page("scoring")
    assert small.run("standings", "b").out.count("is the only ranked entry") == 1


def test_a_board_adds_a_language_and_the_rest_stays_english(small):
    speak(small, "fr", pages='"Submit": Participer\n"{n} items": "{n} questions"', script='"Next": Suivant')
    assert small.run("build", "--strict").status == 0
    assert all(text in small.page() for text in ("Participer", "20 questions", "How scores are made"))
    assert (small.root / "_site/assets/catalog.js").read_text() == 'export default {"Next": "Suivant"};\n'


def test_a_board_rewords_one_text(small):
    speak(small, "zh", ours='"Benchmarks": 榜单')
    small.run("build")
    assert all(text in small.page() for text in ("榜单", "提交"))
    assert ">基准<" not in small.page()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('"all {items}": "tous les {objets}"', "has {objets}, which the English text has not"),
        ('"all {items}": "tous les {items"', "a brace that belongs to no placeholder"),
        ('"all {items}": "{items.__class__}"', "a brace that belongs to no placeholder"),
        ('"all {items}": [tous]', "all {items}"),
        ("Home: Maison", "is given again"),
    ],
)
def test_a_bad_catalog_is_refused_with_its_place(small, line, said):
    speak(small, "fr", ours=f"Home: Accueil\n{line}\n")
    error = small.refusal("build")
    assert re.search(r"languages/fr/ours\.yaml:[12]", error)
    assert said in error
