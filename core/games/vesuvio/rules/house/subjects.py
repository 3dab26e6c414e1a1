"""What a number or a moment is about, packed into the one integer that clauses carry along."""

from core.engine.machine.compiled import inlined

NOTHING = 0  # so the square in question is the player's own
_SQUARE, _STONE, _MINE, _BYTE = 0, 8, 16, 255  # where each part starts, and how large it can be
_UPHILL, _IN_STRIDE = 1 << 24, 1 << 25
FAREWELL = 1 << 26  # the player is leaving play, and a clause may touch them one last time
_LEAVING, _SEATS = 27, 15
_AP, _DEBT, _AMOUNT = 32, 47, 32_767


@inlined
def about_square(square: int) -> int:
    """As if the player stood there."""
    return (square + 1) << _SQUARE


@inlined
def about_step(start: int, uphill: bool, in_stride: bool) -> int:
    return about_square(start) | _UPHILL * uphill | _IN_STRIDE * in_stride


@inlined
def about_dig(square: int, mine: int) -> int:
    return about_square(square) | mine << _MINE


@inlined
def about_stone(stone: int, mine: int) -> int:
    """`mine` is the tile that it came from, or DIRT."""
    return stone << _STONE | mine << _MINE


@inlined
def about_leaving(seats: int) -> int:
    """These players escape or die together, and are not yet counted among those who have."""
    return FAREWELL | seats << _LEAVING


@inlined
def about_ap(ap: int) -> int:
    """AP that the actor had at this moment, and that have since been paid or lost."""
    return ap << _AP


@inlined
def about_debt(debt: int) -> int:
    """Likewise, debt that has since been paid off."""
    return debt << _DEBT


@inlined
def leaving_in(subject: int) -> int:
    return subject >> _LEAVING & _SEATS


@inlined
def ap_in(subject: int) -> int:
    return subject >> _AP & _AMOUNT


@inlined
def debt_in(subject: int) -> int:
    return subject >> _DEBT & _AMOUNT


@inlined
def square_in(subject: int, own_square: int) -> int:
    named = subject >> _SQUARE & _BYTE
    return named - 1 if named else own_square


@inlined
def stone_in(subject: int) -> int:
    return subject >> _STONE & _BYTE


@inlined
def mine_in(subject: int) -> int:
    return subject >> _MINE & _BYTE


@inlined
def goes_uphill(subject: int) -> bool:
    return subject & _UPHILL != 0


@inlined
def is_in_stride(subject: int) -> bool:
    return subject & _IN_STRIDE != 0
