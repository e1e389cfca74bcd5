"""Finds the columns of a system's file that hold its ids and its output. Where two could, the file is refused.

prediction_files.py calls it, and the usual names of those columns are in files/mapping.py.
"""

import difflib
import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, get_args, get_origin

from proofboard.board.rows import Prediction, first_spellings
from proofboard.files.fields import PLAIN_WORDS, one_line
from proofboard.files.json_shapes import KEY, VALUE
from proofboard.files.mapping import ID_NAMES, OUTPUT_NAMES
from proofboard.files.tables import Table
from proofboard.problems import InputError, Problem, command, quoted, some

POSITIONS = ("index", "idx", "doc_id", KEY)
"""Names of what is an id in some files, and only a row's number in others."""

_GENERATED_WORD = re.compile(r"pred.*|outputs?|resp(s|onses?)|generat.*|completions?")
_OUTPUT_WORD = re.compile(rf"{_GENERATED_WORD.pattern}|answers?|ans|hyp(othesis)?|hat|guess|reply|solutions?")
_ALSO_GOLD = ("output", "outputs", "response", "completion")
"""Usual names of the output, under which sets for training have their gold."""
_CODE = re.compile(r"[0-3]|true|false", re.IGNORECASE)
_SCALAR = re.compile(r"[-\d.e]+|true|false", re.IGNORECASE)
_OTHER_WORDS = {
    *("gold", "golden", "true", "truth", "gt", "ref", "reference", "references", "target", "targets", "correct"),
    *("expected", "standard", "actual", "first", "original", "id", "ids", "index", "idx", "type", "types", "format"),
    *("tokens", "time", "len", "length", "score", "prob", "cost", "name", "date", "url", "split"),
    *("question", "claim", "query", "prompt", "input", "context", "choices", "options", "documents", "evidence"),
    *("category", "subject", "topic", "domain", "level", "difficulty", "source", "src", "language", "tags"),
    *("reasoning", "reason", "rationale", "explanation", "justification", "thought", "thoughts", "thinking", "cot"),
    *("note", "notes", "comment", "comments", "error", "status", "steps", "trace", "log", "debug", "timestamp"),
    *("at", "latency", "seconds", "ms", "confidence", "logprob", "logprobs", "seed", "config", "params", "usage"),
    *("judge", "contexts", "retrieved", "docs", "passages"),
}
"""Words that, in a column's name, say that it is not the output."""
_MEASURES = {"score", "accuracy", "acc", "em", "f1", "reward", "grade", "verdict"}
_OUTCOMES = {"match", "resolved", "passed", "correct", "success"}


def known_names(model: type[Prediction]) -> list[str]:
    """Every name, in lower case, under which a column of a prediction may be read."""
    spelled = (name for spellings in model.spellings.values() for name in spellings)
    return list(dict.fromkeys([*ID_NAMES, *POSITIONS, *model.model_fields, *spelled, *_output_names(model)]))


def output_field(model: type[Prediction]) -> str | None:
    """The field that holds what a system said, if one does."""
    required = [name for name, info in model.model_fields.items() if info.is_required() and name != "id"]
    return next((name for name in required if name in ("answer", "label") or len(required) == 1), None)


def takes_list(model: type[Prediction], field: str) -> bool:
    """Whether one prediction has a list in this field, which then cannot be a list of runs."""
    return _has_list(model.model_fields[field].annotation)


def _has_list(annotation: object) -> bool:
    return (get_origin(annotation) or annotation) in (list, tuple) or any(map(_has_list, get_args(annotation)))


def _output_names(model: type[Prediction]) -> list[str]:
    """The names of an output column that win over the field's own name, which in many files is the gold's."""
    if (field := output_field(model)) is None:
        return []
    spellings = [*model.spellings.get(field, ()), field]
    if field == "score" and field in model.spellings:
        # A score that was given elsewhere has no gold to be taken for, and no column of texts could stand in for it.
        return list(dict.fromkeys([*spellings, VALUE]))
    theirs = [f"{word}_{field}" for word in ("pred", "predicted", "model")]
    # Other files have the gold's evidence under `evidence`, but nobody calls a list of evidence `pred`.
    usual = OUTPUT_NAMES if field in ("answer", "label") or field not in model.spellings else ()
    return list(dict.fromkeys([*spellings[: spellings.index(field)], *theirs, *usual, VALUE]))


def id_texts(table: Table, path: str, ids: Collection[str]) -> list[str]:
    """A column's cells as ids. "7.0" counts as the id 7, as pandas writes it so once a column has had a gap."""
    return [text if text in ids else _as_id(text, ids) for text in table.texts(path)]


def _as_id(text: str, ids: Collection[str]) -> str:
    line = one_line(text)
    return line.removesuffix(".0") if line not in ids and line.removesuffix(".0") in ids else line


def _is_several(value: object) -> bool:
    """Whether a value is an object or a list of several values, also as pandas writes one into a cell."""
    if isinstance(value, str):
        return value.startswith(("{'", "['")) and ("': " in value or "', '" in value)
    return isinstance(value, dict) or (isinstance(value, list) and len(value) > 1)


