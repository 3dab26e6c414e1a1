"""A reader of house rules, who is given only their sentences and the log with the rules' own lines taken out.

It keeps the score on paper, and writes those lines back in. It shares no code with the engine, and knows some of each
game's words: `WORDS` says which.
"""

import copy
import re
from collections import defaultdict
from types import SimpleNamespace

PLACES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"]
WORDS = {
    "stressor": (
        "falls_asleep waits aborts fails falls_short stays_awake hour_strikes night_starts night_ends game_ends",
        "points tokens awake alone_awake sleepers night",
        "gain_points lose_points give_points gain_tokens lose_tokens",
    ),
    "vesuvio": (
        "round_starts round_ends stops hinders is_hindered meets erupts escapes dies",
        "points stones first_out escaped_count dead_count erupted rounds_erupting round in_play",
        "gain_points lose_points",
    ),
}
SENTENCE = re.compile(
    r"When (?P<moment>[^,]+), (?:for each player, )?(?:if (?P<conditions>.+), )?(?P<deed>[^,]+?)"
    r"(?: for every (?:(?P<every>\d+) )?(?P<per>[^,;.]+)(?:; up to (?P<most>\d+))?)?\."
    r"(?: This works once a (?P<once>\w+).*)?"
)
AMOUNT = r"(no|exactly \d+|at least \d+|at most \d+|a multiple of \d+|the (?:\w+ )?(?:most|fewest|highest|lowest))"
NUMBERS = {  # how a condition says it, how "for every" says it, and the number
    "points": (rf"they have {AMOUNT} points?", "points? that they have", lambda at, seat: max(0, at.points[seat])),
    "tokens": (rf"they have {AMOUNT} tokens?", "tokens? that they have", lambda at, seat: at.tokens[seat]),
    "stones": (rf"they hold {AMOUNT} stones?", "stones? that they hold", lambda at, seat: at.stones[seat]),
    "luck": (rf"their Luck counter is {AMOUNT}", "on their Luck counter", lambda at, seat: at.luck[seat]),
    "doom": (rf"the Doom counter is {AMOUNT}", "on the Doom counter", lambda at, seat: at.doom),
    "seat": (rf"their seat number is {AMOUNT}", "", lambda at, seat: seat + 1),
    "round": (rf"the round is {AMOUNT}", "", lambda at, seat: at.round),
    "night": (
        rf"the game has had {AMOUNT} nights?, counting this one",
        "nights? of the game so far",
        lambda at, seat: at.round,
    ),
    "asleep": (
        rf"the table has {AMOUNT} players? already asleep",
        "players? already asleep",
        lambda at, seat: len(at.safe - at.just_now),
    ),
    "escaped": (
        rf"base camp has already saved {AMOUNT} players?",
        "players? already safe in base camp",
        lambda at, seat: len(at.safe - at.just_now),
    ),
    "dead": (
        rf"the lava has already taken {AMOUNT} players?",
        "players? already lost to the lava",
        lambda at, seat: len(at.dead - at.just_now),
    ),
    "since": (
        rf"the eruption was {AMOUNT} rounds? ago",
        "rounds? since the eruption",
        lambda at, seat: at.round - at.erupted if at.erupted else None,
    ),
}


def active(at):
    return set(at.seats) - at.safe - at.dead


def rank(values, seat, most):
    """Ties share the better place, and if all are level there are no places."""
    better = [value for value in values.values() if (value > values[seat] if most else value < values[seat])]
    return len(better) + 1 if len(set(values.values())) > 1 else None


def leads(at, seat, most):
    return rank(dict(enumerate(at.standings or at.points)), seat, most) == 1


TRUTHS = {
    "they are in the lead": lambda at, seat: leads(at, seat, True),
    "they are in last place": lambda at, seat: leads(at, seat, False),
    "they are awake": lambda at, seat: seat not in at.safe,
    "they are in play": lambda at, seat: seat in active(at),
    "they are the only one awake": lambda at, seat: active(at) | at.just_now == {seat},
    "none of their rivals has escaped yet": lambda at, seat: not at.safe - at.just_now - {seat},
    "the volcano has erupted": lambda at, seat: bool(at.erupted),
}
DENIALS = {
    "they are asleep": "they are awake",
    "one of their rivals has escaped": "none of their rivals has escaped yet",
}


def holds(words, at, seat):
    if words in TRUTHS:
        return TRUTHS[words](at, seat)
    if (denied := DENIALS.get(words, words.replace(" not ", " "))) in TRUTHS:
        return not TRUTHS[denied](at, seat)
    ((amount, read),) = [(found[1], read) for said, _, read in NUMBERS.values() if (found := re.fullmatch(said, words))]
    if amount.startswith("the "):
        *place, end = amount.split()[1:]
        living = {each: read(at, each) for each in at.seats if each == seat or each not in at.dead}
        return rank(living, seat, end in ("most", "highest")) == (PLACES.index(place[0]) + 1 if place else 1)
    test, _, number = ("exactly 0" if amount == "no" else amount).rpartition(" ")
    if (value := read(at, seat)) is None:
        return False
    if test == "a multiple of":
        return value % int(number) == 0
    return {"exactly": value == int(number), "at least": value >= int(number), "at most": value <= int(number)}[test]


