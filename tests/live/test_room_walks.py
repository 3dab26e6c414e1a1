"""Seeded random walks at one table. A host, guests and watchers press whatever their pages offer, and after each step:

1. no device is sent a card that it may not see;
2. no seat has changed hands unasked, and the usual people are back after a prepared game;
3. no bot has moved for a person unasked, and who made the earlier moves is as it was;
4. no two seats share a name, and no game is two playtests.
"""

import html
import json
import random
import re
from functools import cache

import pytest

import core
from core.engine.contract.game import ONLOOKER, TEACHER, Voice
from core.engine.playing.match import Match
from core.formats.notebook import Notebook
from core.formats.record import GameRecord
from core.play.games import present
from core.play.lessons.deals import lesson_game
from core.play.state import A_BOT, HOST, Sitter
from pages.ui.bench.playing import Playing
from tests.live.party import VIEWS, Person, hall_at

SHORT = {
    "stressor": {"players": 3, "nights": 1, "turns": 2},
    "vesuvio": {"players": 3, "eruption_threshold": 4, "max_rounds": 20, "equipment": False},
    "worrywart": {"villains": 2, "turns": 4},
}
RESEATING = ("seat:", "take_over", "sit", "stand", "join", "leave", "deal")
WEIGHTS = {"move": 12, "hand_over": 20, "go_on": 10, "deal": 4, "join": 30, "watch": 15, "let_in": 20, "claim": 30}
WEIGHTS |= {"agree": 20, "ask_the_class": 3, "go_ahead": 8, "coach": 0, "review": 0, "answer": 0, "leave": 0.3}
STEPS = {"press": 60, "arrive": 4, "invite": 2, "lesson": 1, "show_me": 1, "reopen": 1, "new_game": 1.5, "restart": 1}
lesson_for = cache(lesson_game)


