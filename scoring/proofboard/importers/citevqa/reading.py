"""Turns CiteVQA's questions into a draft, with each box of evidence placed in one of its question's PDFs.

`pdfs.py` finds the PDFs, and `convention.py` finds which way the boxes are written.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from proofboard.board.benchmark import natural_order
from proofboard.board.documents.manifest import MANIFEST
from proofboard.board.rows import folded
from proofboard.files.fields import one_line
from proofboard.files.records import SourceRow
from proofboard.files.tables import read_table
from proofboard.importers.citevqa.convention import DESCRIBED_ORDER, Convention, find_convention
from proofboard.importers.citevqa.pdfs import find_copies, pdf_name, read_pdfs
from proofboard.importers.citevqa.rows import NECESSARY, Element, Pdf, Question, absent_columns, parse_row
from proofboard.importers.draft import Draft, DraftRow, FieldOrigin
from proofboard.importers.draft_checks import check_types
from proofboard.problems import Fault, InputError, Problem, quoted, refuse, some, suggestion
from proofboard.tasks.attribution.rows import AttributionGold

_SLICES = [["dataset_type"], ["question_type"], ["language"], ["domain"], ["sub_domain"], ["language", "domain"]]
_THEIR_NAMES = {"id": "index", "answer": "standard_answer", "documents": "pdf_source"}

_INSTRUCTIONS = """\
Answer each question from its PDFs, and cite the evidence for each statement. An item's `documents` are numbered from
1 in the order given, and pages from 1 in the order of the file, whatever number is printed on them.

Cite whole elements: one paragraph, table, figure or note to a box, with a caption or footnote in a box of its own.

Give the system only an item's `question` and `documents`. Its tags serve to break results down, and `source` names
the PDF that holds the evidence.

