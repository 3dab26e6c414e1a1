"""Seeded random walks of an impatient visitor on a bad line. After every step:

1. the controls, the header and the figures agree;
2. every design, version and line of play that they made is in the history;
3. nobody is shown another person's cards, and no seat changes hands unasked.
"""

import random
from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from playwright.sync_api import Page, expect

import core
from core.engine.contract.design import preset_title, presets
from core.formats.record import GameRecord, write_record
from core.games.stressor import GAME
from core.games.stressor.text.names import SUIT_NAMES
from core.words import RANKS
from tests.browser.driver import DESKTOP, PHONE, WAIT, Server, position, press, settle, table_root
from tests.browser.line import EXPIRING, Line
from tests.browser.test_live import Guest
from tests.browser.watching import (
    drag_to,
    eventually,
    expire,
    own_work,
    restart,
    shows,
    stored_notebook,
    stored_scene,
    touch,
)

SLIDERS = {"multiplier": 1.0, "starting_hand": 0.4, "carry_over": 0.5}  # how far along each may go
STEPS = {
    "sliders": 5, "preset": 2, "undo": 2, "switch_tab": 1, "moves": 4, "rewind": 2, "bar": 1, "deal": 1,
    "other_tab": 2, "reload": 1, "expiry": 1, "restart": 0.3, "version": 1, "give_away": 1, "guests": 1,
}  # fmt: skip
STATE = """({
    run: document.querySelector('.stApp').dataset.testScriptState,
    drawnFor: playbenchKeeper.data?.numbers,
    sliders: [...document.querySelectorAll('input[type=range]')].map((slider) => slider.value),
    header: document.querySelector('.st-key-design-line')?.innerText,
})"""


@dataclass
class Tab:
    page: Page
    design: object  # that the visitor asked for last
    holder: int | None = None  # who said "I am ..." and has not passed the device on


