"""One page that pitches a design to a publisher."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.analysis.merits import Figure, figures_for
from core.analysis.minutes import minutes_by_count, trial
from core.analysis.playtests.noted import Playtest
from core.analysis.studies import studies_of
from core.analysis.summary import Summary
from core.engine.clauses.reporting import unplayed
from core.engine.contract.box import counts_in_words
from core.engine.contract.design import Design
from core.engine.running.runner import Run
from core.errors import unknown
from core.formats.cover import cover, credit, style_of
from core.formats.example import worked_example
from core.formats.link import WELCOME, Scene, is_local, write_link
from core.formats.paper import document
from core.formats.qr import qr_code
from core.formats.rulebook import rulebook_of, sentences_of
from core.markup import Markup, tag

MOST_FIGURES = 3
LONGEST_IN_A_CODE = 1700  # characters, which make a code 55 mm wide
MODULE_MM, SMALLEST_CODE_MM = 0.4, 30  # a phone reads squares of this size from an office printer


@dataclass(frozen=True)
class Offer:
    """All that a sheet could show of a design."""

    summary: Summary
    playtests: Sequence[Playtest] = ()

    @property
    def design(self) -> Design:
        return self.summary.run.designs[0]

    def of(self, design: Design) -> "Offer":
        """For the same rules, under whatever their box says now."""
        run = replace(self.summary.run, designs=(replace(self.design, box=design.box),))
        return replace(self, summary=Summary(run, self.summary.sums))

    @property
    def figures(self) -> dict[str, Figure]:
        found = figures_for(self.summary, studies_of(self.design.game).merits, self.playtests)
        return {each.id: each for each in found}


def sheet_run(design: Design, games: int, seed: int) -> Run:
    """At the design's own number of players, unless its box leaves that out."""
    return Run((next(iter(design.at_each_count().values())),), games, seed)


def sheet_link(design: Design, base_url: str) -> str | None:
    """The designer's own wording is left out if the link would not fit in a code with it. None if it still does not."""
    fresh = Scene.fresh(design.game)
    links = (write_link(Scene(each, fresh.games, tab=WELCOME), base_url) for each in (design, design.boxed(wording=[])))
    return next((link for link in links if len(link) <= LONGEST_IN_A_CODE), None)


def trouble_with_the_code(design: Design, base_url: str) -> str:
    if not (link := sheet_link(design, base_url)):
        return "This design's link is too long for a QR code, so the sheet has none. Send the link beside it."
    return "The sheet's QR code leads to this computer, so it will not work for anybody else." if is_local(link) else ""


def _code(link: str) -> Markup:
    code = qr_code(link)
    side = max(SMALLEST_CODE_MM, MODULE_MM * code.symbol_size(border=0)[0])
    drawn = Markup(code.svg_inline(border=0, omitsize=True, svgclass=None, lineclass=None))
    return tag("a", drawn, tag("b", "Scan to play it now"), href=link, class_="code", style=f"--side:{side:.0f}mm")


def _figure(figure: Figure) -> Markup:
    basis = tag("small", tag("span", figure.source, class_=figure.source.lower()), f" {figure.basis}")
    return tag("div", tag("b", figure.value), tag("p", figure.words), basis)


def _method(design: Design, figures: Sequence[Figure]) -> str:
    said = []
    if any(each.source == "Simulated" for each in figures):
        who = design.bots[0] if len(set(design.bots)) == 1 else design.table_in_words
        said += [
            f"Simulated games had {counts_in_words([design.params.seats])}, all bots ({who}).",
            *unplayed(design.params),
        ]
    minutes = minutes_by_count(design).values()
    span = " to ".join(dict.fromkeys(f"{end(each.value or 0 for each in minutes):.0f}" for end in (min, max)))
    games = f"{trial(design).games:,} simulated games"
    return " ".join([*said, "Ranges are 95% intervals.", f"Minutes: {span} at {design.pace.source}, over {games}."])


def sell_sheet(offer: Offer, base_url: str, chosen: Sequence[str] | None = None) -> str:
    """`chosen` has the ids of the figures to show; by default the strongest."""
    design, on_offer = offer.design, offer.figures
    for id in chosen or ():
        if id not in on_offer:
            raise unknown("figure", id, on_offer)
    figures = [on_offer[id] for id in (on_offer if chosen is None else chosen)][:MOST_FIGURES]
    book, box, link = rulebook_of(design), design.box, sheet_link(design, base_url)
    steps = tag(
        "ol", [tag("li", step.title and tag("b", step.title), " ", step.text) for step in book.steps], class_="steps"
    )
    elsewhere = " ".join([book.pitch, *(step.text for step in book.steps)])
    goal = " ".join(each for each in sentences_of(book.goal.current) if each not in elsewhere)
    how = tag("div", tag("h2", "How it plays"), goal and tag("p", goal, class_="goal"), steps)
    parts = tag("div", tag("h2", "Components"), tag("ul", [tag("li", each) for each in book.components]))
    contact = tag("div", tag("h2", "Contact"), tag("b", box.author), tag("p", box.contact), class_="contact")
    sheet = tag(
        "section",
        cover(design, book.pitch),
        tag("div", worked_example(design).picture, how, class_="play"),
        bool(figures) and tag("div", map(_figure, figures), class_="merits"),
        tag("div", bool(book.components) and parts, box.contact and contact, link and _code(link), class_="foot"),
        tag("footer", _method(design, figures), " ", credit(design)),
        class_="sell one-page",
    )
    return document(f"{design.title}: sell sheet", sheet, style=style_of(design, "sell_sheet"))
