"""The web table without a browser: a seat's pages, and the links and forms on them."""

import atexit
import math
import re
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache, lru_cache
from html import unescape
from html.parser import HTMLParser

from anyio.from_thread import start_blocking_portal
from starlette.testclient import TestClient

from kolvir.core.forms import to_form_fields
from kolvir.table.rate_limits import Limits
from kolvir.web.app import create_app
from kolvir.web.viewer import base_of
from tests.shortcuts import share_routes

ADDRESS = "http://localhost:1970"
SCRIPT = {"X-Kolvir": "1"}
_LINK = re.compile(r'<a\s(?:[^>]*?\s)?href="([^"]*)"')


@dataclass
class Form:
    action: str
    fields: list = field(default_factory=list)
    """(name, value) of each input that is sent as it stands."""
    choices: dict = field(default_factory=dict)
    """The values of each select and each set of radio buttons."""
    ticks: list = field(default_factory=list)
    blanks: list = field(default_factory=list)
    buttons: list = field(default_factory=list)
    untouched: dict = field(default_factory=dict)
    """What a browser sends if nothing is changed."""


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.links, self.forms, self.tags, self.words = [], [], set(), []
        self._select = self._textarea = None
        self.feed(html)

    @property
    def text(self):
        return " ".join(" ".join(self.words).split())

    def handle_data(self, data):
        self.words.append(data)
        if self._textarea:
            self.forms[-1].untouched[self._textarea][-1] += data

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        name, value, kind = has.get("name"), has.get("value") or "", has.get("type")
        self.tags.add(tag)
        if self.forms:
            self._note_untouched(tag, has, name, value)
        if tag == "a":
            self.links.append(has.get("href", ""))
        elif tag == "form":
            self.forms.append(Form(has.get("action", "")))
        elif self.forms and tag == "option" and self._select:
            self.forms[-1].choices.setdefault(self._select, []).append(value)
        elif not self.forms or not name or tag not in ("input", "select", "textarea", "button"):
            return
        elif tag == "select":
            self._select = name
        elif tag == "button":
            self.forms[-1].buttons.append((name, value))
        elif kind == "radio":
            self.forms[-1].choices.setdefault(name, []).append(value)
        elif kind == "checkbox":
            self.forms[-1].ticks.append((name, value))
        elif value or kind == "hidden":
            self.forms[-1].fields.append((name, value))
        else:
            self.forms[-1].blanks.append(name)

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self._select = self._textarea = None

    def _note_untouched(self, tag, has, name, value):
        sent = self.forms[-1].untouched
        is_tick = has.get("type") in ("radio", "checkbox")
        if tag == "option" and self._select and ("selected" in has or self._select not in sent):
            sent[self._select] = [value]
        elif name and tag in ("input", "textarea") and ("checked" in has or not is_tick):
            sent.setdefault(name, []).append(value)
            self._textarea = name if tag == "textarea" else None


parsed = lru_cache(maxsize=256)(Parsed)
"""For reading only. Random play meets many pages that it has met before."""


def links_in(html):
    """As `Parsed.links`, far sooner. A page with a link written in any other way is parsed."""
    found = _LINK.findall(html)
    is_whole = len(found) == len(re.findall(r"<[aA]\s", html))
    return list(map(unescape, found)) if is_whole else parsed(html).links


def web(game):
    """One application for each sitting, built when it is first wanted."""
    if not hasattr(game, "app"):
        game.app = share_routes(create_app(game.campaigns, ADDRESS, Limits(burst=math.inf)))
    return game.app


@cache
def _event_loop():
    """One for all visitors. A client would otherwise start a new one for each request."""
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(start_blocking_portal())


class Visitor:
    """A browser that has opened one seat's link, or none."""

    def __init__(self, game, seat=None):
        self.game, self.seat = game, seat
        self.client = TestClient(web(game), ADDRESS, follow_redirects=False)
        self.client.portal = _event_loop()
        if seat:
            self.base = base_of(seat)
            self.client.get(seat.link()).raise_for_status()

    def get(self, path="/", **query):
        return self.client.get(self.base + path, params=query or None)

    def post(self, path, fields=None, script=True):
        return self.client.post(self.base + path, data=fields, headers=SCRIPT if script else {})

    def send(self, command, **extra):
        """Posts a command as its form would."""
        turn = self.game.table.state.seats[self.seat.id].sends
        fields = {"_turn": turn, **to_form_fields(type(command), dict(command)), **extra}
        return self.post(f"/do/{command.verb()}", {k: v or "" for k, v in fields.items()})

    def crawl(self, also=(), skip=()):
        """Every answer that this seat can reach by links, by address."""
        answers, queue = {}, [f"{self.base}/", *(self.base + path for path in also)]
        while queue:
            url = queue.pop(0).partition("#")[0]
            # Pages that differ only in where they lead back to are one page.
            page = "&".join(
                p for p in url.replace("?", "&").split("&") if not p.startswith("_next")
            )
            if page in answers or not url.startswith(self.base) or any(s in url for s in skip):
                continue
            answer = answers[page] = self.client.get(url)
            is_download = "content-disposition" in answer.headers
            if answer.headers["content-type"].startswith("text/html") and not is_download:
                queue += links_in(answer.text)
        return answers