class Walk:
    def __init__(self, seed, server, line, visitor, screen, bots="mixed"):
        self.dice, self.server, self.line, self.visitor = random.Random(seed), server, line, visitor
        page = visitor(screen)
        self.phone = page.viewport_size == PHONE
        own_work(page, line.url, "stressor", bots=bots, record=self.hot_seat())
        self.tabs, self.designs, self.lines = [Tab(page, core.design("stressor", bots=bots))], set(), set()
        self.versions = {}  # their notes, by design

    @property
    def tab(self):
        return self.tabs[0]

    @property
    def page(self):
        return self.tab.page

    def hot_seat(self):
        design = core.design("stressor", {"players": 3, "nights": 2}, bots="mixed")
        return GameRecord(design, frozenset([0, 1]), self.dice.randrange(1000), names=("Ann", "Bo", ""))

    def press(self, name):
        touch(self.page, self.page.get_by_role("button", name=name).first)

    def start(self, name):
        """Press one of Play's own buttons, which a phone has in a menu."""
        if self.phone:
            self.press("Start or invite")
        touch(self.page, self.page.get_by_text(name, exact=True).locator("visible=true").first)

    def open(self, name):
        touch(self.page, self.page.get_by_role("tab", name=name))
        eventually(self.page, lambda: self.is_at(name.lower()))

    def is_at(self, tab):
        assert stored_scene(self.page, GAME).tab == tab

    def within_reach(self):
        if self.phone or stored_scene(self.page, GAME).tab == "play":  # where the sidebar is folded
            self.open("Simulate")
        risky = {"starting_hand"} if self.tab.design.params.carry_over > 1 else set()  # it may not be less than that
        return [name for name in SLIDERS if name not in risky and (not self.phone or GAME.params.named(name).key)]

    def slider(self, name):
        place = self.page.locator(".st-key-key-sliders" if self.phone else ".stSidebar")
        return place.get_by_role("slider", name=GAME.params.named(name).label)

    @contextmanager
    def sidebar(self):
        self.within_reach()
        if self.phone:
            touch(self.page, self.page.get_by_test_id("stExpandSidebarButton"))
        yield
        if self.phone:
            touch(self.page, self.page.get_by_test_id("stSidebarCollapseButton").get_by_role("button"))
            expect(self.page.get_by_test_id("stSidebar")).not_to_be_in_viewport(ratio=0.1)

    # The steps

    def sliders(self, count=3):
        """Several, without waiting for an answer."""
        for name in self.dice.choices(self.within_reach(), k=count):
            value = drag_to(self.page, self.slider(name), self.dice.random() * SLIDERS[name])
            self.tab.design = self.tab.design.changed({name: value})
            self.page.wait_for_timeout(self.dice.choice([0, 100, 200, 300]))

    def preset(self):
        name = self.dice.choice(list(presets(GAME)))
        with self.sidebar():
            off_centre = {"x": 20, "y": 10}  # a tap on the very centre counts twice, as a screen reader's too
            touch(self.page, self.page.get_by_role("combobox", name="Preset"), position=off_centre)
            touch(self.page, self.page.get_by_role("option", name=preset_title(name), exact=True))
        self.tab.design = self.tab.design.with_preset(name)

    def undo(self):
        before = self.tab.design
        self.sliders(1)
        if (after := self.tab.design) != before:
            self.check()
            self.press("Undo change")
            self.tab.design = before
            if self.dice.random() < 0.5:
                self.check()
                self.press("Redo")
                self.tab.design = after

    def switch_tab(self):
        self.open(self.dice.choice(["Play", "Simulate", "Rules", "Notebook"]))

    def act(self, target):
        """Press something on the table, and look at whose cards then show."""
        replies = table_root(self.page).get_attribute("data-replies")
        self.page.wait_for_selector(".frame:not([aria-busy], .settling)")
        touch(self.page, target)
        expect(table_root(self.page)).not_to_have_attribute("data-replies", replies)
        eventually(self.page, self.table_is_stored)
        self.no_hidden_card_shows()

    def moves(self, count=3):
        self.open("Play")
        for _ in range(count):
            offers = self.page.locator("[data-act=move], [data-act=hand_over], [data-act=go_on]").all()
            if not offers:
                return
            target, at = self.dice.choice(offers), position(self.page)
            kind, value = target.get_attribute("data-act"), target.get_attribute("data-value")
            if kind == "hand_over":
                self.tab.holder = int(value)
            self.act(target)
            if kind == "move":
                record = stored_scene(self.page, GAME).record
                assert record.moves[at] == int(value)
                self.lines.add((record.seed, record.index, record.moves))

    def rewind(self):
        self.open("Play")
        for _ in range(self.dice.randint(1, 3)):
            if position(self.page):
                self.act(self.page.locator("[data-act=back]"))
        self.moves(2)

    def give_away(self):
        """One of two people hands their seat to a bot. The other's cards still wait for their tap."""
        self.open("Play")
        if len(people := stored_scene(self.page, GAME).record.people) > 1:
            if not (menu := self.page.get_by_label(f"Who plays seat {min(people) + 1}")).is_visible():
                touch(self.page, self.page.get_by_text("Who plays", exact=True))
            replies = table_root(self.page).get_attribute("data-replies")
            menu.select_option("A bot")
            expect(table_root(self.page)).not_to_have_attribute("data-replies", replies)
            eventually(self.page, self.table_is_stored)

    def guests(self):
        """A guest takes over the second seat and a watcher looks on, until the table is closed."""
        self.deal()
        self.moves(2)
        self.start("Invite")
        link = self.page.get_by_label("The invitation's link").input_value(timeout=WAIT)
        guest, watcher = (Guest(self.visitor(PHONE), link, name, "Watch").page for name in ("Cy", "Wu"))
        self.page.get_by_label("Who plays seat 2").select_option("Cy")
        expect(guest.locator(".chip.you")).to_have_count(1)
        for _ in range(4):
            page = guest if guest.locator(".yours").count() else self.page
            if offers := page.locator("[data-act=move], [data-act=hand_over], [data-act=go_on]").all():
                page.wait_for_selector(".frame:not([aria-busy], .settling)")
                press(page, self.dice.choice(offers))
            for other in (self.page, guest, watcher):
                expect(table_root(other)).to_have_attribute("data-position", str(position(page)))
            for other, seat in ((self.page, 0), (guest, 1), (watcher, None)):
                up = [
                    bool(each.locator('.card:not([aria-label="A hidden card"])').count())
                    for each in other.locator(".seat").all()
                ]
                assert {n for n, shown in enumerate(up) if shown} <= {seat} or other.get_by_text("Game over").count()
                expect(other.locator(".sitters .who bdi")).to_have_text(["Ann", "Cy", "Player 3"])
        self.start("Close table")
        self.press("Close it for everyone")
        expect(self.page.get_by_text("Who plays", exact=True)).to_be_visible()
        self.tab.holder = None

    def bar(self):
        self.open("Simulate")
        settle(self.page)
        bar = self.page.locator(".chart").first.locator("[data-pick]").last
        bar.evaluate("bar => bar.scrollIntoView({ block: 'center' })")
        touch(self.page, bar, force=True)
        if self.page.evaluate("navigator.maxTouchPoints"):
            self.page.get_by_role("button", name="Watch such a game").tap()
        eventually(self.page, lambda: self.is_at("play"))

    def deal(self):
        record = self.hot_seat()
        self.press("Share and save")
        file = {"name": "game.json", "mimeType": "application/json", "buffer": write_record(record).encode()}
        self.page.locator("input[type=file]").last.set_input_files(file)

        def dealt():
            assert stored_scene(self.page, GAME).record == record

        eventually(self.page, dealt)
        self.page.keyboard.press("Escape")
        self.tab.holder = None
        settle(self.page)

    def version(self):
        """Half the time, the reason is typed on a dead line."""
        self.open("Notebook")
        if self.tab.design in self.versions:
            return
        settle(self.page)
        if dead := self.dice.random() < 0.5:
            self.line.go_dead()
        self.page.get_by_label("Why").fill(note := f"Reason {len(self.versions)}")
        if dead:
            expire(self.line, *(tab.page for tab in self.tabs))
        self.press("Keep version")
        self.versions[self.tab.design] = note

    def other_tab(self):
        if len(self.tabs) == 1:
            page = self.page.context.new_page()
            page.goto(f"{self.line.url}/stressor")
            self.tabs.append(Tab(page, self.tab.design))
            settle(page)
        self.tabs.reverse()
        self.page.bring_to_front()

    def reload(self):
        self.page.reload()
        self.tab.holder = None
        settle(self.page)

    def expiry(self):
        """The line dies unnoticed, and a slider is moved before the session is found to be gone."""
        name = self.dice.choice(self.within_reach())
        settle(self.page)
        expect(self.slider(name)).to_be_attached()  # Streamlit fetches a widget's script when it is first drawn
        self.line.go_dead()
        value = drag_to(self.page, self.slider(name), self.dice.random() * SLIDERS[name])
        self.tab.design = self.tab.design.changed({name: value})
        self.page.wait_for_timeout(400)
        expire(self.line, *(tab.page for tab in self.tabs))

    def restart(self):
        restart(self.server, *(tab.page for tab in self.tabs))

    # What must hold

    def table_is_stored(self):
        assert stored_scene(self.page, GAME).position == position(self.page)

    def all_agree(self):
        design = self.tab.design
        shows(self.page, design)
        for name in SLIDERS:
            for slider in self.page.get_by_role("slider", name=GAME.params.named(name).label).all():
                assert float(slider.input_value()) == design.params.value(name)
        assert stored_scene(self.page, GAME).design == design

    def nothing_is_lost(self):
        notebook = stored_notebook(self.page, GAME)
        assert self.designs <= {saved.design for saved in notebook.designs()}
        assert self.versions == {version.design: version.note for version in notebook.versions()}
        records = [saved.record for saved in notebook.games()]
        for seed, index, moves in self.lines:
            assert (seed, index, moves) in {(each.seed, each.index, each.moves[: len(moves)]) for each in records}

    def no_hidden_card_shows(self):
        scene = stored_scene(self.page, GAME)
        if scene.tab != "play" or scene.viewer is not None or not scene.record.people:
            return
        if self.page.get_by_text("Pass the device to").count():
            self.tab.holder = None
        people, match = scene.record.people, scene.record.match(scene.position)
        holder = min(people) if len(people) == 1 and not scene.record.stints else self.tab.holder
        shown = table_root(self.page).locator("[aria-label]").evaluate_all("all => all.map(each => each.ariaLabel)")
        for seat, sleeper in enumerate(match.view().sleepers):
            if seat != holder and not match.over:
                assert not {f"{RANKS[card // 4]} of {SUIT_NAMES[card % 4]}" for card in sleeper.hand} & set(shown)

    def check(self):
        eventually(self.page, self.all_agree)
        settle(self.page)
        eventually(self.page, self.all_agree)
        self.designs.add(self.tab.design)
        eventually(self.page, self.nothing_is_lost)
        self.no_hidden_card_shows()

    def take(self, steps):
        for step in steps:
            print(step)  # shown if the walk fails
            try:
                getattr(self, step)()
                self.check()
            except AssertionError:
                print(self.page.evaluate(STATE), self.tab.design, self.server.log, sep="\n")
                raise


