"""The command `links`, which checks the URLs that a prediction file cites, through `teams/links.py`."""

import json
from collections import Counter
from dataclasses import asdict
from typing import Annotated, Any

import typer

from proofboard.cli.options import File
from proofboard.cli.progress import progress_bar
from proofboard.cli.terminal import INCOMPLETE, say

app = typer.Typer()


def _print(row: dict[str, Any]) -> None:
    # Escaped where a terminal or a workflow's log would obey it. A JSON reader gets the same text either way.
    line = json.dumps(row, ensure_ascii=False)
    print((line if line.isprintable() else json.dumps(row)).replace("##[", "##\\u005b"))


@app.command()
def links(
    file: File,
    only_list: Annotated[bool, typer.Option("--list", help="Only list the URLs, and request none.")] = False,
    max_urls: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="The most that one answer may cite. Default: 200.")
    ] = None,
) -> None:
    """Check the URLs in a prediction file. Prints a line of JSON for each, needs no board, and stores nothing."""
    from proofboard.observers.links.settings import LinkSettings
    from proofboard.tasks.citations.task import MAX_URLS
    from proofboard.teams.links import check_urls, cited_urls
    from proofboard.text.display import counted

    cited = cited_urls(file, max_urls or (None if only_list else MAX_URLS))
    if only_list:
        for key, url in cited:
            _print({"id": key, "url": url})
        return
    ids: dict[str, list[str]] = {}
    for key, url in cited:
        ids.setdefault(url, []).append(key)
    states, causes = Counter[str](), Counter[str]()
    with progress_bar() as progress:
        for link in check_urls(ids, LinkSettings.read()):
            for key in ids[link.url]:
                _print({"id": key, **asdict(link)})
            states[link.state or "not checked"] += 1
            if not link.state:
                causes[link.reason] += 1
            progress("URLs", states.total(), len(ids))
    tally = ", ".join(f"{count:,} {state}" for state, count in states.most_common())
    total = counted(len(ids), "distinct URL")
    say(f"{total}: {tally}." if ids else f"{total}.")
    for cause, count in causes.items():
        say(f"incomplete: {counted(count, 'URL')}: {cause}")
    raise typer.Exit(INCOMPLETE if causes else 0)
