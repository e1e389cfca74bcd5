"""Debian's Firefox, driven over WebDriver BiDi, in the place of Playwright's browser.

That takes Playwright 1.60: the pinned one sends a command that Firefox ESR does not know.
"""


class Firefox:
    """Firefox takes its colour scheme and scripting from preferences, so each choice of them gets a browser."""

    def __init__(self, playwright, path):
        self._launch, self._path, self._browsers = playwright.firefox.launch, path, {}

    def new_context(self, color_scheme="light", java_script_enabled=True, reduced_motion=None, **options):
        preferences = {
            "layout.css.prefers-color-scheme.content-override": int(color_scheme == "light"),
            "javascript.enabled": java_script_enabled,
            "ui.prefersReducedMotion": 1,
            # A page that comes back from this cache never tells Playwright that it has loaded.
            "browser.sessionhistory.max_total_viewers": 0,
        }
        key = color_scheme, java_script_enabled
        if key not in self._browsers:
            self._browsers[key] = self._launch(
                channel="moz-firefox", executable_path=self._path, firefox_user_prefs=preferences
            )
        return self._browsers[key].new_context(**options)
