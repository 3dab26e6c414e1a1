"""What core/engine/machine/linking.py needs of numba's private API. A new numba that fails here needs it mended."""

import numba
import numpy as np
import pytest

from core.engine.machine.compiled import Floats, compiled, vectorised
from core.engine.machine.linking import numba_options


@compiled
def _double(number: int) -> int:
    return 2 * number


@vectorised
@compiled
def _scale(numbers: Floats, factor: float) -> None:
    for place in range(len(numbers)):
        numbers[place] *= factor


def test_a_callee_has_no_wrappers_and_no_machine_code_of_its_own():
    (result,) = _double.linked.overloads.values()
    assert [function.name for function in result.library.get_defined_functions()] == [result.fndesc.llvm_func_name]
    assert not result.library._codegen._engine.is_symbol_defined(result.fndesc.llvm_func_name)


def test_an_entry_point_takes_its_callees_in():
    entry = numba.njit("int64(int64)", **numba_options(entry=True))(lambda number: _double(number) + 1)
    assert entry(20) == 41
    assert _double.linked.overloads[(numba.int64,)].fndesc.llvm_func_name not in entry.inspect_llvm(entry.signatures[0])


def test_only_a_vectorised_function_gets_vector_instructions():
    (result,) = _scale.linked.overloads.values()
    plain = numba.njit(result.signature, **numba_options(entry=True))(_scale.function)
    assert " x double>" in result.library.get_llvm_str()
    assert " x double>" not in plain.inspect_llvm(plain.signatures[0])


def test_compiled_code_cannot_allocate():
    with pytest.raises(Exception, match="NRT required but not enabled"):
        numba.njit("int64(int64)", **numba_options(entry=True))(lambda size: len(np.empty(size)))
