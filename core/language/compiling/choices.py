"""Decisions: a player chooses a word, a number, a player, a die, a card, or several cards."""

import ast

from core.language import limits
from core.language.compiling.compiler import Compiler, Label, Phrase, Question, TooBig
from core.language.compiling.expressions import as_list, jump_on, number, several, single, value
from core.language.compiling.handling import note_hint
from core.language.compiling.layout import ZERO
from core.language.compiling.sequences import ITEM, Loop, applied, binding, each_of, gathered, list_of
from core.language.compiling.telling import phrase, say
from core.language.compiling.values import NUMERIC, Value
from core.language.compiling.vocabulary import Of, Use, builtin
from core.language.mistakes import Mistake, written
from core.language.reading.page import Page, words_in
from core.language.running.codes import Grouping, Kind, Op
from core.language.running.records import WATCHED_WORDS

DONE = "Done"
DECISIONS = ("choose", "pick", "pick_several")


def _is_spread(call: ast.Call) -> bool:
    """Whether the options stand one by one in the brackets, and not as a list."""
    first, *others = call.args or [ast.Tuple([])]
    return isinstance(first, ast.Constant) or (
        bool(others) and not isinstance(first, ast.List) and any(words_in(first))
    )


def _written_options(call: ast.Call) -> list[ast.expr]:
    ways_out = [each.value for each in call.keywords if each.arg == "or_else"]
    return [*(call.args if _is_spread(call) else call.args[:1]), *ways_out]


def _words_offered(calls: list[ast.Call]) -> list[str]:
    return [word for call in calls for option in _written_options(call) for word in words_in(option) if word]


def watched_words(page: Page) -> list[str]:
    """The first few words that the page offers as options."""
    return list(dict.fromkeys(_words_offered(page.calls(*DECISIONS))))[:WATCHED_WORDS]


def contested_words(page: Page) -> set[str]:
    """Those that are somewhere offered beside another option, and not just as a button to press."""
    calls = page.calls(*DECISIONS)
    return set(_words_offered([call for call in calls if list(map(type, _written_options(call))) != [ast.Constant]]))


def _allowed(c: Compiler, items: Value, where: ast.expr | None) -> Value:
    """Without any that is None, or that fails the condition."""

    def allowed(loop: Loop) -> Value:
        if items.kind not in NUMERIC:
            c.emit(Op.IF_EQUAL, loop.item.at, ZERO, d=loop.next)
        if where:
            jump_on(c, applied(c, where, loop.item), False, loop.next)
        return loop.item

    return gathered(c, lambda: each_of(c, items), allowed)


def _ask(
    c: Compiler, use: Use, words: Phrase, options: Value, way_out: int, picked: Value | None = None, label: Phrase = ()
) -> Value:
    if c.routine.is_bot:
        raise Mistake(use.node, "A bot cannot ask anybody to choose.", "It returns its own choice.")
    if len(c.questions) == limits.MAX_QUESTIONS:
        raise TooBig(use.node, f"A page can ask for a choice in at most {limits.MAX_QUESTIONS} places.")
    if options.kind == Kind.PIECE:
        c.emit(Op.OFFER, options.at, use.subject.at)
    chosen = c.scratch(options.kind)
    c.emit(Op.ASK, chosen.at, options.at, use.subject.at, len(c.questions))
    c.questions.append(Question(use.call, words, options, way_out, use.node in c.hushed, picked, label))
    return chosen


def _labels(c: Compiler, options: Value, label: ast.expr) -> Phrase:
    if options.kind == Kind.PIECE or not (isinstance(label, ast.Lambda) and len(label.args.args) == 1):
        raise Mistake(
            label, "`label` gives words to numbers or players.", 'Write it like `label=lambda n: f"Bid {n}"`.'
        )
    columns: list[str | Value] = []
    with each_of(c, options) as loop, binding(c, {label.args.args[0].arg: loop.item}):
        for part in phrase(c, label.body):
            if isinstance(part, str):
                columns.append(part)
            elif part.many:
                raise Mistake(label, "A label cannot hold a list.")
            else:
                columns.append(column := c.scratch(part.kind, options.shape.room))
                c.emit(
                    Op.IF_UNEQUAL,
                    loop.item.at,
                    c.result(options.kind, Op.ITEM, options.at, ZERO).at,
                    d=(later := Label()),
                )
                c.emit(Op.COPY, column.at, ZERO)  # at the first option
                c.here(later)
                c.push(column, part)
    return tuple(columns)


def _options(c: Compiler, use: Use) -> tuple[Value, ast.expr, dict[str, ast.expr]]:
    """The options, what they were written as, and the rest of what stands in the brackets."""
    call, names = use.call, ("options", "ask", "where", "or_else", "label")
    first = value(c, call.args[0]) if call.args and not _is_spread(call) else None
    if not call.args or (first and (first.many or first.kind == Kind.PILE)):
        given = use.given(*names, needed=1)
        return as_list(c, given["options"], first or value(c, given["options"])), given["options"], given
    if len(call.args) == 1 and first and first.kind in NUMERIC:
        raise Mistake(
            call, f"{written(call.args[0])} is only one number.", "Write it like `player.choose(range(1, 7))`."
        )
    spread = ast.copy_location(ast.List(call.args), call)
    given = Use(ast.copy_location(ast.Call(call.func, [spread], call.keywords), call), use.example).given(
        *names, needed=1
    )
    with binding(c, {ITEM: first} if first else {}):  # which has been worked out, and must not be again
        nodes = [ast.copy_location(ast.Name(ITEM), call), *call.args[1:]] if first else call.args
        return list_of(c, nodes), spread, given


