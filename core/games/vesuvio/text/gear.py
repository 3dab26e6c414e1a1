"""The eight equipment cards in words."""

from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import Gear

GEAR_NAMES = {gear: gear.name.lower().replace("_", " ") for gear in Gear} | {Gear.POLE: "10-foot pole"}


def gear_text(p: VesuvioParams, gear: Gear) -> str:
    """What the card does, under these settings."""
    return {
        Gear.ICE_PICK: "A slope step straight after a 2 AP slope step costs 1.",
        Gear.POLE: f"A rift costs you {p.rift_cost - 1} AP, not {p.rift_cost}.",
        Gear.MINING_PICK: "Dig for 1 AP more: draw an extra stone, then discard one.",
        Gear.ROPE: "When you cheer, pay 1 AP less for every 3.",
        Gear.BRIGHT_SUIT: "When you are cheered, gain 1 AP more."
        if p.bright_suit == "cheered"
        else "Whoever you cheer gains 1 AP more.",
        Gear.SIEVE: "Instead of hindering, pay 2 AP and take a random stone.",
        Gear.LAVA_SUIT: "Once, survive lava and cross it until your next turn ends.",
        Gear.BIG_POCKETS: f"Save the first stone that a slide would drop in each {p.big_pockets}.",
    }[gear]
