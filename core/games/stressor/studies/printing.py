"""Stressor's player aid and score sheet."""

from typing import cast

from core.engine.contract.design import Design
from core.formats.kit import aid, bullets, but_see, by_seat, own_rows, own_rules_using, page
from core.formats.paper import table
from core.games.stressor.rules.cards import JOKER, SUIT_NAMES
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.vocabulary import Do, Num, When
from core.games.stressor.text.changes import TAKING, deck_in_words
from core.games.stressor.text.names import hour
from core.markup import Markup, tag
from core.words import counted, listed

ROWS_ON_A_PAGE = 25
_RESIZING_HANDS = (
    *(Num.STARTING_HAND, Num.CARDS_DEALT, Num.REPLACEMENTS, Do.PASS_WORRIES, Do.PASS_CARDS, Do.DISCARD, Do.DRAW),
    *(Do.TAKE_DISCARDS, Do.DISCARD_AT_RANDOM, Do.DISCARD_BEST, Do.STEAL_CARDS, Do.SWAP_HANDS, Do.MISS_TURN, Do.WAKE),
)


def _set_up(p: StressorParams) -> Markup:
    jokers = f" A Joker is a good thought, and counts {p.face_value}." if p.copies[JOKER] else ""
    start = "The start moves on one seat each night." if p.rotate_first_player else "Seat 1 always starts."
    return bullets(
        bool(deck_in_words(p)) and f"Use a deck of {len(p.faces)}, {deck_in_words(p)}.",
        f"{listed(SUIT_NAMES[: p.good_suits])} are good thoughts, and the rest are worries. An Ace counts "
        f"{p.ace_value}, and a face card {p.face_value}.{jokers}",
        [
            f"Play {counted(p.nights, 'night')}. Each night, shuffle and fill each hand to {p.starting_hand}. ",
            start if p.players > 1 else "",
            but_see(p, Num.STARTING_HAND, When.NIGHT_STARTS),
        ],
        bool(p.market) and f"Keep a market of {counted(p.market, 'card')} face up.",
        bool(p.carry_over or own_rules_using(p, Num.CARDS_KEPT))
        and [f"No sleep? Keep up to {counted(p.carry_over, 'card')} for tomorrow.", but_see(p, Num.CARDS_KEPT)],
    )


def _turn(p: StressorParams) -> Markup:
    face_up = [each for each in (p.market and "a card from the market", TAKING.get(p.take_discards)) if each]
    instead = f", or instead {listed(face_up, 'or')}" if face_up else ""
    steps = (
        [
            f"Take {'a card' if p.turn_draw == 1 else f'{p.turn_draw} cards and keep one'}{instead}. Wait, or go on.",
            but_see(p, Num.CARDS_DEALT, When.TURN_STARTS, When.GETS_CARD, When.USES_BEFORE, When.WAITS),
        ],
        ["Lay down a good thought as your focus, and draw.", but_see(p, Num.WORRY_AS_FOCUS, When.FOCUSES)],
        [
            "Play cards one at a time, drawing after each. Good thoughts count 0.",
            but_see(p, Num.CARDS_TO_PLAY, Do.PLAY_MORE, Do.PLAY_FEWER, Num.CARD_WORRY, Num.REPLACEMENTS, When.PLAYS),
        ],
        [
            "You may abort after any draw but the last.",
            " Passing the limit ends the attempt." if p.bust_ends_attempt else "",
            but_see(p, When.USES_DURING, When.ABORTS),
        ],
        [
            "Worries within the limit: you sleep, and score. Otherwise discard the focus and what you played.",
            but_see(p, Num.SLEEP_POINTS, When.FALLS_ASLEEP, When.FALLS_SHORT, When.FAILS),
        ],
    )
    return tag("ol", [tag("li", step) for step in steps])


def _player_aid(p: StressorParams) -> Markup:
    anything = bool(own_rules_using(p, Num.WORRY_AS_FOCUS))
    values = sorted({p.value_of(card) for card in p.faces if anything or p.is_good(card)})
    limits = [("Limit", *map(p.limit_for, values))]
    if p.tired_bonus:
        limits.append(("After a sleepless night", *(p.limit_for(value) + p.tired_bonus for value in values)))
    return aid(
        p,
        _set_up(p),
        tag("h3", "On your turn"),
        _turn(p),
        tag("h3", "The night"),
        table(
            ("Hour", "Cards to play after the focus", "Points for sleep"),
            [(hour(n + 1, p.turns), p.plays_by_turn[n], p.points_by_turn[n]) for n in range(p.turns)],
        ),
        bool(resized := but_see(p, *_RESIZING_HANDS))
        and tag("p", "With a larger or smaller hand than usual, play as many cards more or fewer.", resized),
        tag("h3", "Your limit"),
        table(("Focus", *values), limits),
        tag("p", but_see(p, Num.LIMIT, Do.RAISE_LIMIT, Do.LOWER_LIMIT)),
    )


def pages(design: Design) -> list[Markup]:
    p = cast(StressorParams, design.params)
    scoring = own_rules_using(p, Do.GAIN_POINTS, Do.LOSE_POINTS, Do.GIVE_POINTS, Do.STEAL_POINTS)
    labels = [
        "Name",
        *(f"Night {n + 1}" for n in range(p.nights)),
        *(f"Points for “{entry.name}”" for entry in scoring),
        "Total",
        *(["Tokens"] if own_rules_using(p, Do.GAIN_TOKENS, Do.LOSE_TOKENS) else []),
        *own_rows(p),
    ]
    copies = max(1, ROWS_ON_A_PAGE // (len(labels) + 2))
    return [_player_aid(p), page("Score sheet", [by_seat(p.players, labels)] * copies, kind="blank")]
