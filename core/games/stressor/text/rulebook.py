"""Stressor's rules in words, under the current settings."""

from core.engine.clauses.records import LONGEST_GAME
from core.engine.contract.game import Ruling
from core.games.stressor.rules.cards import JOKER, SUIT_NAMES
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import MAX_ERRANDS
from core.games.stressor.rules.vocabulary import MAX_SCORE, MAX_TOKENS
from core.games.stressor.text.changes import TAKING, deck_in_words
from core.games.stressor.text.names import hour
from core.words import counted, listed


def _house_rules(p: StressorParams) -> list[Ruling]:
    """Those that are in use."""
    market = (
        f"After the hands are dealt, turn up {counted(p.market, 'card')} as a market. On your turn you may take one of "
        "them in place of the deal. Replace it from the deck at once."
    )
    discards = f"On your turn you may take {TAKING.get(p.take_discards)} in place of the deal."
    own = (
        "At each moment, first see which of the designer's rules apply, and to whom, and then carry them out in the "
        "order listed. Where it matters which player acts first, draw lots. Cards and points that change hands arrive "
        "when everybody has given theirs. A player who is just falling asleep is not yet counted among the sleepers. "
        "What a rule does sets off no other, unless it sends a player to sleep or raises a counter. Do as much of each "
        f"as you can: points stay between 0 and {MAX_SCORE}, tokens between 0 and {MAX_TOKENS}, a player who is asleep "
        "gains no cards, and with no deck and no discards nothing is drawn. The cards to play follow the size of your "
        "hand, and an attempt is settled at once if your hand runs out. Show a hidden card if a rule depends on it. "
        f"A game has stalled after {LONGEST_GAME:,} moves, or if over {MAX_ERRANDS} effects on cards wait at once."
    )
    if any(rule.simulated and rule.when and p.vocabulary().trigger[rule.when].chosen for rule in p.clauses):
        own += " Rules that you may choose at the same moment go off together, and at most once a turn."
    rulings = {
        Ruling("S14", "house", "The market", market): p.market,
        Ruling("S15", "house", "Taking a discard", discards): p.take_discards != "no",
        Ruling("S16", "house", "Playing with the designer's rules", own): any(rule.simulated for rule in p.clauses),
    }
    return [ruling for ruling, in_use in rulings.items() if in_use]


def rulebook(p: StressorParams) -> list[Ruling]:
    turns = range(1, p.turns + 1)
    lengths = listed(p.plays_by_turn)
    dealt = "one card" if p.turn_draw == 1 else f"{p.turn_draw} cards, keep one and discard the rest (a house rule)"
    focus_counts = "The focus is one of that number" if p.focus_counts else "The focus is not one of that number"
    tired = f" After a sleepless night, add {p.tired_bonus} to your limit (a house rule)." if p.tired_bonus else ""
    bust = (
        "Passing the limit ends the attempt, once that card is replaced."
        if p.bust_ends_attempt
        else "Passing the limit does not end the attempt, so you may go on to be rid of more worries."
    )
    carry = (
        f"If you did not sleep, you may keep up to {counted(p.carry_over, 'card')} from your final hand, and are dealt "
        "that many fewer the next night. Nobody chooses after the last night."
        if p.carry_over
        else "Nobody keeps a card from one night to the next."
    )
    start = "The start moves on one seat each night." if p.rotate_first_player else "Seat 1 always starts."
    deck = f"{len(p.faces)}{f', {edits}' if (edits := deck_in_words(p)) else ''}"
    jokers = f" A Joker is a good thought, and counts {p.face_value}." if p.copies[JOKER] else ""
    # fmt: off
    return [
        Ruling("S1", "written", "The cards",
             f"A game for {counted(p.players, 'player')} and one deck of {deck}. "
             f"{listed(SUIT_NAMES[: p.good_suits])} are good thoughts, and every other card is a worry. An Ace "
             f"counts {p.ace_value}, a face card {p.face_value}, and the rest their number.{jokers}"),
        Ruling("S2", "written", "Nights",
             f"Play {counted(p.nights, 'night')} of {counted(p.turns, 'turn')}: "
             f"{listed(hour(turn, p.turns) for turn in turns)}. Each night, shuffle every card that nobody kept, and "
             f"fill each hand to {p.starting_hand}."),
        Ruling("S3", "written", "Your turn",
             f"Players still awake go in seat order. You are dealt {dealt}. Then either wait, or try to sleep."),
        Ruling("S4", "written", "The focus",
             "To try to sleep, lay down one good thought as your focus, and draw a card in its place."),
        Ruling("S5", "inferred", "Playing cards",
             f"Then play as many cards as your hand holds. {focus_counts}, so after it you play {lengths}, turn by "
             "turn. Draw a replacement after each card, the last too. You may play the replacements."),
        Ruling("S6", "written", "The limit",
             f"After the last card you are asleep if the worries you played add up to no more than {p.multiplier:g} × "
             f"your focus, rounded down. Good thoughts played after the focus count 0.{tired}"),
        Ruling("S7", "inferred", "Aborting",
             f"You may abort after drawing any replacement but the last, which settles the attempt. {bust}"),
        Ruling("S8", "settled", "Failing",
             "If you fail or abort, discard the focus and the cards you played. You keep your hand."),
        Ruling("S9", "settled", "Scoring",
             f"Falling asleep scores {listed(p.points_by_turn, 'or')}, by turn. Discard all your "
             "cards and sit out the night. A sleepless night scores 0."),
        Ruling("S10", "inferred", "An empty deck",
             "When the deck runs out, shuffle the discards into a new one. Cards in an attempt under way stay out."),
        Ruling("S11", "settled", "Carrying over", carry),
        Ruling("S12", "written", "Winning", "Most points wins. A tie is shared (inferred)."),
        Ruling("S13", "inferred", "What is public",
             f"Hands are private. Played and discarded cards are public. {start}"),
        *_house_rules(p),
    ]
    # fmt: on
