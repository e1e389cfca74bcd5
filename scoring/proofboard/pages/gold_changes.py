"""Sets an item's old gold beside its new gold, for the page Changes."""

from proofboard.language import tr
from proofboard.pages.view import VersionView
from proofboard.tasks.abilities import Explains
from proofboard.tasks.blocks import Decisions, Passages, Places, Text, Texts


def gold_changes(old: VersionView, new: VersionView, item: str) -> list[tuple[str, str, str]]:
    """The title, the old text and the new text of each part that differs. Nothing, if either gold is sealed."""
    if not (old.leaderboard and new.leaderboard):
        return []
    was, now = _parts(old, item), _parts(new, item)
    return [(title, was.get(title, ""), now.get(title, "")) for title in was | now if was.get(title) != now.get(title)]


def _parts(view: VersionView, item: str) -> dict[str, str]:
    """Each part of an item's gold as a text, by its title, without quotes that the site may not show."""
    task, parts = view.definition.task, {}
    for block in Explains.of(task).describe_gold(view.benchmark.items[item], task.gold[item]):
        if isinstance(block, Text | Texts) and (view.benchmark.shows_documents or not block.quotes):
            parts[block.title] = block.text if isinstance(block, Text) else " · ".join(block.texts)
        elif isinstance(block, Decisions):
            parts[block.title] = " · ".join(f"{row.subject} {row.note}" for row in block.rows)
        elif isinstance(block, Places):
            for mark in block.marks:
                box = ", ".join(f"{edge:g}" for edge in mark.box)
                parts[mark.label] = f"{mark.document or ''} {tr('Page {page}', page=mark.page)} [{box}]"
        elif isinstance(block, Passages):
            parts |= {label: passage for passage, label in block.labels.items()}
    return parts
