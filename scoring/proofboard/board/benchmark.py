"""Reads and checks the public part of a benchmark version: its settings, items and documents.

The keys of benchmark.yaml are in settings.py. The gold needs a task to read it, and score/definition.py does that.
"""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from proofboard.board.context import Choices, Context
from proofboard.board.documents.document import Document, ListedDocument, exclude_line
from proofboard.board.documents.manifest import read_manifest
from proofboard.board.frozen import Closing, Frozen
from proofboard.board.rows import Row, read_rows
from proofboard.board.seal import SEAL, SECRETS, LiftedSeal, Seal, awaits_seal
from proofboard.board.settings import BenchmarkSettings
from proofboard.files import limits
from proofboard.files.age import SEALED, sealed_name
from proofboard.files.atomic import write_file
from proofboard.files.canonical import digest, file_digest
from proofboard.files.fields import Date, FilledText, Line, Listed, as_text, is_unset, one_line
from proofboard.files.text import read_text
from proofboard.files.yaml_file import YamlFile
from proofboard.problems import InputError, Problem, quoted, refuse, suggester, suggestion

SETTINGS, ITEMS, GOLD, INSTRUCTIONS, PROBES = "benchmark.yaml", "items.jsonl", "gold.jsonl", "instructions.md", "probes"
EXCLUDE = "exclude.txt"
"""More ids for `exclude`, one a line: what a sample leaves out of a large set would not fit in a YAML file."""
ORDER = "order.txt"
"""The id of each row of the file that the version was imported from, where those are not in their natural order."""
LABELS, LABEL_ROWS = "labels", "labels.jsonl"
ADVISORY, PROMPTS, CHANGELOG = "advisory-probes", "prompts", "changelog.md"
SEALED_QUOTA = 3

_DEFAULT_SLICE_VALUES = range(2, 31)


def _tag_values(value: Any) -> list[str]:
    if isinstance(value, list | tuple):
        return sorted(set(map(one_line, value)) - {""})
    text = one_line(value)
    return [text] if text else []


class Item(Row):
    """One row of items.jsonl: all that a team is given for one question."""

    question: FilledText = Field("", description="the question, or the claim to check")
    choices: Choices = Field((), exclude_if=is_unset, description="a list of texts, which are A, B and so on")
    context: Context = Field("", exclude_if=is_unset, description="a text, or a list of passages as {id, title, text}")
    tags: dict[Line, Annotated[tuple[str, ...], BeforeValidator(_tag_values)]] = Field(
        {}, description='an object such as {"geometry": "causal"}; a value may be a list'
    )
    documents: Annotated[tuple[FilledText, ...], Listed] = Field((), description="a list of PDF file names")
    published: Date | None = Field(None, description="a date as YYYY-MM-DD")


def natural_order(text: str) -> tuple[list[str], str]:
    """A sort key that puts q2 before q10."""
    return [part.zfill(20) if part.isdigit() else part.casefold() for part in re.split(r"(\d+)", text)], text


