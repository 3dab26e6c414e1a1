from enum import IntEnum
from typing import NamedTuple

import pytest

from core.engine.contract.events import Journal, Log, event, events_in, tell
from core.engine.machine.compiled import called_from_python
from core.engine.machine.records import address


class Tier(IntEnum):
    LOW = 0
    HIGH = 1


@event
class Gave(NamedTuple):
    seat: int
    cards: int
    tier: Tier
    gladly: bool
    to: int


@event
class Dawned(NamedTuple):
    pass


@called_from_python
def give(log: Log, seat: int) -> None:
    tell(log, Gave(seat, 2**60, Tier.HIGH, to=-1, gladly=seat > 1))
    tell(log, Dawned())


def test_events_reach_a_listener_with_their_classes_and_types():
    log, journal = Log.new(), Journal.new()
    give(log, 1)
    log.journal = address(journal)
    give(log, 2)
    assert repr(events_in(journal)) == repr([Gave(2, 2**60, Tier.HIGH, True, -1), Dawned()])


def test_an_event_with_too_many_fields_is_refused():
    with pytest.raises(TypeError, match="at most 5 fields"):
        event(NamedTuple("Wide", [(name, int) for name in "abcdef"]))
