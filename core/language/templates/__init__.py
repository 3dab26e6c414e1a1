"""The pages that a designer starts from. Listing them compiles nothing."""

from dataclasses import dataclass
from pathlib import Path

from core.errors import unknown


@dataclass(frozen=True)
class Template:
    name: str  # of its file
    family: str  # the kind of game that it is a start for
    icon: str  # a Material symbol

    @property
    def text(self) -> str:
        return Path(__file__).with_name(f"{self.name}.rules").read_text(encoding="utf-8")

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].removeprefix('"""')

    @property
    def pitch(self) -> str:
        return " ".join(self.text.split('"""')[1].partition("\n")[2].split())


TEMPLATES = (
    Template("pig", "Push your luck with dice", "casino"),
    Template("goofspiel", "Bid in secret, all at once", "gavel"),
    Template("shut-the-box", "A puzzle for one", "inventory_2"),
    Template("race", "A race along a track", "flag"),
    Template("kuhn-poker", "Bet and bluff", "visibility_off"),
    Template("whist", "Take tricks, in teams", "playing_cards"),
    Template("drafting", "Draft cards with effects", "shopping_basket"),
    Template("co-operative", "All against the game", "handshake"),
)


def find_template(name: str) -> Template:
    known = {each.name: each for each in TEMPLATES}
    if name not in known:
        raise unknown("template", name, known)
    return known[name]
