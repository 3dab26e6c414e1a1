"""The equipment cards in words."""

from core.games.vesuvio.rules.climbing import ICE_PICK_SAVES, POLE_SAVES
from core.games.vesuvio.rules.meddling import BRIGHT_SUIT_ADDS, ROPE_SAVES_ONE_IN
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import Gear

GEAR_NAMES = {gear: gear.name.lower().replace("_", " ") for gear in Gear} | {Gear.POLE: "10-foot pole"}


def gear_text(p: VesuvioParams, gear: Gear) -> str:
    """What the card does, under these settings."""
    paired = max(1, p.slope_cost - ICE_PICK_SAVES)
    return {
        Gear.ICE_PICK: f"A slope step straight after a {p.slope_cost} AP slope step costs {paired}.",
        Gear.POLE: f"A rift costs you {p.rift_cost - POLE_SAVES} AP, not {p.rift_cost}.",
        Gear.MINING_PICK: f"Dig for {p.pick_cost} AP more: draw an extra stone, then discard one.",
        Gear.ROPE: f"When you cheer, pay 1 AP less for every {ROPE_SAVES_ONE_IN}.",
        Gear.BRIGHT_SUIT: f"When you are cheered, gain {BRIGHT_SUIT_ADDS} AP more."
        if p.bright_suit == "cheered"
        else f"Whoever you cheer gains {BRIGHT_SUIT_ADDS} AP more.",
        Gear.SIEVE: f"Instead of hindering, pay {p.sieve_cost} AP and take a random stone.",
        Gear.LAVA_SUIT: "Once, survive lava and cross it until your next turn ends.",
        Gear.BIG_POCKETS: f"Save the first stone that a slide would drop in each {p.big_pockets}.",
    }[gear]
