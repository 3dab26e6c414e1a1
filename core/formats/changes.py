"""How one design differs from another, for a reader who has only the rulebook."""

from core.engine.clauses.english import capital
from core.engine.clauses.reporting import own_entries, own_rulings
from core.engine.contract.design import Design
from core.formats.rulebook import booklet_of
from core.markup import Markup, join, tag


def _titled(title: str, text: str) -> Markup:
    return join([tag("b", f"{capital(title)}. "), text])


def _rewritten(design: Design, earlier: Design) -> list[Markup]:
    """For a designer's own game: the paragraphs of its rulebook that are new, or read differently."""
    if design.game.text == earlier.game.text:
        return []
    now, before = (booklet_of(each.game, each.params).paragraphs for each in (design, earlier))
    return [_titled(each.title or each.chapter, f"Now: {each.text}") for each in now if each not in before]


def changes_to_read(design: Design, earlier: Design) -> list[Markup]:
    """The rules and cards that the designer added, by name and in full, and then all else."""
    rulings = {rule.id: rule for rule in own_rulings(design.params)}
    had = {entry.name for entry in own_entries(earlier.params) if entry.in_play}
    added = {
        each.name: rulings[each.rule] for each in own_entries(design.params) if each.in_play and each.name not in had
    }
    rest = [
        each for each in design.changes_in_words(earlier.params) if not any(f"“{name}” (" in each for name in added)
    ]
    return [
        *(_titled(rule.title, rule.text) for rule in added.values()),
        *(join([f"{each}."]) for each in rest),
        *_rewritten(design, earlier),
    ]
