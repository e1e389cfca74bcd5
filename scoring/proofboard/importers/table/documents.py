"""`--documents`: finds the maintainer's file for each document that a table's rows name."""

from collections import defaultdict
from pathlib import Path

from proofboard.board.documents.page_images import PAGES, parse_page_name, zip_pages
from proofboard.files.atomic import write_file
from proofboard.importers.document_copies import copy_of, files_in
from proofboard.importers.draft import Draft
from proofboard.problems import Fault, InputError, Problem, quoted, suggester


def find_documents(draft: Draft, folder: Path, scratch: Path, some: bool) -> None:
    """Adds the file in `folder` of each document that an item names to `draft.copies`.

    A name may lack its .pdf, or be that of a set of page images, which are bound into one file under `scratch`. A row
    whose document is missing is blamed, unless `some` says that the board is to have only some.
    """
    files = files_in(folder)
    images: dict[str, dict[int, Path]] = defaultdict(dict)
    for name, path in files.items():
        if page := parse_page_name(name):
            images[page[0]][page[1]] = path
    fix = suggester([*files, *images], "Add it, or correct the name.")
    sound = [row for row in draft.rows if not row.problems]
    if sound and not any("documents" in row.item for row in sound):
        raise InputError(Problem("no item names a document", "Pass --map documents=PATH.", field="--documents"))
    lacking = set()

    def add_document(name: str) -> str:
        """Records a document's copy, and returns its full name."""
        stem = name.removesuffix(".pdf")
        if name not in files and f"{name}.pdf" in files:
            name = f"{name}.pdf"
        elif name not in files and stem in images:
            if 0 in images[stem]:
                raise Fault(f"the images of {quoted(stem)} count pages from 0", "Name them by their pages from 1.")
            name = stem + PAGES
            if name not in files:
                write_file(files.setdefault(name, scratch / f"{len(files)}{PAGES}"), zip_pages(images[stem]))
        if name in files:
            draft.copies[name] = draft.copies.get(name) or copy_of(name, files[name])
        elif some:
            lacking.add(name)
        else:
            others = " If teams get the others elsewhere, pass --some-documents." if files else ""
            raise Fault(f"there is no file {quoted(name)} in {folder.name}/", fix(name) + others)
        return name

    for row in sound:
        if "documents" not in row.item:
            continue
        try:
            row.item["documents"] = list(map(add_document, row.item["documents"]))
        except Fault as fault:
            row.blame(Fault(fault.message, fault.fix, "documents"))
    if lacking:
        draft.settings["some_documents"] = True
        draft.notes.append(f"The board has {len(draft.copies):,} documents, and lacks {len(lacking):,}.")
