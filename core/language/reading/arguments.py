"""Match what stands in a call's brackets to the names that its function takes."""

import ast
from collections.abc import Sequence

from core.language.mistakes import Mistake, did_you_mean, written


def called(node: ast.AST) -> str:
    """The name of the function or method, if this is a call."""
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return name
    return ""


def arguments(call: ast.Call, names: Sequence[str], needed: int, example: str) -> dict[str, ast.expr]:
    """By name, in the order written. The first `needed` names must be given."""
    fix = f"Write it like `{example}`."
    if len(call.args) > len(names):
        raise Mistake(call, f"{written(call.func)} has too much in its brackets.", fix)
    given = dict(zip(names, call.args, strict=False))
    for keyword in call.keywords:
        assert keyword.arg
        if keyword.arg not in names:
            advice = did_you_mean(keyword.arg, names, fix)
            raise Mistake(keyword, f"{written(call.func)} takes no `{keyword.arg}`.", advice)
        if keyword.arg in given:
            raise Mistake(keyword, f"{written(call.func)} is given its `{keyword.arg}` twice.", fix)
        given[keyword.arg] = keyword.value
    for name in names[:needed]:
        if name not in given:
            raise Mistake(call, f"{written(call.func)} needs `{name}` in its brackets.", fix)
    return given


def arguments_of_rule(call: ast.Call, rule: ast.FunctionDef) -> dict[str, ast.expr]:
    """Without those that are left to their defaults."""
    names = [each.arg for each in rule.args.args]
    return arguments(call, names, len(names) - len(rule.args.defaults), f"{rule.name}({', '.join(names)})")
