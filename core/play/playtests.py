"""What a game at the table gives the Notebook."""

import statistics
from datetime import date

from core.analysis.playtests.noted import MAX_FUN, MAX_NOTES, Playtest, playtest_of
from core.formats.record import GameRecord
from core.play.state import Rating, Sitting
from core.words import listed


def figures_of(record: GameRecord) -> Playtest | None:
    """A seat counts as a person's only if no bot made a move in it. With no such seat there is no playtest."""
    match, helped = record.match(), set()
    for move, seat in enumerate(match.actors, 1):
        if move in record.stand_ins or not record.stint_at(seat, move).person:
            helped.add(seat)
    people = record.people - helped
    played = match.over and not record.lesson and people & set(match.actors)
    return playtest_of(match, people) if played else None


def rating_in_words(rating: Rating) -> str:
    who = f"{rating.name} ({rating.fun} of {MAX_FUN})" if rating.fun else rating.name
    return f"{who}: {rating.line}" if rating.line else who


def playtest_from(sitting: Sitting, record: GameRecord, day: date) -> Playtest | None:
    """`day` is when it ended, by the designer's clock. Only a game that was dealt at a live table is timed."""
    # A table stored as version 1 has no figures of its own.
    figures = sitting.playtest or (None if sitting.prepared or record.playtest else figures_of(record))
    if not figures:
        return None
    noted: dict[str, object] = {"date": day.isoformat()}
    if sitting.began and sitting.ended and not sitting.prepared:
        ratings = sitting.ratings.values()
        marks = [each.fun for each in ratings if each.fun]
        players = [name for seat, name in enumerate(record.player_names) if seat not in figures.bots]
        noted |= {
            "minutes": sitting.minutes,
            "fun": int(statistics.mean(marks) + 0.5) if marks else None,
            "notes": "\n".join([f"Played live by {listed(players)}.", *map(rating_in_words, ratings)])[:MAX_NOTES],
        }
    return figures.model_copy(update=noted)