def _words(name: str) -> list[str]:
    return re.findall(r"f1|[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).casefold())


def _as_score(text: str) -> float | None:
    """A cell as a number, with 1 for a word such as "pass" and 0 for one such as "false". None if it is neither."""
    with suppress(ValueError):
        return float(PLAIN_WORDS.get(text.casefold(), text.removesuffix("%")))
    return None


def _map_option(field: str, path: str) -> str:
    return command("--map", f"{field}={path}")


@dataclass
class Columns:
    """Chooses the column of a table for each field of a task's prediction."""

    table: Table
    model: type[Prediction]
    is_label: Callable[[str], bool] = lambda text: False
    takes_lists: bool = False
    """Whether the output's column may hold a list of answers, one for each run."""

    def id_column(self, ids: Collection[str]) -> tuple[str | None, bool]:
        """The column of ids, and whether most of them are among `ids`, as they are not in a file for other items."""
        table, names = self.table, self.table.names
        usual = dict.fromkeys([*self.model.spellings.get("id", ()), *ID_NAMES, *POSITIONS])
        candidates = sorted((name for name in usual if name in names), key=lambda name: name in POSITIONS)

        def fitting(of: Collection[str]) -> dict[str, list[str]]:
            columns = {name: id_texts(table, names[name], ids) for name in of}
            least = min(len(ids), len(table.rows)) / 2
            return {name: texts for name, texts in columns.items() if sum(key in ids for key in set(texts)) > least}

        fits = fitting(candidates)
        if not fits:
            column = names[candidates[0]] if candidates else None
            return column, False
        if len(fits) > 1:
            # An object's keys are no column of the team's, and `id` is the name that we ask for.
            fits = {n: texts for n, texts in fits.items() if n != KEY and not (n in POSITIONS and "id" in fits)}
        if set(fits) <= set(POSITIONS):
            fits |= fitting([name for name in names if name not in known_names(self.model)])
        self._refuse_if_differing(fits, "id")
        return names[next(iter(fits))], True

    def fields(self, taken: Collection[str], may_be_plain: bool = True) -> dict[str, str]:
        """The column of each field but the id and those `taken`, where the file has one.

        Unless `may_be_plain`, the output is not read under its field's own name. Refuses a file without a required
        field.
        """
        names, output = self.table.names, output_field(self.model)
        chosen = {}
        for field, spelling in first_spellings(self.model, names).items():
            if field == "id" or field in taken:
                continue
            if field == output and (usual := self._usual_output_column(field)):
                chosen[field] = usual
            elif spelling in names and (field != output or may_be_plain):
                chosen[field] = names[spelling]
            elif self.model.model_fields[field].is_required():
                fix = f"Name it {quoted(field)}, or pass --map {field}=PATH. The file has {some(self.table.paths, 20)}."
                problem = Problem("no row has this field", fix, self.table.path, None, field)
                if spelling in names:
                    fix = f"If {quoted(spelling)} is the output and not the gold, pass {_map_option(field, spelling)}."
                    problem = Problem("no row has the field that this benchmark reads", fix, self.table.path)
                raise InputError(*self.table.problems, problem)
        if output == "score" and output in chosen:
            self._refuse_other_scores(chosen[output])
        if output in chosen and not (self.takes_lists or takes_list(self.model, output)):
            self._refuse_objects(output, chosen[output])
        # Under its plain name, a list of evidence may be the gold's.
        for field, own in chosen.items():
            if field == output or own.casefold() != field:
                continue
            for column in names.values():
                is_theirs = (
                    re.match(r"(pred|predicted|model)_", column, re.IGNORECASE) and column not in chosen.values()
                )
                if is_theirs and any(isinstance(value, list) for value in self.table.column(column)):
                    raise self._ambiguity([own, column], field)
        return chosen

    def is_plain(self, column: str) -> bool:
        """Whether the output's column has a name that the gold's could have."""
        return column.strip().casefold() not in _output_names(self.model)

    def refuse_rivals(self, read: Mapping[str, str], among: Literal["named", "texts", "all"]) -> None:
        """Refuses the file if an unread column could be the output in place of the one that is `read`.

        `among` says which columns count: those that are named like an output, also those of texts, or all.
        """
        field = str(output_field(self.model))
        is_plain = self.is_plain(read[field])
        if not is_plain and read[field].casefold() not in _ALSO_GOLD:
            return
        if set(self.table.names.values()) <= {"id", *read.values()}:
            return
        passed_over = [KEY, *POSITIONS]
        if among != "all":
            passed_over.append(field)
        own = self.table.texts(read[field])
        for path in self.table.paths:
            words = _words(path)
            is_read = re.split(r"[.\[]", path)[0] in read.values() or path in read.values()
            if is_read or path.casefold() in passed_over or _OTHER_WORDS & set(words):
                continue
            values = list(self.table.column(path))
            is_list = any(isinstance(value, list) for value in values)
            parts = (part for value in values for part in (value if isinstance(value, list) else [value]))
            if any(isinstance(part, list | dict | bytes) for part in parts):
                continue
            texts = self.table.texts(path)
            filled = set(texts) - {""}
            if texts == own or not filled:
                continue
            output_word = _OUTPUT_WORD if is_plain and not is_list else _GENERATED_WORD
            is_named = any(map(output_word.fullmatch, words))
            is_text = not all(map(_SCALAR.fullmatch, filled))
            could_be = {
                "named": is_named,
                "texts": is_named or (is_text and not is_list),
                "all": is_named or is_text or all(map(_SCALAR.fullmatch, set(own) - {""})),
            }
            is_free = field != "label" and len(filled) >= min(2, len(own))
            is_coded = field == "label" and len(filled) > 1 and all(map(_CODE.fullmatch, filled))
            are_labels = all(map(self.is_label, filled)) or (is_coded and (is_named or among == "all"))
            if (is_free and could_be[among]) or (are_labels and (is_plain or could_be[among])):
                rival = path + "[]" if is_list and "[]" not in path else path
                raise self._ambiguity([read[field], rival.replace("[]", "[0]")], field)

    def _refuse_other_scores(self, read: str) -> None:
        """Refuses a file in which another column is named like a score, holds only scores, and says otherwise."""
        own = list(map(_as_score, self.table.texts(read)))
        for path in self.table.paths:
            words = _words(path.rpartition(".")[2])
            if path == read or (_OTHER_WORDS - {"judge", *_MEASURES, *_OUTCOMES}) & set(words):
                continue
            is_measure = not _MEASURES.isdisjoint(words[-1:])
            if not is_measure and {*_MEASURES, *_OUTCOMES}.isdisjoint(words):
                continue
            pairs = [(_as_score(text), mine) for text, mine in zip(self.table.texts(path), own, strict=True) if text]
            # Past 1, what is named like an outcome is a count, as `tests_passed` is. A measure may have any scale.
            if not all(theirs is not None and (is_measure or 0 <= theirs <= 1) for theirs, _ in pairs):
                continue
            known = [(theirs, mine) for theirs, mine in pairs if theirs is not None and mine is not None]
            if not any(all(math.isclose(theirs, scale * mine) for theirs, mine in known) for scale in (1, 100)):
                raise self._ambiguity([read, path], "score")

    def _refuse_objects(self, field: str, column: str) -> None:
        """Refuses a column that holds an API's whole reply, or several samples, where one text is read."""
        filled = [value for value in self.table.column(column) if value is not None]
        if filled and all(map(_is_several, filled)):
            inner = [path for path in self.table.paths if path.startswith((f"{column}.", f"{column}["))]
            likely = max(inner, key=lambda path: path.endswith(("content", "text", field)), default=f"{column}[]")
            fix = f"Name the text in it, as with {_map_option(field, likely.replace('[]', '[0]'))}"
            if all(isinstance(value, list) and not isinstance(value[0], dict | list) for value in filled):
                fix = (
                    f"Name one, as with {_map_option(field, column + '[0]')}. If they are runs, a maintainer can score "
                    f"them all with `runs: {max(map(len, filled))}` in benchmark.yaml."
                )
            raise InputError(
                Problem("holds objects or lists, where one text is read", fix, self.table.path, None, column)
            )

    def notes(self, read: Mapping[str, str]) -> Iterator[Problem]:
        """Warns of columns that are ignored although their names are close to a field's."""
        names, path = self.table.names, self.table.path
        unread = sorted(name for name, spelled in names.items() if spelled not in read.values())[:100]
        for field in self.model.model_fields:
            if field == "id" or field in read:
                continue
            if close := difflib.get_close_matches(field, unread, n=1, cutoff=0.8):
                yield Problem("is ignored", f"Did you mean {quoted(field)}?", path, None, close[0])

    def _usual_output_column(self, field: str) -> str | None:
        """The column that has one of the usual names of an output. Refuses the file if two such differ."""
        names = self.table.names
        candidates = {name: self.table.texts(names[name]) for name in _output_names(self.model) if name in names}
        if len(candidates) > 1:
            candidates = {
                name: texts for name, texts in candidates.items() if self._could_be_output(field, name, texts)
            } or candidates
        self._refuse_if_differing(candidates, field)
        return names[next(iter(candidates))] if candidates else None

    def _could_be_output(self, field: str, name: str, texts: list[str]) -> bool:
        """Whether a column could hold the output, which one that is empty or holds objects cannot.

        Where the output is a label, the text that the labels were read from cannot either.
        """
        if not any(texts) or any(isinstance(value, dict) for value in self.table.column(self.table.names[name])):
            return False
        return field != "label" or all(map(self.is_label, set(texts) - {""}))

    def _refuse_if_differing(self, columns: Mapping[str, list[str]], field: str) -> None:
        if len(columns) > 1 and len(set(map(tuple, columns.values()))) > 1:
            raise self._ambiguity([self.table.names[name] for name in columns], field)

    def _ambiguity(self, columns: list[str], field: str) -> InputError:
        what = field if field in ("id", "score") else "system's output"
        message = f"{' and '.join(map(quoted, columns))} could each be the {what}, and they differ"
        options = " or ".join(_map_option(field, column) for column in columns)
        return InputError(Problem(message, f"Say which with {options}, or remove the other.", self.table.path))