@builtin(
    "choose",
    'player.choose("Roll", "Hold")',
    "Asks for a word, a number or a player. It takes `ask=`, `where=` and `or_else=`.",
    Of.PLAYER,
)
@builtin(
    "pick",
    'player.pick(player.hand, "Play a card")',
    "Asks for one card or die. It takes `where=` and `or_else=`.",
    Of.PLAYER,
)
def _choose(c: Compiler, use: Use) -> Value:
    options, source, given = _options(c, use)
    written_out = isinstance(source, ast.List) and all(isinstance(each, ast.Constant) for each in source.elts)
    constants = [ast.literal_eval(each) for each in source.elts] if isinstance(source, ast.List) and written_out else []
    if "where" in given or not (constants and all(constants) and len(set(constants)) == len(constants)):
        options = _allowed(c, options, given.get("where"))
        if options.kind != Kind.PIECE:
            c.emit(Op.DISTINCT, options.at)
    if options.kind in (Kind.NOTHING, Kind.ACTION):
        raise Mistake(source, f"{written(source)} has nothing to choose from.", f"Write it like `{use.example}`.")
    note_hint(c, use.call, options, source)
    way_out = single(c, given["or_else"], Kind.WORD).at if "or_else" in given else ZERO
    words = phrase(c, given["ask"]) if "ask" in given else ()
    if "label" not in given:
        return _ask(c, use, words, options, way_out)
    label = _labels(c, options, given["label"])
    chosen = _ask(c, use, words, options, way_out, label=label)
    if use.node not in c.hushed and None not in c.routine.loops:  # so not within `together()`
        place, past = c.result(Kind.NUMBER, Op.FIND, options.at, chosen.at), Label()
        c.emit(Op.IF_LESS, place.at, ZERO, d=past)
        own = [part if isinstance(part, str) else c.result(part.kind, Op.ITEM, part.at, place.at) for part in label]
        say(c, use.node, (use.subject, " chooses ", *own))
        c.here(past)
    return chosen


def _possible(c: Compiler, candidates: Value, picked: Value, ends: tuple[int, int], such_that: ast.expr) -> Value:
    """The candidates with which those picked so far can still be made into a group that is allowed."""
    work, end = c.reserve(len(Grouping)), Label()
    group = c.scratch(Kind.PIECE, picked.shape.room)
    for cell, opening in zip(Grouping, (ZERO, ZERO, *ends, c.number(picked.at)), strict=True):
        c.emit(Op.COPY, work + cell, opening)
    start, again = c.here(), Label()
    c.emit(Op.GROUP, group.at, candidates.at, work, end)
    jump_on(c, applied(c, such_that, group), False, again)
    c.emit(Op.COVER, c=work)
    c.here(again)
    c.repeat(start)
    c.here(end)
    return c.result(Kind.PIECE, Op.COVERED, candidates.at, work, candidates.shape.room)


@builtin(
    "pick_several",
    'player.pick_several(player.hand, "Discard two", exactly=2)',
    "Asks for a list of cards or dice. It takes `fewest=`, `most=`, `where=` for each, and `such_that=` for all.",
    Of.PLAYER,
)
def _pick_several(c: Compiler, use: Use) -> Value:
    """One at a time. Nothing is offered that could not lead to an allowed group."""
    given = use.given("options", "ask", "exactly", "fewest", "most", "where", "such_that", needed=1)
    if "exactly" in given and given.keys() & {"fewest", "most"}:
        raise Mistake(use.node, "`exactly` leaves no room for `fewest` or `most`.", "Remove one of them.")
    candidates = _allowed(c, several(c, given["options"]), given.get("where"))
    if candidates.kind != Kind.PIECE:
        raise Mistake(use.node, "`pick_several` is for cards and dice.", "For other things, `choose` once for each.")
    c.emit(Op.DISTINCT, candidates.at)
    exactly = number(c, given["exactly"]) if "exactly" in given else None
    fewest, most = (
        number(c, given[end]) if end in given else usual if exactly is None else exactly
        for end, usual in (("fewest", ZERO), ("most", c.number(limits.MAX_PIECES)))
    )
    words, such_that = phrase(c, given["ask"]) if "ask" in given else (), given.get("such_that")
    picked = c.result(Kind.PIECE, Op.COPY, ZERO, room=candidates.shape.room)
    start, end, not_yet = c.here(), Label(), Label()
    c.emit(Op.IF_AT_MOST, most, picked.at, d=end)
    options = _possible(c, candidates, picked, (fewest, most), such_that) if such_that else c.copied(candidates)
    c.emit(Op.IF_EQUAL, options.at, ZERO, d=end)
    way_out = c.result(Kind.WORD, Op.COPY, ZERO)
    c.emit(Op.IF_LESS, picked.at, fewest, d=not_yet)
    if such_that:
        jump_on(c, applied(c, such_that, picked), False, not_yet)
    c.copy(way_out, c.constant(DONE))
    c.here(not_yet)
    chosen = _ask(c, use, words, options, way_out.at, picked)
    c.emit(Op.IF_EQUAL, chosen.at, ZERO, d=end)
    c.push(picked, chosen)
    c.emit(Op.REMOVE, candidates.at, c.result(Kind.NUMBER, Op.FIND, candidates.at, chosen.at).at)
    c.repeat(start)
    c.here(end)
    return picked
