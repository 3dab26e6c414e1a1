"""The log: the interpreter's events joined into sentences, without whatever the listener may not know."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from core.engine.contract.game import TEACHER, Voice
from core.engine.contract.state import NOBODY
from core.language.compiling.layout import Spot
from core.language.compiling.program import Program
from core.language.reading.arguments import called
from core.language.reading.components import Counter
from core.language.running.codes import Deed, Kind, Op
from core.language.running.pieces import TWO_PILES
from core.language.running.records import ALL_HEAR, Told
from core.language.showing.faults import explained
from core.language.showing.rulebook import rule_at
from core.language.showing.words import capital, faces_of, in_words, pile_name, sentence, spoken, whose
from core.words import counted, listed

MOST_NAMED = 8  # cards in one sentence, unless they go to the listener


class Sentence(NamedTuple):
    seat: int  # whose move brought it about, until play passes on
    text: str
    rule: str
    major: bool


class _Narrator:
    """Each method takes a run of events of one deed. What their a, b and c are is named where it unpacks them."""

    def __init__(self, program: Program, voice: Voice) -> None:
        self.program, self.layout, self.voice, self.names = program, program.layout, voice, voice.names

    def hears(self, audience: int) -> bool:
        viewer = self.voice.viewer
        return viewer == TEACHER or audience == ALL_HEAR or (viewer >= 0 and bool(audience >> viewer & 1))

    def pile(self, number: int, mine: int | None = None) -> str:
        spot = self.layout.piles[number]
        return (
            f"their {pile_name(spot)}"
            if mine is not None and spot.seat == mine
            else whose(spot, pile_name(spot), self.names)
        )

    def pieces(self, events: list[Told], most: int = MOST_NAMED) -> str:
        faces = faces_of(self.program)
        only_dice = all(each.a in self.layout.dice_faces for each in events)
        named = [faces[each.a].label for each in events if self.hears(each.c)] if len(events) <= most else []
        if rest := len(events) - len(named):
            one, several = ("a die", f"{rest} dice") if only_dice else ("a card", f"{rest} cards")
            named.append(one if rest == 1 else several)
        return listed(named)

    def choose(self, events: list[Told]) -> Iterator[str]:
        for deed, place, seat, value, audience in events:
            question = self.program.question_at(place)
            kind = Kind.WORD if deed == Deed.DECLINE else question.options.kind
            if self.hears(audience):
                verb = "picks" if kind == Kind.PIECE else "chooses"
                chosen = f"{self.names[seat]} {verb} {in_words(self.program, kind, value, self.names)}"
                needs_context = kind in (Kind.NUMBER, Kind.PLAYER, Kind.PILE) and len(question.phrase) == 1
                asked = question.as_written.strip(" .:…") if needs_context else ""
                yield sentence(f"{asked}{'' if asked.endswith('?') else ':'} {chosen}" if asked else chosen)
            else:
                yield f"{self.names[seat]} chooses in secret."

    def move(self, events: list[Told]) -> Iterator[str]:
        by_route = defaultdict(list)
        for each in events:
            by_route[divmod(each.b, TWO_PILES)].append(each)
        for (source, to), moved in by_route.items():
            giver, taker = self.layout.piles[source].seat, self.layout.piles[to].seat
            most = 2 * MOST_NAMED if taker == self.voice.viewer else MOST_NAMED
            if not self.layout.piles[source].viewers and moved[0].a in self.layout.dice_faces:
                most = 0  # dice that come out of a bag have yet to be rolled, so their faces say nothing
            what = self.pieces(moved, most)
            if taker is not None and giver != taker:
                into = "" if self.layout.piles[to].title == "hand" else f", for {self.pile(to, taker)}"
                yield f"{self.names[taker]} gets {what} from {self.pile(source)}{into}."
            elif giver is not None:
                yield f"{self.names[giver]} moves {what} from {self.pile(source, giver)} to {self.pile(to, giver)}."
            else:
                yield f"From {self.pile(source)}, {what} {'goes' if len(moved) == 1 else 'go'} to {self.pile(to)}."

    def _number(self, spot: Spot, now: int, before: int) -> str:
        counter, change = spot.component, now - before
        assert isinstance(counter, Counter)
        who = capital(whose(spot, spot.title, self.names)) if spot.seat is None else self.names[spot.seat]
        if counter.is_track:
            special = f": {counter.spaces[now].replace('_', ' ')}" if now in counter.spaces else ""
            return f"{who} moves {'back ' if change < 0 and not counter.loop else ''}to space {now}{special}."
        if spot.seat is not None and counter.name == "score":
            return f"{who} {'scores' if change > 0 else 'loses'} {counted(abs(change))}, and has {now:,}."
        if spot.key is None and spot.title.endswith("s"):
            return f"{capital(whose(spot, spot.title, self.names))} go {'up' if change > 0 else 'down'} to {now:,}."
        return f"{capital(whose(spot, spot.title, self.names))} is now {now:,}."

    def set(self, events: list[Told]) -> Iterator[str]:
        for number, changes in groupby(events, key=lambda each: each.a):
            first, *later = changes
            spot, kind, (_, _, _, now, audience) = (
                self.layout.counters[number],
                self.program.kinds[number],
                (later or [first])[-1],
            )
            if self.layout.is_hidden(spot.component) and not self.voice.sees(*spot.viewers):
                continue
            if kind == Kind.NUMBER:
                yield from [self._number(spot, now, first.c)] if now != first.c else []
            elif kind == Kind.TRUTH and spot.seat is not None and spot.title == "out":
                yield f"{self.names[spot.seat]} {'drops out' if now else 'is back in'}."
            elif kind == Kind.TRUTH and spot.seat is not None:
                yield f"{self.names[spot.seat]} is {'now' if now else 'no longer'} marked “{spot.title}”."
            else:
                hidden = kind == Kind.PIECE and now and not self.hears(audience)
                value = "a hidden card" if hidden else in_words(self.program, kind, now, self.names)
                subject = capital(spot.title) if spot.seat is None else whose(spot, spot.title, self.names)
                yield f"{subject}: {value}."

    def roll(self, events: list[Told]) -> Iterator[str]:
        values = listed(each.b for each in events[: 4 * MOST_NAMED])
        yield f"The die shows {values}." if len(events) == 1 else f"The dice show {values}."

    def turn_up(self, events: list[Told]) -> Iterator[str]:
        for (rolled, pile), same in groupby(events, key=lambda each: divmod(each.b, TWO_PILES)):
            dice, seat = list(same), self.layout.piles[pile].seat
            shown = self.pieces(dice, 4 * MOST_NAMED)
            if not self.hears(dice[0].c):
                yield f"In {self.pile(pile)}, dice are {'rolled' if rolled else 'turned'} in secret."
            elif not rolled:
                yield f"In {self.pile(pile)}, a die is turned to {shown}."
            else:
                yield f"The roll is {shown}." if seat is None else f"{self.names[seat]} rolls {shown}."

    def show(self, events: list[Told]) -> Iterator[str]:
        for (player, pile), same in groupby(events, key=lambda each: divmod(each.b, TWO_PILES)):
            shown = self.pieces(list(same), 4 * MOST_NAMED)
            if player:
                yield f"{self.names[player - 1]} looks at {shown} in {self.pile(pile, player - 1)}."
            elif self.layout.is_hidden(self.layout.piles[pile].component):
                yield f"Everybody sees {shown} in {self.pile(pile)}."

    def shuffle(self, events: list[Told]) -> Iterator[str]:
        piles = list(dict.fromkeys(self.pile(each.a) for each in events))
        yield f"{capital(listed(piles))} {'is' if len(piles) == 1 else 'are'} shuffled."

    def say(self, events: list[Told]) -> Iterator[str]:
        values = []
        for each in events:
            if each.deed == Deed.VALUE:
                values.append(each.a)
            elif text := spoken(
                self.program, self.program.phrases[self.program.code[each.place].node], iter(values), self.names
            ):
                values = []
                yield sentence(text)

    def round(self, events: list[Told]) -> Iterator[str]:
        yield f"Round {events[-1].a} begins."

    def turn(self, events: list[Told]) -> Iterator[str]:
        yield f"It is {self.names[events[-1].a - 1]}'s turn."

    def win(self, events: list[Told]) -> Iterator[str]:
        declared = self.program.declared
        winners = [self.names[seat] for seat in range(declared.players) if events[0].a >> seat & 1]
        if declared.teams == 1:
            yield "The game is won!" if winners else "The game is lost."
        else:
            yield f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}!" if winners else "Nobody wins."

    def fail(self, events: list[Told]) -> Iterator[str]:
        _, place, fault, culprit, _ = events[0]
        mistake = explained(self.program, place, fault, culprit)
        yield f"The game stops at line {mistake.line}. {mistake.problem.replace('`', '')}"


_ALIKE = {Deed.DECLINE: Deed.CHOOSE, Deed.VALUE: Deed.SAY}


def _worth_telling(program: Program, events: list[Told]) -> Iterator[Told]:
    """Leaves out sorting, a pick that a later sentence shows, a turn that has only begun, and what `say` reveals."""
    moved = {each.a for each in events if each.deed == Deed.MOVE and program.code[each.place].op == Op.MOVE}
    for event in events:
        if event.deed == Deed.CHOOSE:
            question = program.question_at(event.place)
            is_told = question.options.kind != Kind.PIECE or event.b not in moved
            is_told = is_told and not (question.label and event.c == ALL_HEAR)  # which the page says for itself
        elif event.deed == Deed.MOVE:
            is_told = called(program.code[event.place].node) != "sort"
        elif event.deed == Deed.SHOW:
            is_told = program.code[event.place].node not in program.phrases
        else:
            is_told = event.deed != Deed.TURN or event is not events[-1]
        if is_told:
            yield event


def retell(program: Program, events: list[Told], voice: Voice) -> list[Sentence]:
    narrator, page, told = (
        _Narrator(program, Voice(voice.names, program.seen_as(voice.viewer))),
        program.declared.page,
        [],
    )
    mover = events[0].a if events and events[0].deed in (Deed.CHOOSE, Deed.DECLINE) else NOBODY

    def run_of(event: Told) -> tuple[Deed, str]:
        return _ALIKE.get(Deed(event.deed), Deed(event.deed)), rule_at(page, program.line_at(event.place))

    for (deed, rule), run in groupby(_worth_telling(program, events), key=run_of):
        mover = NOBODY if deed in (Deed.ROUND, Deed.TURN) else mover
        major = deed in (Deed.ROUND, Deed.WIN, Deed.FAIL)
        told += [Sentence(mover, text, rule, major) for text in getattr(narrator, deed.name.lower())(list(run))]
    return told
