"""Parse a page, and refuse whatever is outside the language, whether or not any game would reach it."""

import ast
import re
import threading
import unicodedata

from core.language import limits
from core.language.mistakes import Mistake

_parsing = threading.Lock()  # Python 3.11 keeps the parser's depth in one place for all threads

_ALLOWED = (
    *(ast.Module, ast.FunctionDef, ast.arguments, ast.arg, ast.Return, ast.Assign, ast.AugAssign, ast.For, ast.While),
    *(ast.If, ast.Expr, ast.Pass, ast.Break, ast.Continue, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Lambda, ast.IfExp),
    *(
        ast.Dict,
        ast.DictComp,
        ast.ListComp,
        ast.GeneratorExp,
        ast.comprehension,
        ast.Compare,
        ast.Call,
        ast.keyword,
        ast.JoinedStr,
    ),
    *(ast.FormattedValue, ast.Constant, ast.Attribute, ast.Subscript, ast.Slice, ast.Name, ast.List, ast.Tuple),
    *(ast.Load, ast.Store, ast.And, ast.Or, ast.Not, ast.USub, ast.UAdd, ast.cmpop),
    *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Pow),
)
_REFUSED: dict[type | tuple[type, ...], tuple[str, str]] = {
    (ast.Import, ast.ImportFrom): ("A page cannot import anything.", "For luck, use `roll(6)` or `.shuffle()`."),
    ast.Div: ("A page has only whole numbers, so `/` cannot be used.", "Write `//`, which rounds down."),
    (ast.Global, ast.Nonlocal): ("A page has no `global`.", "Keep what lasts in a counter: `table.pot = counter()`."),
    ast.BitAnd: ("`&` cannot be used.", "Write `and`."),
    ast.BitOr: ("`|` cannot be used.", "Write `or`."),
    ast.BitXor: ("`^` cannot be used.", "For a power, write `**`."),
    (ast.Set, ast.SetComp): ("A list goes in square brackets.", "Write `[1, 2, 3]`."),
    ast.AnnAssign: ("This `:` is out of place.", "To set something, write `=`."),
    ast.Match: ("A page has no `match`.", "Use `if` and `elif`."),
    ast.ClassDef: ("A page has no classes.", 'Give cards what they need: `card("Thief", cost=2)`.'),
    ast.Starred: ("A `*` cannot spread a list.", "Give the list itself, or join lists with `+`."),
}
# Python's own message, and what to say instead.
_SYNTAX = (
    (r"expected ':'", "This line needs a colon at its end.", "Add `:`."),
    (r"expected an indented block", "The lines that belong under a `:` must be indented.", "Put four spaces first."),
    (r"unexpected indent", "This line is indented too far.", "Line it up with the line above."),
    (r"unindent does not match", "This line does not line up with any above it.", "Indent by four spaces at a time."),
    (r"inconsistent use of tabs", "This line mixes tabs with spaces.", "Indent with spaces alone."),
    (r"unterminated triple", "These rules in words are never closed.", 'End them with `"""`.'),
    (r"unterminated string", "A quotation mark is missing.", 'Words go between two of them: `"Roll"`.'),
    (r"'(.)' was never closed", "This `{}` is never closed.", "Add its closing bracket."),
    (r"unmatched '(.)'", "This `{}` closes nothing.", "Remove it, or add its opening bracket."),
    (r"closing parenthesis '(.)'", "This `{}` does not match the bracket that it closes.", "Check the brackets."),
    (r"invalid character '([“”‘’])'", "`{}` is a curly quotation mark.", 'Type a straight one: `"`.'),
    (r"invalid character '(.)'", "`{}` can stand only between quotation marks.", "Use `+ - * //` and `< <= > >=`."),
    (r"Maybe you meant '=='", "One `=` sets something, and two compare.", "Write `==` to compare."),
    (r"forgot a comma", "Something is missing here, perhaps a comma.", "Put commas between things in brackets."),
    (r"positional argument follows", "What has no name must come before what has one.", "Put `name=...` last."),
    (r"f-string", "Something is wrong between `{{` and `}}`.", "Within them, quote words with `'`."),
    (r"too many|too complex", "This is nested too deeply.", "Split it into several lines."),
    (r"leading zeros", "A number cannot start with 0.", "Remove the 0."),
)
# What the line looks like, when Python says no more than "invalid syntax".
_GUESSES = (
    (r"^\s*else\s+if\b", "Write `elif` for “else if”."),
    (r"^\s*else\s+[^:\s]", "`else` takes no condition. Write `elif`."),
    (r"^\s*(If|For|While|Def|Else|Elif|Return)\b", "Its first word must be in small letters."),
    (r"=>|=<", "Write `>=` or `<=`."),
    (r"\+\+|--", "Write `+= 1` or `-= 1`."),
    (r"&&|\|\|", "Write `and` or `or`."),
    (r"^\s*def\s+\w+\s*:", "A rule's name needs brackets after it: `def play():`."),
    (r"^\s*def\s+\w+\s+\w", "A name cannot have spaces. Join its words with `_`."),
    (r"^\s*(else|elif)\b", "It must line up with its `if`, with nothing between that is indented as little."),
    (r"^\s*for\s+each\s+\w+\s+in\b", "Leave out `each`: `for player in everybody:`."),
    (r"^\s*(if|elif|while)\b.*[^=!<>]=[^=]", "Write `==` to compare."),
    (r"^\s*(if|elif|while|for|def)\b[^:]*$", "It may need a colon at its end."),
    (
        r"\b(pass|from|in|is|as|class|with|try|del|raise|yield)\s*[=(]",
        "One of its names is a reserved word. Rename it.",
    ),
    (r"^\s*[\w.]+ +\w+ *=", "A name cannot have spaces. Join its words with `_`."),
)


