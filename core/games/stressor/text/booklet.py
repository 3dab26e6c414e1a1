"""Stressor told to its players, with the designer's rules in their places."""

from collections.abc import Iterator

from core.engine.clauses.amending import Amender, paragraph
from core.engine.contract.booklet import Booklet, Paragraph, Step
from core.games.stressor.rules.cards import DECK_SIZE, JOKER, SUIT_NAMES
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.vocabulary import MAX_TOKENS, Do, Num, When
from core.games.stressor.text.changes import TAKING, deck_in_words
from core.games.stressor.text.names import faces_in_words, hour
from core.words import counted, listed

SETUP, TURN, ATTEMPT, END = "Setting up", "A turn", "Trying to sleep", "The end"


def _setting_up(p: StressorParams, a: Amender) -> Iterator[Paragraph]:
    missing = faces_in_words(face for face in range(DECK_SIZE) if not p.copies[face])
    # fmt: off
    yield paragraph(
        "cards", SETUP, "The cards",
        missing and f"Take out {missing}.",
        f"{listed(SUIT_NAMES[: p.good_suits])}{', and Jokers,' if p.copies[JOKER] else ''} are good thoughts. "
        "Every other card is a worry.",
        f"An Ace is worth {p.ace_value}, a face card{' or Joker' if p.copies[JOKER] else ''} {p.face_value}, and any "
        "other card its number.",
        "Keep your hand secret. Cards that are played or discarded lie face up.",
        "Choose a first player.")
    yield paragraph("counters", SETUP, "Counters", a.counters(), a.at_counters())
    yield paragraph(
        "night", SETUP, "Each night",
        "Shuffle all the cards that nobody has kept.",
        a.says(f"Deal until each player holds {counted(a.number(Num.STARTING_HAND, p.starting_hand), 'card')}.",
               Num.STARTING_HAND),
        p.market and f"Turn up {counted(p.market, 'card')} beside the deck, as the market.",
        a.at(When.NIGHT_STARTS))
    # fmt: on


def _a_turn(p: StressorParams, a: Amender) -> Iterator[Paragraph]:
    dealt = a.number(Num.CARDS_DEALT, p.turn_draw)
    draw = {0: "Draw no card.", 1: "Draw one card."}.get(dealt, f"Draw {dealt} cards, keep one and discard the rest.")
    face_up = [each for each in (p.market and "a card from the market", TAKING.get(p.take_discards)) if each]
    hours = listed(hour(turn + 1, p.turns) for turn in range(p.turns))
    # fmt: off
    yield paragraph(
        "hours", TURN, "The hours",
        f"A night gives you {counted(p.turns, 'chance')} to fall asleep: at {hours}.",
        a.says("At each of these hours, everybody who is still awake takes a turn, clockwise from the first player.",
               When.HOUR_STRIKES, unless=(Do.MISS_TURN, Do.GO_FIRST)),
        p.rotate_first_player and "Each night, the next player to the left becomes the first player.")
    yield paragraph(
        "draw", TURN, "Draw",
        a.at(When.TURN_STARTS),
        a.says(draw, Num.CARDS_DEALT),
        face_up and f"Instead of drawing, you may take {listed(face_up, 'or')}.",
        p.market and "Refill the market from the deck at once.",
        a.at(When.GETS_CARD),
        "If the deck ever runs out, shuffle the discards to make a new one.")
    yield paragraph(
        "choose", TURN, "Wait, or try to sleep",
        "Now choose. If you wait, your turn ends.",
        "A bigger hand gives you more to choose from, but every card in it is one more to play when you do try.",
        a.at(When.USES_BEFORE, When.WAITS, When.TURN_ENDS))
    # fmt: on


