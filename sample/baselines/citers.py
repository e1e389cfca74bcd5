"""The citations baselines. Each quotes two sentences from a crawl of the sample's websites, and cites their pages.

The last two functions play the model in `proofboard links --correct`: they revise an answer that has bad URLs.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urljoin

from sample.baselines.bm25 import Index
from sample.baselines.words import terms
from sample.jsonl import Row

QUOTES = 2
_CITATION = re.compile(r" \(\[[^]]*\]\((?P<url>[^)]*)\)\)")


@dataclass(frozen=True)
class Snippet:
    """One sentence of a crawl, with the page that it was on."""

    organisation: str
    heading: str
    url: str
    text: str


def search(question: str, crawl: Sequence[Snippet]) -> list[Snippet]:
    """The best sentences on the site of the organisation that the question starts with."""
    organisation, _, asked = question.partition(": ")
    site = [snippet for snippet in crawl if snippet.organisation == organisation]
    return [site[n] for n in Index(snippet.text for snippet in site).ranked(terms(asked))[:QUOTES]]


def copy_urls(question: str, crawl: Sequence[Snippet]) -> Row:
    return {"answer": " ".join(_cited(each, each.url) for each in search(question, crawl))}


def guess_urls(question: str, crawl: Sequence[Snippet]) -> Row:
    """Keeps only a page's host, and makes up the path from its heading, as a model does that recalls no address."""
    return {"answer": " ".join(_cited(each, _guess(each)) for each in search(question, crawl))}


def _cited(snippet: Snippet, url: str) -> str:
    return f"{snippet.text} ([{snippet.heading}]({url}))"


def _guess(snippet: Snippet) -> str:
    return urljoin(snippet.url, "/" + "-".join(re.findall(r"\w+", snippet.heading.lower())))


def cite_archive(answer: str, bad_urls: Sequence[Row]) -> Row:
    """Cites a bad URL's archived copy in its place, and removes the citation if there is none."""
    copies = {bad["url"]: bad.get("archived") for bad in bad_urls}

    def revised(citation: re.Match[str]) -> str:
        url = copies.get(citation["url"], citation["url"])
        return citation[0].replace(citation["url"], url) if url else ""

    return {"answer": _CITATION.sub(revised, answer)}


def delete_links(answer: str, bad_urls: Sequence[Row]) -> Row:
    """Removes every citation, the good ones too."""
    return {"answer": _CITATION.sub("", answer)}