def whom(words, at, seat, others):
    clockwise = [*at.seats[seat:], *at.seats[:seat]] if seat is not None else []
    beside = [each for each in clockwise[1:] if each in active(at)]
    for said, seats in {
        "to the left": lambda: beside[:1],
        "to the right": lambda: beside[-1:],
        "every other player": lambda: clockwise[1:],
        "every player": lambda: clockwise,
        "in the lead": lambda: [each for each in clockwise if leads(at, each, True)],
        "in last place": lambda: [each for each in clockwise if leads(at, each, False)],
        "hinder": lambda: sorted(others),
        "already there": lambda: sorted(others),
    }.items():
        if said in words:
            return seats()
    return [seat]


class Reader:
    def __init__(self, sentences, players, lowest_score):
        self.rules = [SENTENCE.fullmatch(re.sub(", (counting|up to)", r"; \1", each)).groupdict() for each in sentences]
        self.lowest_score, self.lines, self.used, self.raced = lowest_score, [], set(), defaultdict(set)
        counts = {name: [0] * players for name in ("points", "tokens", "stones", "luck")}
        self.now = SimpleNamespace(seats=range(players), safe=set(), dead=set(), just_now=set(), **counts)
        vars(self.now).update(doom=0, round=0, erupted=0, standings=None)
        self.answered = copy.deepcopy(self.now)

    def span_starts(self, span):
        self.used = {each for each in self.used if self.rules[each[0]]["once"] != span}
        self.raced = defaultdict(set, {key: seats for key, seats in self.raced.items() if key[1] != span})

    def applies(self, number, at, then_raced, seat):
        met = True
        for words in (
            re.split(r", | and ", self.rules[number]["conditions"]) if self.rules[number]["conditions"] else ()
        ):
            if race := re.fullmatch(r"they are (not )?(\w+) to do so(?: this (\w+))?", words):
                before = then_raced[number, race[3]]
                self.raced[number, race[3]] |= {seat} if met else set()
                met = met and seat not in before and (PLACES[len(before)] == race[2]) != bool(race[1])
            else:
                met = met and holds(words.replace(";", ","), at, seat)
        return met and (number, seat) not in self.used

    def amount(self, rule, at, seat):
        amount = int(re.search(r"\d+", rule["deed"])[0])
        if not rule["per"]:
            return amount
        (read,) = [read for _, said, read in NUMBERS.values() if re.fullmatch(said, rule["per"])]
        return min(amount * ((read(at, seat) or 0) // int(rule["every"] or 1)), int(rule["most"] or 999))

    def change(self, deed, seat, target, amount, moment, on_their_way):
        """Says by how much."""
        now = self.now
        if "counter" in deed:
            was = now.doom if "Doom" in deed else now.luck[target]
            new = 0 if "back to 0" in deed else min(999, was + amount) if " up " in deed else max(0, was - amount)
            now.doom, now.luck[target or 0] = (new, now.luck[target or 0]) if "Doom" in deed else (now.doom, new)
            return abs(new - was)
        if target in now.dead and not (moment == "a player dies" and target == seat):
            return 0
        if " give" in deed:
            amount = min(amount, now.points[seat]) if target != seat else 0
            now.points[seat] -= amount
            on_their_way[target] += amount
            return amount
        pile, floor, top = (now.tokens, 0, 99) if "token" in deed else (now.points, self.lowest_score, 999)
        was, pile[target] = pile[target], min(top, max(floor, pile[target] + (amount if " gain" in deed else -amount)))
        return abs(pile[target] - was)

    def follow(self, number, at, then_raced, seats, others):
        rule, on_their_way = self.rules[number], defaultdict(int)
        about_a_player = re.search(r"they|their|each player|Luck", " ".join(filter(None, rule.values())))
        for seat in sorted(seats) or (at.seats if about_a_player else [None]):
            if not self.applies(number, at, then_raced, seat):
                continue
            for target in whom(rule["deed"], at, seat, others):
                amount = (
                    1
                    if "back to 0" in rule["deed"]
                    else self.amount(rule, at, seat if " give" in rule["deed"] else target)
                )
                if done := amount and self.change(rule["deed"], seat, target, amount, rule["moment"], on_their_way):
                    self.lines.append((number, -1 if target is None else target, done))
                    self.used |= {(number, seat)} if rule["once"] else set()
        for seat, points in on_their_way.items():
            self.now.points[seat] += points

    def moment(self, names, seats=(), others=(), leaving=False):
        """Everybody is judged on the position as it stands, and only then does anything change."""
        at, raced = copy.deepcopy(self.now), copy.deepcopy(self.raced)
        at.just_now = set(seats) if leaving else set()
        for number, rule in enumerate(self.rules):
            if rule["moment"] in names:
                self.follow(number, at, raced, seats, others)
        for _ in range(20):
            before, at, raced = self.answered, copy.deepcopy(self.now), copy.deepcopy(self.raced)
            if (at.doom, at.luck) == (before.doom, before.luck):
                return
            self.answered = at
            for number, rule in enumerate(self.rules):
                if found := re.fullmatch(r".*(Doom|Luck) counter reaches (\d+)", rule["moment"]):
                    lucky = [each for each in at.seats if before.luck[each] < int(found[2]) <= at.luck[each]]
                    if lucky if found[1] == "Luck" else before.doom < int(found[2]) <= at.doom:
                        self.follow(number, at, raced, lucky if found[1] == "Luck" else (), ())
