"""Work out the numbers, words and lists at the top of a page, which are fixed before the game begins."""

import ast
import operator
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from core.language import limits
from core.language.mistakes import Mistake, did_you_mean, written
from core.language.reading.arguments import arguments_of_rule

_SUMS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.eq,
    ast.IsNot: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{each.__name__: each for each in (len, min, max, abs, sorted, list, range)},
    "sum": lambda numbers: sum(numbers),
    "reversed": lambda items: items[::-1],
    "enumerate": lambda items, start=0: [list(pair) for pair in enumerate(items, start)],
    "zip": lambda *lists: [list(row) for row in zip(*lists, strict=False)],
}
Maker = Callable[["Evaluator", ast.Call], Any]


@dataclass(frozen=True)
class Action:
    """One of the page's functions, as a card's effect."""

    name: str


class Evaluator:
    def __init__(
        self, names: Mapping[str, Any], makers: Mapping[str, Maker], rules: Mapping[str, ast.FunctionDef] | None = None
    ) -> None:
        self.names, self._makers, self._rules, self._work = ChainMap(dict(names)), makers, rules or {}, 0
        self.rules_used: set[str] = set()

    def spend(self, node: ast.AST, steps: int) -> None:
        self._work += steps
        if self._work > limits.MAX_WORK:
            raise Mistake(node, "The top of the page takes too long to work out.", "Make its lists shorter.")

    def __call__(self, node: ast.expr) -> Any:
        try:
            value = self._value(node)
        except Mistake:
            raise
        except ZeroDivisionError:
            raise Mistake(node, f"{written(node)} divides by 0.") from None
        except LookupError:
            raise Mistake(node, f"{written(node)} asks for something that is not in the list.") from None
        except (TypeError, ValueError):
            raise Mistake(
                node, f"{written(node)} cannot be worked out.", "Check what is a number, and what is not."
            ) from None
        return self._within_limits(node, value)

    def _within_limits(self, node: ast.expr, value: Any) -> Any:
        if isinstance(value, int) and abs(value) > limits.MAX_NUMBER:
            raise Mistake(node, f"A number can be at most {limits.MAX_NUMBER:,}.")
        if isinstance(value, str) and len(value) > limits.MAX_TEXT:
            raise Mistake(node, f"Words in quotation marks can have at most {limits.MAX_TEXT} letters.")
        if not isinstance(value, list | range | dict):
            self.spend(node, 1)
            return value
        if len(value) > limits.MAX_LIST:
            raise Mistake(node, f"A list can have at most {limits.MAX_LIST} things, and a game as many cards and dice.")
        inner = [
            each for each in (value.values() if isinstance(value, dict) else value) if isinstance(each, list | dict)
        ]
        if any(isinstance(each, dict) or any(isinstance(item, list | dict) for item in each) for each in inner):
            raise Mistake(node, "This list is nested too deeply.")
        self.spend(node, 1 + len(value) + sum(map(len, inner)))
        return list(value) if isinstance(value, range) else value

    def _value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if name in self.names:
                return self.names[name]
            case ast.Name(name) if name in self._makers:
                raise Mistake(node, f"`{name}` needs brackets after it.", f"Write `{name}()`.")
            case ast.Name(name):
                fix = f'Set it on an earlier line, or if it is a word, write `"{name}"`.'
                raise Mistake(node, f"`{name}` is not known here.", did_you_mean(name, self.names, fix))
            case ast.List(items) | ast.Tuple(items):
                return [self(item) for item in items]
            case ast.Dict(keys, values):
                return {self(key): self(value) for key, value in zip(keys, values, strict=True) if key}
            case ast.BinOp(left, op, right):
                return self._sum(node, self(left), op, self(right))
            case ast.UnaryOp(ast.Not(), operand):
                return not self(operand)
            case ast.UnaryOp(op, operand):
                return -self(operand) if isinstance(op, ast.USub) else +self(operand)
            case ast.BoolOp(op, (*earlier, last)):
                for each in map(self, earlier):
                    if bool(each) == isinstance(op, ast.Or):
                        return each
                return self(last)
            case ast.Compare(left, ops, others):
                values = [self(each) for each in (left, *others)]
                return all(_COMPARISONS[type(op)](*values[place : place + 2]) for place, op in enumerate(ops))
            case ast.IfExp(test, yes, no):
                return self(yes if self(test) else no)
            case ast.Subscript(items, ast.Slice(lower, upper, step)):
                return self(items)[slice(*(each and self(each) for each in (lower, upper, step)))]
            case ast.Subscript(items, key):
                return self(items)[self(key)]
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                outer, self.names = self.names, self.names.new_child()
                items = [self(item) for _ in self._loop(loops)]
                self.names = outer
                return items
            case ast.DictComp(key, item, loops):
                return dict(self(ast.copy_location(ast.ListComp(ast.Tuple([key, item]), loops), node)))
            case ast.Call(ast.Attribute(pairs, "keys" | "values" | "items" as part), [], []):
                return [list(each) if part == "items" else each for each in getattr(dict(self(pairs)), part)()]
            case ast.JoinedStr(parts):
                return "".join(map(self, parts))
            case ast.FormattedValue(inner) if isinstance(shown := self(inner), int | str):
                return str(shown)
            case ast.Call(ast.Name(name)) if name in self._makers:
                return self._makers[name](self, node)
            case ast.Call(ast.Name(name)) if name in self._rules:
                return self._answer(node, self._rules[name])
            case ast.Call(ast.Name(name), given, []) if name in _FUNCTIONS:
                return _FUNCTIONS[name](*map(self, given))
            case ast.Call(ast.Name(name)):
                fix = did_you_mean(name, self._makers, "What happens in the game goes under `def play():`.")
                raise Mistake(node, f"`{name}()` cannot be used at the top of the page.", fix)
        raise Mistake(node, f"{written(node)} cannot be used at the top of the page.", "Move it under `def play():`.")

    def _answer(self, call: ast.Call, rule: ast.FunctionDef) -> Any:
        """Of one of the page's rules that is only a formula, such as for the points on a card."""
        returns = (each for each in ast.walk(rule) if isinstance(each, ast.Return) and each.value)
        if rule.name not in self.rules_used and not any(returns):
            fix = f"As a card's effect, write `effect={rule.name}`. Otherwise, move it under `def play():`."
            raise Mistake(call, f"`{rule.name}` returns nothing, so it cannot be used at the top of the page.", fix)
        given = {name: self(node) for name, node in arguments_of_rule(call, rule).items()}
        outer, self.names = self.names, ChainMap({}, self.names.maps[-1])
        usual = zip(reversed(rule.args.args), map(self, reversed(rule.args.defaults)), strict=False)
        self.names.update({each.arg: value for each, value in usual} | given)
        self.rules_used.add(rule.name)
        answer = next(self._answers(rule.body), None)
        self.names = outer
        return answer

    def _answers(self, statements: list[ast.stmt]) -> Iterator[Any]:
        for statement in statements:
            self.spend(statement, 1)
            match statement:
                case ast.Return(answer):
                    yield answer and self(answer)
                case ast.If(test, yes, no):
                    yield from self._answers(yes if self(test) else no)
                case ast.Assign([target], source):
                    self.bind(target, self(source))
                case ast.AugAssign(target, op, source):
                    self.bind(target, self(ast.copy_location(ast.BinOp(target, op, source), statement)))
                case ast.Pass() | ast.Expr(ast.Constant()):
                    pass
                case _:
                    problem = "The top of the page uses this rule, so it can have only `=`, `if` and `return`."
                    raise Mistake(statement, problem, "Use it under `def play():` instead.")

    def _sum(self, node: ast.expr, left: Any, op: ast.operator, right: Any) -> Any:
        if isinstance(op, ast.Pow) and not 0 <= right <= 64:
            raise Mistake(node, "A power must be from 0 to 64.")
        if isinstance(op, ast.Mod) and isinstance(left, str):
            raise TypeError
        for items, times in ((left, right), (right, left)):
            if isinstance(op, ast.Mult) and isinstance(items, list | str):
                self.spend(node, len(items) * max(0, times))
        return _SUMS[type(op)](left, right)

    def _loop(self, loops: list[ast.comprehension]) -> Iterator[None]:
        if not loops:
            yield
            return
        loop, *inner = loops
        for item in self(loop.iter):
            self.spend(loop.iter, 1)
            self.bind(loop.target, item)
            if all(map(self, loop.ifs)):
                yield from self._loop(inner)

    def bind(self, target: ast.expr, value: Any) -> None:
        match target:
            case ast.Name(name):
                self.names[name] = value
            case ast.Tuple(targets) if isinstance(value, list) and len(value) == len(targets):
                for each, item in zip(targets, value, strict=True):
                    self.bind(each, item)
            case _:
                raise Mistake(target, f"{written(target)} cannot be set here.")

    def number(self, node: ast.expr, what: str, low: int = -limits.MAX_NUMBER, high: int = limits.MAX_NUMBER) -> int:
        value = self(node)
        if not isinstance(value, int) or isinstance(value, bool):
            raise Mistake(node, f"{what} must be a number, and {written(node)} is not one.")
        if not low <= value <= high:
            raise Mistake(node, f"{what} must be from {low:,} to {high:,}, not {value:,}.")
        return value