def tidied(text: str) -> str:
    """The same page however it was saved: line ends, a byte-order mark and no-break spaces make no difference."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text.replace("\u00a0", " ").replace("\u200b", ""))


def _check_size(text: str) -> None:
    if len(text) > limits.MAX_CHARACTERS:
        line = text.count("\n", 0, limits.MAX_CHARACTERS) + 1
        raise Mistake(line, f"A page can have at most {limits.MAX_CHARACTERS:,} characters.")
    if text.rstrip().count("\n") >= limits.MAX_LINES:
        raise Mistake(limits.MAX_LINES + 1, f"A page can have at most {limits.MAX_LINES:,} lines.")
    for number, each in enumerate(text.split("\n"), 1):
        _check_printable(each, number)


def _check_printable(text: str, line: int) -> None:
    for letter in set(text) - {"\t", "\n"}:
        if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff":
            raise Mistake(line, "This line has a character that cannot be printed.", "Type it again.")


def _in_plain_words(error: SyntaxError, text: str) -> Mistake:
    lines = text.split("\n")
    number = max(1, min(error.lineno or 1, len(text.rstrip().split("\n"))))
    for pattern, problem, fix in _SYNTAX:
        if (found := re.search(pattern, error.msg)) and not re.match(r"\s*else\s+[^:\s]", lines[number - 1]):
            return Mistake(number, problem.format(*found.groups()), fix)
    fixes = (fix for pattern, fix in _GUESSES if re.search(pattern, lines[number - 1][:300]))
    return Mistake(number, "This line cannot be read.", next(fixes, "If it is a note to yourself, start it with `#`."))


def _check_constant(value: object, line: int) -> None:
    if isinstance(value, float):
        raise Mistake(line, "A page has only whole numbers.", "Count in halves or tenths instead, or divide with `//`.")
    if not isinstance(value, int | str | None):
        raise Mistake(line, "This is not a number or a word.", "Write `pass` for a rule that does nothing yet.")
    if isinstance(value, int) and value > limits.MAX_NUMBER:
        raise Mistake(line, f"A number can be at most {limits.MAX_NUMBER:,}.")
    if isinstance(value, str):
        _check_printable(value, line)


def _check_node(node: ast.AST, line: int, top: bool) -> None:
    if not isinstance(node, _ALLOWED):
        said = (words for kinds, words in _REFUSED.items() if isinstance(node, kinds))
        raise Mistake(line, *next(said, ("This is Python, but not part of the language of a page.", "")))
    name = next((getattr(node, field) for field in ("id", "attr", "name", "arg") if hasattr(node, field)), "")
    if name is None:
        raise Mistake(line, "`**` cannot spread a list of names.")
    if name.startswith("_") and name != "_":
        raise Mistake(line, f"A name cannot start with `_`, as `{name[:40]}` does.", "Start it with a letter.")
    if len(name) > 60:
        raise Mistake(line, "A name can have at most 60 letters.")
    match node:
        case ast.Constant(value):
            _check_constant(value, line)
        case ast.FunctionDef() if not top:
            raise Mistake(line, "One `def` cannot stand inside another.", "Start it at the left edge.")
        case ast.For(orelse=[first, *_]) | ast.While(orelse=[first, *_]):
            raise Mistake(first.lineno - 1, "This `else` lines up with a loop.", "Line it up with its `if`.")
        case ast.arguments() if node.vararg or node.kwarg or node.kwonlyargs or node.posonlyargs:
            raise Mistake(line, "A rule takes only plain names in its brackets.", "Write `def take_turn(player):`.")
        case ast.arguments(args=names) if len({each.arg for each in names}) < len(names):
            raise Mistake(line, "The same name stands twice in these brackets.")
        case ast.Call(keywords=named) if len({each.arg for each in named}) < len(named):
            raise Mistake(line, "The same name is given twice in these brackets.")
        case ast.FormattedValue() if node.format_spec or node.conversion != -1:
            raise Mistake(line, "Only a name or a sum can stand between `{` and `}`.")
        case ast.Dict(keys=keys) if None in keys:
            raise Mistake(line, "`**` cannot spread a list of names.")
        case ast.comprehension(is_async=1) | ast.FunctionDef(returns=ast.AST()) | ast.arg(annotation=ast.AST()):
            raise Mistake(line, "This is Python, but not part of the language of a page.")


def parsed(text: str) -> ast.Module:
    _check_size(text)
    try:
        with _parsing:
            tree = ast.parse(text)
    except SyntaxError as error:
        raise _in_plain_words(error, text) from None
    except (RecursionError, MemoryError):
        longest = max(enumerate(text.split("\n"), 1), key=lambda each: len(each[1]))[0]
        raise Mistake(longest, "This is nested too deeply.", "Split it into several lines.") from None
    waiting: list[tuple[ast.AST, int, int]] = [(tree, 1, 0)]
    while waiting:
        node, line, depth = waiting.pop()
        line = getattr(node, "lineno", line)
        if depth > limits.MAX_NESTING:
            raise Mistake(line, f"This is nested more than {limits.MAX_NESTING} deep.", "Split it into several lines.")
        _check_node(node, line, top=depth == 1)
        for child in reversed(list(ast.iter_child_nodes(node))):
            is_elif = isinstance(node, ast.If) and isinstance(child, ast.If) and node.orelse == [child]
            waiting.append((child, line, depth if is_elif else depth + 1))
    return tree
