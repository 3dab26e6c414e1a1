"""Optimise and emit machine code once for each entry point. All that we use of numba's private API for this is here.

Left to itself, numba optimises and emits each function alone, with wrappers that nothing calls, and then again within
every caller. That is more than half of the wait. tests/engine/test_linking.py pins what this module relies on.
"""

from collections.abc import Iterable
from functools import cache
from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


def _reached_from(libraries: Iterable[Any], found: dict[Any, None]) -> dict[Any, None]:
    for library in libraries:
        if library not in found:
            found[library] = None
            _reached_from(library._linking_libraries if type(library) is _Part else (), found)
    return found


class _Library(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _link_and_optimise(self, vectors: bool) -> None:
        """Callees become private, so that LLVM is free to inline them and to change how they are called."""
        module = self._final_module
        own = {each.name for each in (*module.functions, *module.global_variables) if not each.is_declaration}
        for library in _reached_from(self._linking_libraries, {}):
            module.link_in(library._get_module_for_linking(), preserve=True)
        for each in (*module.functions, *module.global_variables):
            if not each.is_declaration and each.name not in own and not each.name.startswith("llvm."):
                each.linkage = Linkage.internal
        passes, builder = self._codegen._module_pass_manager(loop_vectorize=vectors)
        passes.run(module, builder)


class _Part(_Library):
    """A function that only compiled code calls. It stays as LLVM's IR."""

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        self._ensure_finalized()
        return 0

    @property
    def codegen(self) -> Any:
        """numba would write the address of a Python environment into machine code, and there is none."""
        return SimpleNamespace(set_env=lambda name, environment: None) if self._finalized else self._codegen


class _VectorisedPart(_Part):
    def finalize(self) -> None:
        self._link_and_optimise(vectors=True)
        self._finalized = True


class _Entry(_Library):
    def finalize(self) -> None:
        self._link_and_optimise(vectors=False)
        self._finalize_final_module()


@cache
def _compiler(library: type[_Library]) -> type:
    class Linker(Compiler):  # type: ignore[misc]
        def compile_extra(self, function: Any) -> Any:
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            return super().compile_extra(function)

    return Linker


def numba_options(entry: bool, vectors: bool = False) -> dict[str, Any]:
    """For `njit` and `cfunc`. Without `_nrt` nothing counts references, and compiled code cannot allocate."""
    options = {"error_model": "numpy", "_nrt": False}
    if entry:
        return options | {"pipeline_class": _compiler(_Entry)}
    unwrapped = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return options | unwrapped | {"pipeline_class": _compiler(_VectorisedPart if vectors else _Part)}


RECIPE = numba_options.__code__, _Library._link_and_optimise.__code__  # part of each entry point's fingerprint