@dataclass(frozen=True)
class Benchmark:
    """One version of a benchmark, without its gold."""

    folder: Path
    file: YamlFile
    settings: BenchmarkSettings
    items: dict[str, Item]
    """In the natural order of their ids, so that no result depends on the order of the file."""
    documents: dict[str, Document]
    """By the name that items use; empty if the benchmark has no folder or manifest of documents."""
    seal: Seal | None
    """None if the gold is public, which it is not while a draft is unsealed for editing."""
    frozen: Frozen | None
    """None until `version open`."""

    @classmethod
    def read(cls, folder: Path) -> "Benchmark":
        """Reads the version in a folder, and refuses it if its settings, items or documents have problems."""
        file = YamlFile.read(folder / SETTINGS)
        settings = file.parse(BenchmarkSettings)
        if (folder / EXCLUDE).exists():
            more = (one_line(line) for line in read_text(folder / EXCLUDE).split("\n"))
            settings = settings.model_copy(update={"exclude": (*settings.exclude, *filter(None, more))})
        rows = read_rows(folder / ITEMS, Item)
        refuse(rows.problems)
        items = {key: rows.by_id[key] for key in sorted(rows.by_id.keys() - set(settings.exclude), key=natural_order)}
        if not items:
            raise InputError(file.problem(("exclude",), "leaves no item", "Exclude fewer."))
        benchmark = cls(folder, file, settings, items, {}, read_seal(folder), Frozen.read(folder))
        refuse(benchmark._check_exclude(rows.lines))
        checks = benchmark._check_questions, benchmark._check_tags, benchmark._check_spelling, benchmark._find_documents
        refuse(problem for check in checks for problem in check(rows.lines))
        return benchmark

    @property
    def name(self) -> str:
        return self.folder.parent.name

    @property
    def version(self) -> str:
        return self.folder.name

    @property
    def reference(self) -> str:
        return f"{self.name}@{self.version}"

    @property
    def closing(self) -> Closing | None:
        """What was recorded when the version closed, or None until then."""
        return self.frozen.closing if self.frozen else None

    @property
    def quota(self) -> int | None:
        """How many prediction files one account may have merged, or None for any number."""
        if self.settings.quota:
            return self.settings.quota
        return SEALED_QUOTA if self.seal else None

    @property
    def shows_documents(self) -> bool:
        """Whether the site may show pages and quotes of the documents.

        Documents are put in a manifest to keep them out of the repository, so those need the maintainer's word.
        """
        if self.settings.show_documents is not None:
            return self.settings.show_documents
        return not any(isinstance(document, ListedDocument) for document in self.documents.values())

    @property
    def bars_to_entry(self) -> list[Problem]:
        """The reasons why the version takes no new entry, whatever the entry holds."""
        if self.settings.status == "closed":
            return [Problem(f"{self.reference} is closed", "Submit to a version that is open.")]
        return []

    def posed(self, key: str) -> tuple[object, ...]:
        """All that an answer to the item can depend on: its question, documents by content, choices and context."""
        item, known = self.items[key], self.documents
        documents = [known[name].checksum if name in known else name for name in item.documents]
        return item.question, documents, *item.model_dump(mode="json", include={"choices", "context"}).values()

    @cached_property
    def order(self) -> list[str]:
        """The id that each line of a file answers, if it has a line for every row of the source, skipped ones too.

        It comes from order.txt, which is empty if that order is lost. Without that file it is the ids in natural order.
        """
        if (path := self.folder / ORDER).exists():
            order = [one_line(line) for line in read_text(path).split("\n")[:-1]]
            if not order or self.items.keys() <= set(order):
                return order
        return sorted({*self.items, *self.settings.exclude}, key=natural_order)

    @property
    def in_order(self) -> list[str]:
        """The items' ids, in the order in which `fetch` writes them."""
        return [key for key in dict.fromkeys(self.order) if key in self.items] or list(self.items)

    @property
    def is_encrypted(self) -> bool:
        """Whether the secret files are encrypted on disk. Those of a draft that is unsealed for editing are not."""
        return self.seal is not None and not isinstance(self.seal, LiftedSeal)

    def refuse_public_log(self, output: str) -> None:
        """Refuses to print `output`, which quotes the gold, if that is sealed and others can read the log, as in CI."""
        if self.seal and (names := [name for name in ("CI", "GITHUB_ACTIONS") if os.environ.get(name)]):
            message = f"{self.reference} is sealed, {output} quotes its gold, and {names[0]} says that this is logged"
            raise InputError(Problem(message, "Run it on your own machine."))

    def secret(self, path: Path) -> Path:
        """Where a file that could give the gold away is kept: at `path`, or with .age added if it is encrypted."""
        return sealed_name(path) if self.is_encrypted else path

    def secret_digest(self, path: Path) -> str:
        """For a version with a seal, a hash that changes with a secret file, and that confirms no guess at it."""
        return file_digest(path) if self.is_encrypted else digest([path.stat().st_mtime_ns, path.stat().st_ino])

    def write_secret(self, path: Path, content: bytes) -> Path:
        """Writes a file that could give the gold away, encrypted if the version is, and returns where it is kept."""
        data = self.seal.encrypted(content) if self.seal and self.is_encrypted else content
        write_file(self.secret(path), data, durable=True)
        return self.secret(path)

    @property
    def instructions(self) -> str:
        path = self.folder / INSTRUCTIONS
        return read_text(path) if path.exists() else ""

    @cached_property
    def tag_values(self) -> dict[str, list[str]]:
        """The values that the items give each tag, in natural order."""
        values: dict[str, set[str]] = {}
        for item in self.items.values():
            for tag, given in item.tags.items():
                values.setdefault(tag, set()).update(given)
        return {tag: sorted(values[tag], key=natural_order) for tag in sorted(values)}

    @property
    def slices(self) -> list[tuple[str, ...]]:
        """The tags, alone or crossed, that the site breaks results down by."""
        if self.settings.slices is not None:
            return list(dict.fromkeys(self.settings.slices))
        # A slice inside one cluster is a sample of one, with the interval 0 to 1.
        tags = [tag for tag in self.tag_values if tag != self.settings.cluster]
        return [(tag,) for tag in tags if len(self.tag_values[tag]) in _DEFAULT_SLICE_VALUES]

    def _check_exclude(self, lines: dict[str, int]) -> Iterator[Problem]:
        """Finds an id in a draft's `exclude` that is meant as several, such as `3, 7`, and so leaves out none.

        Any other id that the items lack is allowed.
        """
        if self.frozen:
            return
        for written in (key for key in self.settings.exclude if key not in lines):
            ids = re.findall(r"""[^\s,;，、'"“”‘’\[\]]+""", written.removeprefix("- ").partition(" #")[0])
            if ids and all(key in lines for key in ids):
                fix = f"Write `{exclude_line(ids[:5])}`, or in {EXCLUDE} one id on a line and nothing else."
                yield self.file.problem(("exclude",), f"{quoted(written)} is read as one id, which no item has", fix)

    def _check_questions(self, lines: dict[str, int]) -> Iterator[Problem]:
        """Finds the items with no question, unless none has one: a source may have no questions at all."""
        if any(item.question for item in self.items.values()):
            for key in [key for key, item in self.items.items() if not item.question][: limits.BAD_ROWS]:
                fix = "Give the question, or the claim to check."
                yield Problem("is missing", fix, self.folder / ITEMS, lines[key], "question")

    def _check_tags(self, lines: dict[str, int]) -> Iterator[Problem]:
        """Finds the tags that a setting names and no item has, and the items that are not in one cluster or part."""
        single = {"cluster": self.settings.cluster, "average_over": self.settings.average_over}
        named = [("slices", tag) for tags in self.settings.slices or () for tag in tags]
        named += [(key, tag) for key, tag in single.items() if tag]
        for key, tag in named:
            if tag not in self.tag_values:
                yield self.file.problem((key,), f"no item has the tag {quoted(tag)}", suggestion(tag, self.tag_values))
            elif key in single:
                why = "it is the cluster" if key == "cluster" else "scores are averaged over it"
                for item in self.items.values():
                    if len(item.tags.get(tag, ())) != 1:
                        message = f"must have exactly one value, as {why}"
                        yield Problem(message, "Give it one.", self.folder / ITEMS, lines[item.id], f"tags.{tag}")

    def _check_spelling(self, lines: dict[str, int]) -> Iterator[Problem]:
        """Finds a tag or value that is typed in two letter cases, which would split its slice in two."""
        first: dict[tuple[str, ...], tuple[str, ...]] = {}
        seen: set[tuple[str, tuple[str, ...]]] = set()
        for item in self.items.values():
            if seen.issuperset(item.tags.items()):
                continue
            seen.update(item.tags.items())
            spellings: list[tuple[str, ...]] = []
            for tag, values in item.tags.items():
                spellings.append((tag,))
                spellings += [(tag, value) for value in values]
            for spelled in spellings:
                before = first.setdefault(tuple(map(str.casefold, spelled)), spelled)
                if before[-1] != spelled[-1]:
                    message = f"is spelled both {quoted(spelled[-1])} and {quoted(before[-1])}"
                    yield Problem(
                        message, "Use one spelling.", self.folder / ITEMS, lines[item.id], f"tags.{spelled[0]}"
                    )

    def _find_documents(self, lines: dict[str, int]) -> Iterator[Problem]:
        """Fills `documents` with those that the items name, and yields a problem for each that is missing."""
        if (where := self.settings.documents) is None:
            return
        path = self.folder / where
        if not path.exists():
            message = f"there is no folder {quoted(where)} beside {SETTINGS}, and no manifest of that name"
            yield self.file.problem(("documents",), message, "Put the PDFs there.")
            return
        if path.is_dir() and self.settings.mirror:
            yield self.file.problem(("mirror",), "serves only a manifest, and `documents` is a folder", "Remove it.")
        needs: dict[str, list[str]] = {}
        for item in self.items.values():
            for name in item.documents:
                needs.setdefault(name, []).append(item.id)
        known = _folder_documents(path) if path.is_dir() else _manifest_documents(path, self.settings.mirror, needs)
        self.documents.update({name: known[name] for name in needs if name in known})
        if self.settings.some_documents:
            return
        fix = suggester(known, "Add it, or correct the name.")
        place = f"{where}/" if path.is_dir() else where
        for name in [name for name in needs if name not in known][: limits.BAD_ROWS]:
            message = f"there is no file {quoted(name)} in {place}"
            yield Problem(message, fix(name), self.folder / ITEMS, lines[needs[name][0]], "documents")