class Walk:
    def __init__(self, game, seed, folder):
        self.dice, self.view, self.design = random.Random(seed), VIEWS[game], core.design(game, SHORT[game])
        self.path, self.code = folder / "tables.sqlite3", ""
        self.hall, self.playing = hall_at(self.path), Playing(Notebook(self.design.game))
        self.playing.deal(self.design, [Sitter(HOST, "Alice"), Sitter(HOST, "Bob"), Sitter(A_BOT)], seed)
        self.host = Person(self, self.playing.play.token, self.playing.room, self.playing.play)
        self.people, self.games, self.sitting = [self.host], set(), self.table.state.sitting.id
        self.tapped, self.shared_device, self.agreed = None, True, False

    @property
    def table(self):
        return self.host.room.table

    # The steps. Each returns the act that it sent, if any.

    def press(self):
        offers = []
        for person in self.people:
            page = person.page
            found = re.findall(r'data-act="([\w:]+)"(?: data-value="(-?\d+)")?', page)
            menus = re.findall(r'<select[^>]*data-change="([\w:]+)">(.*?)</select>', page)
            found += [(act, self.dice.choice(re.findall(r'value="(-?\d*)(?:auto)?"', items))) for act, items in menus]
            kinds = [act for act, _ in found]
            offers += [(WEIGHTS.get(act, 0.7) / kinds.count(act), person, act, value) for act, value in found]
        _, person, act, value = self.dice.choices(offers, [offer[0] for offer in offers])[0]
        if person is self.host and act in ("hand_over", "take_over"):
            self.tapped = self.table.shared.match.actor
        self.saving = person if act.startswith("save") else None
        self.agreed |= act == "agree"
        typed = {"me": self.dice.choice(["Ann", "Bo", "Cy", "alice", "Bot 3"])} if act in ("join", "watch") else {}
        request = person.request(act, int(value) if value else None, typed=typed)
        for _ in range(self.dice.choice([1, 2])):  # a request may arrive twice
            person.send(request)
        return act

    def arrive(self):
        if self.code and len(self.people) < 6:
            self.people.append(Person(self))

    def invite(self):
        if not self.code:
            self.playing.save_play()
            self.hall.admit(self.host.room, self.design)
            self.code, self.tapped = self.host.room.code, None
            self.host.connect()
            return "deal"
        return None

    def lesson(self):
        with self.playing.changing(self.design) as room:
            present(room, lesson_for(self.design))

    def show_me(self):
        self.playing.start(GameRecord.of(Match(self.design, self.dice.randrange(99)).finish()), 2, TEACHER)

    def reopen(self):
        if games := self.playing.earlier_games():
            self.playing.reopen(self.dice.choice(games))

    def new_game(self):
        self.playing.deal(self.design)

    def restart(self):
        if self.code:
            self.hall, self.tapped = hall_at(self.path), None
            for person in self.people:
                person.connect()
            self.playing.room, self.playing.play = self.host.room, self.host.device

    # What must hold

    def may_see(self, person):
        """Worked out from what was pressed, apart from the table's own rule."""
        table, state, match = self.table, self.table.state, self.table.shared.match
        seats = [seat for seat, who in state.seats.items() if who == person.device.number]
        asked = state.poll and (self.agreed or state.seats.get(match.actor, HOST) == HOST)
        allowed = {ONLOOKER, *([match.actor] if asked and not seats else [])}
        if person is self.host:
            bots_only = state.sitting.prepared and not (table.shared.record.people or self.shared_device)
            own = [self.tapped] if self.shared_device else seats
            return allowed | {state.host_view, *own, *([TEACHER] if bots_only else [])}
        shown = self.may_see(self.host) if state.watchers_view is None else {state.watchers_view}
        return allowed | set(seats or shown)

    def no_card_is_given_away(self):
        shared = self.table.shared
        if not shared.match.game.secrets or shared.match.over:
            return
        real, names = shared.match, shared.record.player_names
        for person in self.people:
            page, eyes = person.page, person.device.eyes
            assert not (self.table.secret and re.search(f"{shared.record.seed}|{shared.record.index}", page))
            if (
                person is self.saving
                and person.device.file
                and not (person is self.host or shared.finished or self.table.state.sitting.ended)
            ):
                saved, deal = json.loads(person.device.file[1]), (shared.record.seed, shared.record.index)
                assert (saved["seed"], saved["index"]) != deal
            if not person.device.member or not self.table.started:
                assert 'class="stage"' not in page
                continue
            assert eyes in self.may_see(person)
            if eyes != TEACHER:
                shared.match = real.redealt(self.dice.randrange(len(names)) if eyes == ONLOOKER else eyes, 99)
                assert person.page == page
                shared.match = real
                steps = range(shared.position + 1)
                told = [
                    {line.text for n in steps for line in real.lines(n, Voice(names, who))} for who in (TEACHER, eyes)
                ]
                words = html.unescape(page)
                assert [text for text in told[0] - told[1] if text in words] == []

    def who_did_what(self):
        record, actors = self.table.shared.record, self.table.shared.record.match().actors
        return [(*record.stint_at(seat, n)[2:], n in record.stand_ins) for n, seat in enumerate(actors, 1)]

    def take(self, step):
        table, self.saving = self.table, None
        sitters, usual = [table.sitter(seat) for seat in table.seats], table.usual
        line, sitting, moves, position = (
            table.shared.id,
            table.state.sitting.id,
            self.who_did_what(),
            table.shared.position,
        )
        act = getattr(self, step)() or step
        print(act)  # shown if the walk fails
        self.playing.save_play()
        table, record = self.table, self.table.shared.record
        if table.state.sitting.id != self.sitting:
            self.sitting, self.tapped = table.state.sitting.id, None
            self.shared_device = len({each.seat for each in record.stints if each.person} | {*table.seats_of(HOST)}) > 1
            self.shared_device &= table.started and bool(table.seats_of(HOST))
        self.shared_device |= table.started and len(table.seats_of(HOST)) > 1
        self.agreed &= table.state.poll is not None
        if "Pass the device" in self.host.page:
            self.tapped = None
        self.no_card_is_given_away()

        if table.state.sitting.id == sitting:
            assert act.startswith(RESEATING) or [table.sitter(seat) for seat in table.seats] == sitters
            kept, now = len(moves) if table.shared.id == line else position, self.who_did_what()
            assert now[:kept] == moves[:kept]
            assert act in ("stand_in", "finish") or not any(stood_in for *_, stood_in in now[kept:])
        elif act != "deal" and any(each.name for each in usual):
            assert [each for each in table.usual if each.who >= HOST] == [each for each in usual if each.who >= HOST]
        assert len({name.casefold() for name in record.player_names}) == len(record.player_names)
        if table.shared.match.over:
            self.games.add(record.playtest)
        assert len(self.playing.notebook.playtests()) <= len(self.games)


def walk(game, seed, folder, steps):
    walk = Walk(game, seed, folder)
    for step in walk.dice.choices(list(STEPS), list(STEPS.values()), k=steps):
        walk.take(step)


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    monkeypatch.setattr("secrets.randbelow", random.Random(0).randrange)


@pytest.mark.parametrize(("game", "seed"), [("stressor", 0), ("stressor", 1), ("vesuvio", 2), ("worrywart", 3)])
def test_short_walks(game, seed, tmp_path):
    walk(game, seed, tmp_path, 45)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10, 34))
def test_long_walks(seed, tmp_path):
    walk(["stressor", "vesuvio", "stressor", "worrywart"][seed % 4], seed, tmp_path, 300)
