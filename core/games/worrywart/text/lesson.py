"""Which paragraph of the rulebook each event brings up in a lesson, and a story to tell meanwhile."""

from core.engine.contract.teaching import Teaching
from core.games.worrywart.rules import events

TEACHING = Teaching(
    first=("roles", "worries"),
    topics={
        events.Flipped: ("flip", "speak", "prompts"),
        events.ShownMercy: ("W9",),
        events.Tied: ("settle",),
        events.LastCard: ("end",),
        events.EndedHappily: ("end",),
        events.Stopped: ("end",),
    },
    examples={
        "speak": "A Villain might say “And the llamas know the way to my house”, and the Protagonist “Llamas are "
        "very gentle.”",
        "settle": "“Gran has always wanted to meet a llama” ties two Worries. “So the llamas arrive, and Gran is "
        "thrilled” settles both.",
    },
    openings=(
        "Did I leave the gate open at the llama farm?",
        "Tomorrow is Gran's birthday, and I have no present.",
        "My knitting club says I am far too slow.",
        "The library book is eleven years overdue.",
        "I promised to bake for two hundred people.",
        "There is a noise in the attic, and it has a rhythm.",
    ),
)
