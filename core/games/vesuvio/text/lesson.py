"""Which paragraph of the rulebook each event brings up in a lesson."""

from core.engine.contract.teaching import Teaching
from core.games.vesuvio.rules import events

TEACHING = Teaching(
    first=("action-points", "counters"),
    topics={
        events.Equipped: ("equipment",),
        events.Stepped: ("climb",),
        events.Unfinished: ("unfinished",),
        events.Dug: ("dig",),
        events.Kept: ("total",),
        events.Cheered: ("cheer",),
        events.Hindered: ("hinder",),
        events.TookSpecial: ("special",),
        events.Erupted: ("lava",),
        events.Slid: ("slide",),
        events.Died: ("caught",),
        events.Escaped: ("escape",),
        events.Won: ("scoring", "winning"),
    },
)
