"""What can never matter in Stressor. `tests/clauses/test_every_word.py` finds by playing whatever is missing here."""

from core.engine.clauses.vocabulary import ABSENT, Futile

_OWN_TURN = "plays focuses falls_short fails aborts uses_before uses_during waits turn_starts gets_card"
_OWN_NUMBERS = "limit card_worry cards_to_play worry_as_focus cards_dealt replacements"
_DUSK, _SLEEPLESS = "night_starts starting_hand", "stays_awake cards_kept"
_OWN_HAND = "swap take_discards draw discard_at_random discard_best new_hand"

SETTLED: dict[str, dict[str, int]] = {
    f"{_OWN_TURN} {_OWN_NUMBERS} {_DUSK} {_SLEEPLESS}": {"awake": True, "first_asleep": False},
    "falls_asleep sleep_points": {"awake": False},
    _DUSK: {"turn": 0, "last_turn": False, "sleepers": 0, "setbacks": 0},
    _SLEEPLESS: {"last_turn": True},
    "focuses": {"worries": 0, "excess": 0, "cards_played": 0, "good_played": 0},
    "focuses gets_card limit worry_as_focus": {"same_rank": ABSENT, "same_suit": ABSENT},
    "worry_as_focus": {"good": False},
    "fails": {"room": 0},
    "cards_kept": {"last_night": False},
    "game_ends": {"last_night": True, "place": 0},
    "stays_awake night_starts night_ends game_ends": {"place_this_night": 0},
}
FUTILE = (
    Futile(_OWN_TURN, "wake", "self", "that player is awake already"),
    Futile(f"{_OWN_TURN} turn_ends falls_asleep", "wake", "next previous", "that player is awake already"),
    Futile("falls_asleep", "fall_asleep", "self", "that player is asleep already"),
    Futile("falls_asleep", _OWN_HAND, "self", "a player who is asleep has no use for cards"),
    Futile("falls_asleep", "steal_cards swap_hands", "", "a player who is asleep gains no cards"),
    Futile("focuses", "calm", "", "the attempt has no worries yet"),
    Futile("stays_awake night_ends", "go_first", "", "the night is over"),
    Futile("game_ends", "gain_tokens lose_tokens", "", "the game is over, and tokens score nothing"),
)
