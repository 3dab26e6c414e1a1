"""One connected device's view of a live table."""

from collections.abc import Collection

from core.play.device import Viewer
from core.play.live.state import HOST, Member
from core.play.live.table import LiveTable


class Guest(Viewer):
    """Who this is follows from the token alone, which is looked up afresh each time that the table is."""

    def __init__(self, table: LiveTable, token: str) -> None:
        super().__init__(table.shared)
        self.table, self.token = table, token
        self.member: Member | None = None
        self.name = ""  # as typed so far, before joining
        self._shown = ("", 0)
        self.catch_up(table)

    def catch_up(self, table: LiveTable) -> None:
        self.table, self.shared, self.member = table, table.shared, table.holder_of(self.token)
        if self._shown != (now := (self.shared.id, self.position)):
            self._shown, self.selected, self.message = now, None, ""

    @property
    def number(self) -> int | None:
        return self.member.number if self.member else None

    @property
    def is_host(self) -> bool:
        return self.number == HOST

    def eyes(self) -> int:
        return self.table.eyes_of(self.number)

    def own_seats(self) -> Collection[int]:
        return self.table.seats_of(self.number)

    def may_move(self) -> bool:
        return self.table.may_move(self.number)

    def may_write(self, seat: int) -> bool:
        return self.table.may_write(self.number, seat)