@pytest.mark.parametrize(
    ("screen", "steps"),
    [
        pytest.param(DESKTOP, "sliders moves other_tab undo expiry", marks=pytest.mark.deploy),
        pytest.param(PHONE, "rewind bar preset restart reload", marks=pytest.mark.slow),
    ],
    ids=["mouse", "touch"],
)
def test_short_walks(upstream, hosted, visitor, screen, steps):
    Walk(screen["width"], upstream, hosted, visitor, screen).take(steps.split())


@pytest.mark.slow
def test_a_walk_with_guests(upstream, hosted, visitor):
    Walk(1, upstream, hosted, visitor, DESKTOP).take(["moves", "give_away", "reload", "guests", "moves"])


@pytest.fixture(scope="module")
def hasty(browser):
    """A server that starts a new run without waiting for the last to stop, as Community Cloud's does."""
    with Server(env=EXPIRING | {"STREAMLIT_RUNNER_FAST_RERUNS": "true"}) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(200))
def test_long_walks(upstream, hasty, visitor, seed):
    server = hasty if seed % 4 < 2 else upstream
    bots = "mixed" if seed % 11 else ()  # by default a preset can bring learners, who practise after every slider
    with Line(server.port) as line:
        walk = Walk(seed, server, line, visitor, PHONE if seed % 2 else DESKTOP, bots)
        walk.take(walk.dice.choices(list(STEPS), list(STEPS.values()), k=12))
