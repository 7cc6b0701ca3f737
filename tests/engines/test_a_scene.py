"""One short scene in the engine of every iPhone browser, and in Firefox."""

import time
from functools import partial

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from kolvir.core.views import TRUTH
from tests.browsing import PHONE, Site
from tests.engines.drivers import PATIENCE, firefox, webkit
from tests.engines.faults import NOTED, note_faults
from tests.forking import Fork
from tests.picture_files import id_of, plain
from tests.sitting import Sitting
from tests.trumping import call, do

# The warning is Selenium's, about a call that it makes itself.
pytestmark = [pytest.mark.browser, pytest.mark.filterwarnings("ignore:setting remote_server_addr")]

BOX = ".composer textarea"
_FIND = """const [css, words] = arguments;
    return [...document.querySelectorAll(css)].find((one) => one.textContent.includes(words))"""

_IN_SIGHT = """const { x, y, width, height } = arguments[0].getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === arguments[0]"""
_OVERFLOW = """const page = document.documentElement;
    return [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight]"""


class Phone:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script
        driver.set_window_rect(width=PHONE, height=800)

    def until(self, check, what=""):
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, [StaleElementReferenceException])
        return wait.until(lambda _: check(), what)

    def find(self, css, words=""):
        return self.until(lambda: self.run(_FIND, css, words), f"No {css} says “{words}”.")

    def tap(self, css, words=""):
        self.find(css, words).click()

    def arrive(self, css):
        self.find(css)
        self.until(lambda: self.run("return document.readyState") == "complete")

    @property
    def typed(self):
        return self.run("return arguments[0].value", self.find(BOX))

    def overflow(self):
        """How far the page scrolls, sideways and down."""
        assert self.run("return innerWidth") == PHONE
        return self.run(_OVERFLOW)


@pytest.fixture(params=[webkit, firefox])
def phone(request, tmp_path, monkeypatch):
    for name, value in {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "no_proxy": "*"}.items():
        monkeypatch.setenv(name, value)
    with request.param(tmp_path) as driver:
        yield Phone(driver)


@pytest.fixture
def site(phone, tmp_path):
    site = Site(None, tmp_path, "serve")
    site.run = partial(Fork, prepare=note_faults)
    yield site.start()
    site.stop()
    assert "Traceback" not in site.log, site.log


@pytest.fixture
def game(site):
    """The GM and the other players act here, and the server shows what they do."""
    game = Sitting(site.folder / "data", "diceless")
    game.now = time.time()
    yield game
    game.campaigns.store.close()


def test_a_short_scene(phone, site, game):
    def join(who, first):
        phone.driver.get(game.seat(who).link(f"http://127.0.0.1:{site.port}"))
        phone.arrive(first)
        assert phone.overflow()[0] == 0

    def hears(who, words):
        phone.until(lambda: game.table.refresh() or any(words in one for one in game.story(who)))

    for name in ("Ada", "Bram", "Cleo"):
        do(game, None, "invite-player", name=name)
    ada, bram, cleo = (seat.character for seat in game.table.state.open_seats() if seat.character)
    # Its title makes a choice of hearers that is wider than the phone.
    title = "A long night in the library of Castle Amber"
    do(game, None, "open-scene", title=title, who=[ada, bram, cleo])
    join(ada, BOX)
    assert phone.overflow() == [0, 0]

    do(game, None, "narrate", words="The lamps gutter.")
    phone.find("#story .telling", "The lamps gutter.")
    # It is the stream that works, and not only the polling that would stand in for it.
    phone.until(lambda: not phone.run("return sessionStorage.polls"))
    phone.find(BOX).send_keys("Who is there?")
    phone.tap("#say")
    phone.find("#story .own", "Who is there?")
    hears(bram, "Who is there?")

    phone.find(BOX).send_keys("I climb")
    do(game, bram, "whisper", to=[cleo], words="She suspects us.")
    do(game, bram, "say", words="Only the wind.", scene="table")
    phone.find("#story .line", "Only the wind.")
    phone.driver.switch_to.active_element.send_keys(" the")
    assert phone.typed == "I climb the"
    phone.driver.refresh()
    phone.find(".composer .restored")
    assert phone.typed == "I climb the"
    hears(cleo, "She suspects us.")
    assert not phone.run(_FIND, "html", "She suspects us.")

    phone.find(BOX).send_keys(" stair.")
    phone.tap("#ways button", "Try it")
    phone.find("#waiting", "I climb the stair.")
    join(None, "#tell")
    phone.find("#story .line", "Who is there?")
    phone.tap("#rulings .draft button.primary", "Accept")
    phone.find("#story .telling", "I climb the stair.")
    join(ada, BOX)
    phone.find("#story .telling", "I climb the stair.")
    assert phone.typed == ""

    do(game, None, "narrate", words="\n".join(["The stair goes on."] * 60))
    phone.find("#story .telling", "The stair goes on.")
    phone.run("arguments[0].scrollTop = -500", phone.find("#story-scroller"))
    phone.until(partial(phone.run, _IN_SIGHT, phone.find(".to-latest")), "No way to the latest.")

    game.table.refresh()
    game.table.pictures.add(plain("red"), TRUTH)
    do(game, None, "set-look", who=bram, picture=id_of("red"))
    call(game, bram, ada)
    phone.tap("#asked button", "Answer")
    phone.find("[name=hearers] option:checked", "Trump call")
    phone.find(BOX).send_keys("Bring me through.")
    phone.tap("#say")
    hears(bram, "Bring me through.")
    assert not any("Bring me through." in one for one in game.story(cleo))
    phone.tap("nav a", "Trumps")
    portrait = phone.find(f".portrait[src*='{id_of('red')}']")
    phone.run("arguments[0].scrollIntoView()", portrait)
    phone.until(lambda: phone.run("return arguments[0].naturalWidth", portrait) == 24)

    assert phone.run(NOTED) == ""
    # A fault would have been noted.
    phone.run("new Image().src = 'data:,'")
    phone.until(lambda: "securitypolicyviolation" in phone.run(NOTED))
