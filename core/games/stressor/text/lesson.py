"""Which paragraph of the rulebook each event brings up in a lesson."""

from core.engine.contract.teaching import Teaching
from core.games.stressor.rules import events

TEACHING = Teaching(
    first=("cards", "counters"),
    topics={
        events.HourStruck: ("hours",),
        events.Dealt: ("draw",),
        events.Offered: ("draw",),
        events.TookFaceUp: ("draw",),
        events.Waited: ("choose",),
        events.Focused: ("focus",),
        events.Played: ("play",),
        events.Slept: ("asleep",),
        events.Aborted: ("awake",),
        events.Failed: ("awake",),
        events.WentBust: ("awake",),
        events.StayedAwake: ("morning",),
        events.Won: ("winning",),
    },
)