An item's id is CiteVQA's `index`.
"""


def read_citevqa(
    source: Path,
    pdf_source: Path | None = None,
    documents: Path | None = None,
    box_order: str | None = None,
    first_page: int | None = None,
    without_pdfs: bool = False,
) -> Draft:
    """Reads CiteVQA.json as a draft, and excludes the questions whose PDFs are not all at hand.

    If `pdf_source` or `documents` is not given, it is looked for near `source`.
    """
    table = read_table(source, list(Question.model_fields))
    rows, problems = table.rows, table.problems
    refuse(absent_columns(rows, Question))
    pdf_source = pdf_source or _find_near(source, "--pdf-source", "download/pdf_source.csv", "pdf_source.csv")
    if without_pdfs:
        documents = None
    elif documents is None:
        documents = _find_near(source, "--documents or --without-pdfs", "pdf")
    pdfs, pdf_problems = read_pdfs(pdf_source)
    draft = Draft({}, _INSTRUCTIONS, [_row(row) for row in rows], [*problems, *pdf_problems])
    questions = {row: question for row in draft.rows if (question := parse_row(row.source, Question, row.problems))}
    if pdf_problems:
        # Each question on a PDF whose row is faulty would be blamed for it too.
        raise InputError(*_problems(draft))
    box_pdfs = _pdfs_of_boxes(questions, pdfs, pdf_source)

    usable, excluded = box_pdfs, set[str]()
    if documents:
        usable, convention = _match_to_pdfs(draft, questions, box_pdfs, pdfs, documents, box_order, first_page)
        excluded = {row.id for row in box_pdfs if row not in usable}
    else:
        convention = Convention(box_order or DESCRIBED_ORDER, 1 if first_page is None else first_page)
        draft.notes.append(f"Boxes are taken as {convention}. With no PDFs, relevance is not judged.")
    for row, held in usable.items():
        _fill_row(row, questions[row], held, pdfs, convention)
    _note_necessity({row.id: questions[row] for row in usable}, draft.notes)

    tags = {tag for row in usable for tag in row.item["tags"]}
    draft.settings = {
        "title": "CiteVQA",
        "description": "Questions on long PDFs in English and Chinese, with the boxes that prove each answer, by the "
        "authors of CiteVQA (Ma and others, 2026; for academic, non-commercial use).",
        "task": "attribution",
        **({"documents": MANIFEST} if documents else {"options": {"relevance": False}}),
        "show_documents": False,
        "cluster": "source",
        "slices": [each if len(each) > 1 else each[0] for each in _SLICES if tags.issuperset(each)],
        "contamination": {"answer": 0.8},
    }
    if excluded:
        draft.settings["exclude"] = sorted(excluded, key=natural_order)
    return draft


def _match_to_pdfs(
    draft: Draft,
    questions: Mapping[DraftRow, Question],
    box_pdfs: dict[DraftRow, list[str]],
    pdfs: Mapping[str, Pdf],
    documents: Path,
    box_order: str | None,
    first_page: int | None,
) -> tuple[dict[DraftRow, list[str]], Convention]:
    """The rows whose PDFs are all at hand, and how their boxes are written."""
    needed = sorted({track for row in box_pdfs for track in questions[row].pdf_source})
    copies, lacking = find_copies([pdfs[track] for track in needed], documents, draft.notes)
    draft.copies = {pdf_name(track): copy for track, copy in copies.items()}
    excluded = _excluded_ids(lacking, {row: questions[row] for row in box_pdfs}, draft.notes)
    usable = {row: held for row, held in box_pdfs.items() if row.id not in excluded}
    problems = _problems(draft)
    if not usable:
        if box_pdfs:
            fix = "Name the folder that CiteVQA's download_pdfs.py filled, with --documents."
            problems.append(Problem("holds the PDFs of no question", fix, documents))
        raise InputError(*problems)

    boxes = [
        (copies[track], element)
        for row, held in usable.items()
        for track, element in zip(held, questions[row].evidence, strict=True)
    ]
    try:
        convention, evidence = find_convention(boxes, box_order, first_page, draft.rows[0].source.path)
    except InputError as error:
        raise InputError(*error.problems, *problems) from None
    draft.notes.append(evidence)
    return usable, convention


def _problems(draft: Draft) -> list[Problem]:
    return [*draft.problems, *(problem for row in draft.rows for problem in row.problems)]


def _find_near(source: Path, option: str, *names: str) -> Path:
    """Finds one of `names` in the source's folder or the one above, or else asks for `option`.

    In CiteVQA's own layout, data/validation/CiteVQA.json has them under data/.
    """
    for folder in source.resolve().parents[:2]:
        for name in names:
            if (folder / name).exists():
                return folder / name
    raise InputError(Problem(f"has no {Path(names[0]).name} near it", f"Pass {option}.", source))


def _row(source: SourceRow) -> DraftRow:
    index = folded(source.values).get("index")
    key = "" if isinstance(index, list | dict | bytes) else one_line(index)
    return DraftRow(source, key, origins={ours: FieldOrigin([source], theirs) for ours, theirs in _THEIR_NAMES.items()})


def _pdfs_of_boxes(
    questions: Mapping[DraftRow, Question], pdfs: Mapping[str, Pdf], listed: Path
) -> dict[DraftRow, list[str]]:
    """For each sound row, the track id of the PDF that holds each of its boxes. The other rows are blamed.

    The PDF's name decides before its index, as nothing says where the index counts from.
    """
    bases = {
        element.source_doc_index - question.pdf_source.index(element.source_pdf_name)
        for question in questions.values()
        for element in question.evidence
        if element.source_doc_index is not None and element.source_pdf_name in question.pdf_source
    }

    def pdf_of(question: Question, element: Element) -> str | None:
        name, own = element.source_pdf_name, question.pdf_source
        if name in own or name in pdfs:
            return name if name in own else None
        if len(own) == 1:
            return own[0]
        if len(bases) == 1 and element.source_doc_index is not None:
            return dict(enumerate(own, min(bases))).get(element.source_doc_index)
        return None

    box_pdfs = {}
    for row, question in questions.items():
        for track in question.pdf_source:
            if track not in pdfs:
                row.blame(Fault(f"{listed.name} has no {quoted(track)}", "Add its row there.", "documents"))
        if not question.evidence:
            row.blame(Fault("has no box", "Give the question its evidence.", "evidence"))
        held = [pdf_of(question, element) for element in question.evidence]
        for position, element in enumerate(question.evidence):
            if held[position] is None:
                message = f"{quoted(element.source_pdf_name)} is not among the question's PDFs"
                fix = suggestion(element.source_pdf_name, question.pdf_source)
                row.blame(Fault(message, fix, f"evidence[{position}].source_pdf_name"))
        if not row.problems:
            box_pdfs[row] = list(filter(None, held))
    return box_pdfs


def _excluded_ids(lacking: Mapping[str, str], questions: Mapping[DraftRow, Question], notes: list[str]) -> set[str]:
    """The ids of the questions on a PDF that is `lacking`, with a note for each such PDF.

    A PDF with no evidence in it counts too: without it the question is easier, and its documents renumbered.
    """
    excluded = set()
    for track, cause in lacking.items():
        ids = sorted((row.id for row, question in questions.items() if track in question.pdf_source), key=natural_order)
        notes.append(f"Excluded {some(ids, len(ids))}, as {cause}.")
        excluded.update(ids)
    return excluded


def _fill_row(
    row: DraftRow, question: Question, held: list[str], pdfs: Mapping[str, Pdf], convention: Convention
) -> None:
    """Sets a row's item and gold from its question. `held` has the track id of the PDF of each box."""
    marked = _has_crucial_box(question.evidence)
    evidence: list[dict[str, Any]] = [
        {
            "doc": question.pdf_source.index(track) + 1,
            "page": convention.page(element),
            "box": convention.box(element),
            "crucial": element.necessity == NECESSARY or not marked,
            "text": element.content,
        }
        for track, element in zip(held, question.evidence, strict=True)
    ]
    # An item has one cluster. Joining all the items that share any PDF could leave a few huge ones.
    crucial = Counter(track for track, box in zip(held, evidence, strict=True) if box["crucial"])
    pdf = pdfs[max(question.pdf_source, key=lambda track: crucial[track])]
    tags = {
        "source": pdf.track_id,
        "dataset_type": question.dataset_type,
        "question_type": question.question_type,
        "document_language": question.language,
        "language": pdf.language_label,
        "domain": pdf.domain_label_en,
        "sub_domain": pdf.sub_domain_label_en,
    }
    row.item = {
        "question": question.question,
        "tags": {tag: value for tag, value in tags.items() if value},
        "documents": [pdf_name(track) for track in question.pdf_source],
    }
    row.gold = {"answer": question.standard_answer, "evidence": evidence}
    check_types(row, AttributionGold)


def _has_crucial_box(evidence: Iterable[Element]) -> bool:
    return any(element.necessity == NECESSARY for element in evidence)


def _note_necessity(questions: Mapping[str, Question], notes: list[str]) -> None:
    counts = Counter(element.necessity for question in questions.values() for element in question.evidence)
    tally = ", ".join(f"{count:,} {quoted(value)}" for value, count in sorted(counts.items()))
    notes.append(f"Boxes by necessity, of which {quoted(NECESSARY)} is crucial: {tally}.")
    if ids := sorted(
        (key for key, each in questions.items() if not _has_crucial_box(each.evidence)), key=natural_order
    ):
        notes.append(f"These items have no crucial box, so all their boxes count as crucial: {some(ids, len(ids))}.")
