"""The Chromium on PATH, with every request that would leave the machine blocked and counted."""

import re
import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field

from playwright.sync_api import Page, sync_playwright

OUTSIDE = re.compile(r"^(https?|wss?)://(?!(127\.0\.0\.1|localhost)[:/])")
# Playwright's own way to block requests would turn off the cache, and with it compiled scripts.
OFFLINE = [
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def find_chromium():
    # The headless shell takes less than half the time of the whole browser.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def launch_chromium(*flags):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=[*OFFLINE, *flags])


@dataclass
class Visit:
    page: Page
    outside_requests: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


@contextmanager
def offline_visit(browser, width=1100, height=900, **context_options):
    with browser.new_context(
        viewport={"width": width, "height": height}, **context_options
    ) as context:
        visit = Visit(context.new_page())

        def note_request(request):
            if OUTSIDE.match(request.url):
                visit.outside_requests.append(request.url)

        def note_console(message):
            if message.type == "error":
                visit.errors.append(f"{message.text} ({message.location['url']})")

        context.on("request", note_request)
        visit.page.on("console", note_console)
        visit.page.on("pageerror", lambda error: visit.errors.append(str(error)))
        yield visit
