"""People at a live table, with no browser and no socket between them and the server's own code."""

import itertools
import re
import secrets

import core
from core.play.live.guest import Guest
from core.play.live.hall import Hall
from core.play.live.host import Host
from core.play.live.store import Store
from core.registry import find_game
from pages.ui.games import stressor, vesuvio, worrywart
from pages.ui.table.live.acts import handle
from pages.ui.table.live.draw import render

VIEWS = {module.TABLE.game.name: module.TABLE for module in (stressor, vesuvio, worrywart)}
BASE = "https://example.org/playbench/live/"
_serials = itertools.count(1)


class Person:
    def __init__(self, party, token=None):
        self.party, self.token = party, token or secrets.token_hex(20)
        self.connect()

    def connect(self):
        self.room = self.party.hall.find(self.party.code, self.token, "here")
        with self.room.changing() as table:
            self.guest = Guest(table, self.token)
            self.room.guests.append(self.guest)

    def request(self, act, value=None, **more):
        where = {"game": self.guest.shared.id, "position": self.guest.position}
        return {"act": act, "value": value, "serial": next(_serials)} | where | more

    def send(self, request):
        handle(self.room, self.guest, self.party.view, request)
        return self.page

    def do(self, act, value=None, **more):
        return self.send(self.request(act, value, **more))

    @property
    def sent(self):
        return render(self.room, self.guest, self.party.view, BASE, presenting=False)

    @property
    def page(self):
        return self.sent["html"]

    def offered(self, act="move"):
        return [int(value) for value in re.findall(rf'data-act="{act}" data-value="(\d+)"', self.page)]


class Party:
    """A host who does not play, and guests who join as they are named."""

    def __init__(self, folder, game, changes=None, players=(), watchers=(), bots=()):
        self.path, self.view, self.people = folder / "tables.sqlite3", VIEWS[game], []
        self.hall = Hall(Store(self.path), find_game)
        self.code, token = self.hall.open(core.design(game, changes or {}, bots=bots))
        self.host = self.arrive(token)
        self.players = [self.join(name, "join") for name in players]
        self.watchers = [self.join(name, "watch") for name in watchers]

    @property
    def table(self):
        return self.host.room.table

    def arrive(self, token=None):
        self.people.append(Person(self, token))
        return self.people[-1]

    def join(self, name, how):
        (person := self.arrive()).do(how, typed={"me": name})
        return person

    def as_host(self, act):
        with self.host.room.changing() as table:
            return act(Host(table, self.host.token))

    def restart(self):
        """Nothing is closed or flushed, as when the server is killed."""
        self.hall = Hall(Store(self.path), find_game)
        for person in self.people:
            person.connect()

    @property
    def to_move(self):
        return next(person for person in self.people if person.offered())

    def finish(self):
        while not self.table.shared.match.over:
            self.to_move.do("move", self.to_move.offered()[-1])
