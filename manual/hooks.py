"""What MkDocs needs in order to show the manual as GitHub does. `manual/mkdocs.yml` loads this file."""

import re


def on_page_content(html: str, **_: object) -> str:
    """Removes the backslash that GitHub needs before a bar in a table's cell, which MkDocs would show in code."""
    return re.sub(r"<td>.*</td>", lambda cell: cell[0].replace(r"\|", "|"), html)
