"""A built site in a browser, served under a sub-path as on GitHub Pages."""

import contextlib
import functools
import http.server
import threading

import pytest

SUB_PATH = "/a/board/"


class _Handler(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        return super().translate_path(path.removeprefix(SUB_PATH[:-1]))

    def log_message(self, *arguments):
        pass


class _Server(http.server.ThreadingHTTPServer):
    def handle_error(self, *arguments):
        """A browser may hang up in the middle of an answer."""


@pytest.fixture
def visit(browser):
    """`page = visit(site, "benchmarks/b/v1/")` opens a page of the site in that folder.

    `page.base` is the site's address, `page.requested` lists the paths asked for so far, and `page.faults` what went
    wrong: console errors, dialogs, failed requests and those for anything outside the site. Any fault fails the test.
    """
    faults = []

    def open_page(site, path="", *, width=1360, scheme="light", javascript=True, **options):
        server = stack.enter_context(_Server(("127.0.0.1", 0), functools.partial(_Handler, directory=site)))
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        stack.callback(server.shutdown)
        context = browser.new_context(
            viewport={"width": width, "height": 900}, color_scheme=scheme, java_script_enabled=javascript, **options
        )
        stack.callback(context.close)
        page = context.new_page()
        base = page.base = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        page.requested, page.faults = [], faults

        def refuse(route):
            faults.append(f"asked for {route.request.url}")
            route.abort()

        def failed(request):
            # Leaving a page cancels what it was still loading.
            if request.failure not in ("net::ERR_ABORTED", "NS_BINDING_ABORTED"):
                faults.append(f"{request.failure}: {request.url}")

        context.route(lambda url: not url.startswith((base, "blob:", "data:")), refuse)
        page.on("request", lambda request: page.requested.append(request.url.removeprefix(base)))
        page.on("requestfailed", failed)
        page.on("response", lambda answer: answer.status >= 400 and faults.append(f"{answer.status}: {answer.url}"))
        page.on("console", lambda message: message.type == "error" and faults.append(f"{page.url}: {message.text}"))
        page.on("pageerror", lambda error: faults.append(f"{page.url}: {error}"))
        page.on("dialog", lambda dialog: (faults.append(f"dialog: {dialog.message}"), dialog.dismiss()))
        page.goto(base + path)
        return page

    with contextlib.ExitStack() as stack:
        yield open_page
    assert faults == []


@pytest.fixture(scope="session")
def axe():
    """`assert axe(page) == []`: the serious and critical findings on the page as it is now."""
    from axe_playwright_python.sync_playwright import Axe

    def findings(page):
        violations = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
        return [
            f"{violation['id']} at {node['target']}: {node['failureSummary']}"
            for violation in violations
            for node in violation["nodes"]
            if node["impact"] in ("serious", "critical")
        ]

    return findings