def secret_files(folder: Path) -> list[Path]:
    """The files of a version that hold its gold or give it away, whether they are sealed or not."""
    paths = [path for pattern in SECRETS for path in folder.glob(pattern)]
    return sorted(path for path in paths if path.is_file() and path.suffix.lower() != ".md" and path.name[0] != ".")


def read_seal(folder: Path) -> Seal | None:
    """A version's seal, or None if its gold is public. Refuses a sealed version that has a secret file in plain."""
    if not (folder / SEAL).exists():
        if sealed_name(folder / GOLD).exists() and not (folder / GOLD).exists():
            raise InputError(Problem("is missing, and the gold is sealed", "Restore it from git.", folder / SEAL))
        return LiftedSeal.of(folder) if awaits_seal(folder) else None
    fix = f"Do not commit it. Run `proofboard seal {folder.parent.name}@{folder.name}`, or move it out of the board."
    plain = (path for path in secret_files(folder) if path.suffix != SEALED)
    refuse(Problem("is not encrypted, and the version is sealed", fix, path) for path in plain)
    return YamlFile.read(folder / SEAL).parse(Seal)


def _folder_documents(folder: Path) -> Mapping[str, Document]:
    # Looking names up in a listing keeps them inside the folder, and makes letter case count on every system.
    files = (path for path in folder.rglob("*") if path.is_file())
    return {as_text(path.relative_to(folder).as_posix()): Document(path) for path in files}


def _manifest_documents(path: Path, mirror: str | None, needs: Mapping[str, list[str]]) -> Mapping[str, Document]:
    return {name: ListedDocument(row, mirror, needs.get(name, ())) for name, row in read_manifest(path).items()}
