"""How a compiled loop learns that it should pause or stop."""

from core.engine.machine.compiled import inlined
from core.engine.machine.pointers import call, reader
from core.engine.machine.records import Address, Record


class Signal(Record):
    raised: bool  # by another thread
    attend: Address  # of a function that returns when the loop may go on, with 1 if it must not


_signal_at = reader(Signal)


@inlined
def must_stop(address: int) -> bool:
    """Ask this between games, real or imagined. It costs one load unless the signal is raised."""
    signal = _signal_at(address)
    return signal.raised and call(signal.attend, ()) != 0
