"""A game and a note on their way back to the designer: the link that carries them, and filing what it holds."""

import secrets
from dataclasses import replace
from typing import Literal

from core import limits
from core.analysis.playtests.noted import MAX_NOTES, Playtest
from core.engine.contract.design import Design
from core.formats.link import Scene, write_link
from core.formats.notebook import Notebook, Version
from core.formats.pairing import same_rules
from core.formats.record import GameRecord
from core.formats.reply import Reply
from core.play.playtests import figures_of, rating_in_words
from core.play.state import Rating
from core.words import counted

Filed = Literal["now", "before", "removed"]
SENT = "As sent"  # the name of a version that the designer had not kept


def players_seed() -> int:
    """No two players get the same one, so it also names their playtest."""
    return secrets.randbelow(limits.MAX_SEED)


def reply_link(scene: Scene, record: GameRecord, reply: Reply, base_url: str) -> str:
    """`scene` is the one that the designer sent."""
    record = replace(record, playtest=f"{record.seed:x}")
    if reply.name and len(record.people) == 1:  # so that the designer sees whose seat it was
        seats = range(record.design.params.seats)
        names = tuple(reply.name if seat in record.people else record.name_given(seat) for seat in seats)
        record = replace(record, names=names)
    design = replace(record.design, chosen=scene.design.chosen, box=scene.design.box)
    back = Scene(design, scene.games, scene.seed, "notebook", "playtests", record=record)
    return write_link(back, base_url, reply)


def version_for(notebook: Notebook, design: Design) -> Version | None:
    """The newest with these rules, and of those one with the same box."""
    alike = [each for each in notebook.versions() if same_rules(each.design, design)]
    return next((each for each in alike if each.design.box == design.box), alike[0] if alike else None)


def _playtest(record: GameRecord, reply: Reply) -> Playtest:
    bots = tuple(seat for seat in range(record.design.params.seats) if seat not in record.people)
    notes = _said(reply)
    if not record.match().over:
        notes += f"\nSent after {counted(len(record.moves), 'move')}, before the end."
    noted = {"date": reply.date, "minutes": reply.minutes, "fun": reply.fun, "notes": notes}
    return (figures_of(record) or Playtest(bots=bots)).model_copy(update=noted)


def _said(reply: Reply) -> str:
    return rating_in_words(Rating(name=reply.name or "A player", fun=reply.fun, line=reply.note))


def file_reply(notebook: Notebook, design: Design, record: GameRecord, reply: Reply) -> Filed:
    """One game is one playtest, however often its link is opened. A second note on it is added to the first."""
    name = record.playtest or f"{record.seed:x}"
    if notebook.was_removed(name):
        return "removed"
    before, playtest = notebook.playtest_named(name), _playtest(record, reply)
    is_new_note = not before or f"\n{_said(reply)}\n" not in f"\n{before.notes}\n"
    if before and not is_new_note and (before.figures or not playtest.figures):
        return "before"
    if before:
        notes = f"{before.notes}\n{playtest.notes}".strip()[-MAX_NOTES:] if is_new_note else before.notes
        playtest = playtest.model_copy(update={"figures": playtest.figures or before.figures, "notes": notes})
    notebook.note_playtest(name, playtest, design)
    if not version_for(notebook, design):
        notebook.keep(design, design.box.name or SENT, "Kept when a playtest came back for these rules.")
    return "now"
