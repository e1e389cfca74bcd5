"""Walking a built site."""

import html
import re
from functools import cache
from urllib.parse import unquote, urljoin, urlsplit


def pages_of(site):
    """Without the redirects in latest/."""
    paths = [path.relative_to(site).as_posix().removesuffix("index.html") for path in site.rglob("index.html")]
    return sorted(path for path in paths if "/latest/" not in path)


def settle(page):
    """Has the page load all that it loads on demand, and unfold all that is folded."""
    if "/items/" in page.url or "/compare/" in page.url:
        page.wait_for_load_state("networkidle")
    page.evaluate("document.querySelectorAll('article details').forEach(part => part.open = true)")
    page.evaluate("document.querySelectorAll('article .pb-menu').forEach(part => part.open = false)")
    for chart in page.locator(".pb-plot:visible").all():
        chart.scroll_into_view_if_needed()
        chart.locator("svg").first.wait_for()


@cache
def _anchors(path):
    return {"", *map(html.unescape, re.findall(r' id="([^"]*)"', path.read_text(encoding="utf-8")))}


def broken_links(page, site):
    for link in set(page.eval_on_selector_all("a[href]", "links => links.map(link => link.getAttribute('href'))")):
        if (address := urljoin(page.url, link)).startswith("http://127.0.0.1"):
            target = site / unquote(urlsplit(address.removeprefix(page.base)).path)
            target = target / "index.html" if target.is_dir() else target
            is_there = address.startswith(page.base) and target.is_file()
            if not is_there or ("#" in address and unquote(urlsplit(address).fragment) not in _anchors(target)):
                yield link


def planted(page):
    """What `boards.HOSTILE` would have made of the page, had it been taken for markup."""
    selector = "img[src=x], [onclick], [onerror], a[href^=javascript], a[*|href^='https://example.invalid']"
    found = page.evaluate("selector => [...document.querySelectorAll(selector)].map(each => each.outerHTML)", selector)
    return found + ["a script"] * bool(page.evaluate("window.hacked")) + ["a file"] * ("site_name:" in page.content())


def downloaded(page, control):
    """The name and the bytes of the file that a click on `control` saves."""
    if "Firefox" in page.evaluate("navigator.userAgent"):
        # Playwright hears of no download there, so the file is taken from the link that would save it.
        page.evaluate("window.saved = null; HTMLAnchorElement.prototype.click = function () { saved = this }; 0")
        control.click()
        page.wait_for_function("saved")
        name, data = page.evaluate("async () => [saved.download, [...await (await fetch(saved.href)).bytes()]]")
        return name, bytes(data)
    with page.expect_download() as waiting:
        control.click()
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()
