"""Lets a task fit a draft to its data, as by choosing metrics that suit the gold.

The task's side of this is `Imports.prepare`, in `tasks/abilities.py`.
"""

from proofboard.importers.draft import Draft
from proofboard.problems import Fault, InputError
from proofboard.tasks.abilities import Imports, Source
from proofboard.tasks.contract import AnyTask


def fit_to_data(draft: Draft, task: type[AnyTask], given: set[str], is_repeat: bool) -> None:
    """Lets the task adjust a draft's faultless rows, options and settings in place.

    Settings that the maintainer has `given`, and all those of an import that is repeated, stay as they are.
    """
    rows = [row for row in draft.rows if row.gold and not row.problems]
    options = draft.settings.get("options", {})
    if not rows or not isinstance(options, dict):
        return
    defaults = {name: info.default for name, info in task.options_type.model_fields.items()} if is_repeat else {}
    items, golds = [row.item for row in rows], [row.gold for row in rows]
    source = Source(items, golds, defaults | options, draft.has_cells, draft.is_parallel_text)
    try:
        Imports.of(task).prepare(source)
    except Fault as fault:
        raise InputError(fault.at(rows[0].source.path)) from None
    draft.notes += source.notes
    if not is_repeat:
        if source.options:
            draft.settings["options"] = source.options
        draft.settings |= {
            key: each for key, each in source.settings.items() if key not in given | draft.settings.keys()
        }