def _an_attempt(p: StressorParams, a: Amender) -> Iterator[Paragraph]:
    drawn = a.number(Num.REPLACEMENTS, 1)
    replacing = "do not replace it" if not drawn else f"draw {'a new card' if drawn == 1 else f'{drawn} new cards'}"
    count = "one card fewer than" if p.focus_counts else "as many cards as"
    times = {1: "", 2: "twice "}.get(p.multiplier, f"{p.multiplier:g} times ")  # type: ignore[call-overload]
    scores = listed(
        f"{counted(points) if not turn else points} at {hour(turn + 1, p.turns)}"
        for turn, points in enumerate(a.number(Num.SLEEP_POINTS, each) for each in p.points_by_turn)
    )
    # fmt: off
    yield paragraph(
        "focus", ATTEMPT, "Lay down a focus",
        a.says("Your focus is one good thought from your hand.", unless=[Num.WORRY_AS_FOCUS]),
        a.at(Num.WORRY_AS_FOCUS),
        "Lay it face up in front of you.",
        a.says(f"Your limit is {times}its value{'' if p.multiplier.is_integer() else ', rounded down'}.",
               Num.LIMIT, unless=(Do.RAISE_LIMIT, Do.LOWER_LIMIT)),
        p.tired_bonus and f"If you did not sleep last night, add {p.tired_bonus} to your limit.",
        a.at(When.FOCUSES))
    yield paragraph(
        "play", ATTEMPT, "Play your cards",
        a.says(f"After the focus, you must play {count} you held when you began the attempt.",
               Num.CARDS_TO_PLAY, unless=(Do.PLAY_MORE, Do.PLAY_FEWER)),
        "Play them one at a time, and you may play cards that you have only just drawn.",
        a.says(f"Each time that you lay down a card, the focus included, {replacing}.", Num.REPLACEMENTS),
        a.says("A worry adds its value to your worries, and a good thought adds nothing.",
               Num.CARD_WORRY, unless=(Do.CALM, Do.FRET)),
        a.at(When.PLAYS, When.USES_DURING))
    yield paragraph(
        "asleep", ATTEMPT, "Falling asleep",
        "If your worries are no more than your limit after the last card, you fall asleep.",
        a.says(f"You score {scores}.", Num.SLEEP_POINTS),
        a.says("Discard all your cards, and sit out the rest of the night.", When.FALLS_ASLEEP, unless=[Do.WAKE]))
    yield paragraph(
        "awake", ATTEMPT, "Lying awake",
        "If your worries are over your limit after the last card, the attempt fails.",
        "It also fails as soon as you pass the limit, once you have drawn for that card." if p.bust_ends_attempt
        else "Passing the limit earlier does not stop you, so you may play on just to be rid of your worst worries.",
        "You may also abort, which is to give up, whenever you still have a card to play.",
        "Whether you fail or abort, discard the focus and the cards that you played, and keep your hand.",
        a.says("Your turn is then over.", When.FALLS_SHORT, When.FAILS, When.ABORTS, unless=[Do.TRY_AGAIN]))
    # fmt: on


def _the_end(p: StressorParams, a: Amender) -> Iterator[Paragraph]:
    kept = a.number(Num.CARDS_KEPT, p.carry_over)
    keeping = f"you may keep {'one card' if kept == 1 else f'up to {kept} cards'}" if kept else "you keep no cards"
    # fmt: off
    yield paragraph(
        "morning", END, "Morning",
        "The night ends after its last hour, or when everybody is asleep.",
        a.says("If you are still awake at 6 am, you miss that night's points for sleep.", When.STAYS_AWAKE),
        p.nights > 1 and a.says(f"After a sleepless night, {keeping} for the next.", Num.CARDS_KEPT),
        a.at(When.NIGHT_ENDS))
    yield paragraph(
        "winning", END, "Winning",
        a.says(f"The game ends after {counted(p.nights, 'night')}.", When.GAME_ENDS, unless=[Do.END_GAME]),
        "The player with the most points wins. Tied players share the win.")
    yield from a.the_rest("More rules")
    if any(clause.when for clause in p.in_play):
        yield paragraph(
            "fine-print", "Fine print", "When named rules meet",
            "First see which of them apply, and to whom. Then carry them out in the order printed.",
            "Draw lots if it matters who acts first, and show a hidden card if a rule depends on it.",
            "What one does sets off no other, unless it sends a player to sleep or raises a counter.",
            "Do as much as you can: nobody goes below 0 points, and a sleeper gains no cards.",
            a.has(Do.GAIN_TOKENS) and f"Nobody holds more than {MAX_TOKENS} tokens.",
            a.has(When.USES_BEFORE, When.USES_DURING)
            and "Rules that you may choose at the same moment go off together, once a turn.")
    # fmt: on


def booklet(p: StressorParams) -> Booklet:
    a, edits = Amender(p), deck_in_words(p)
    nights = "one night" if p.nights == 1 else "a week of nights" if p.nights == 7 else f"{p.nights} nights"
    points = [a.number(Num.SLEEP_POINTS, each) for each in p.points_by_turn]
    sooner = points == sorted(points, reverse=True) and points[0] > points[-1]
    return Booklet(
        pitch="One good thought against a head full of worries. How early do you dare to fall asleep?",
        goal="Hold on to one good thought, and keep your worries small enough to fall asleep. "
        f"{'The sooner you sleep the more you score' if sooner else 'Sleep scores points'}, and after {nights} the "
        "most points wins.",
        components=[
            f"A deck of {len(p.faces)} playing cards{f', {edits}' if edits else ''}",
            "A score sheet and a pencil",
            *(["A few tokens for each player"] if a.has(Do.GAIN_TOKENS) else []),
            *(["A die"] if any(each.die or each.chance < 100 for each in p.in_play) else []),
        ],
        steps=[
            Step("Draw", "Take a card each hour. Wait for a better hand, or try to sleep now."),
            Step("Focus", "Lay down a good thought to set your limit, then play out your cards, drawing as you go."),
            Step(
                "Sleep", f"Keep your worries within the limit to score{': the earlier, the better' if sooner else ''}."
            ),
        ],
        paragraphs=[*_setting_up(p, a), *_a_turn(p, a), *_an_attempt(p, a), *_the_end(p, a)],
    )
