"""Write each game's reference page from its declarations. Run `make docs` after changing one."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from core.analysis.checkup.examination import checks_of
from core.analysis.extras import every_measure
from core.analysis.studies import claims_of
from core.engine.clauses.english import THEY, effect_words, fact_words, say, somebody
from core.engine.clauses.house import HouseParams
from core.engine.contract.design import Design, preset_params, presets
from core.engine.contract.game import MARKS, Game
from core.registry import NAMES, find_game
from core.words import sentences

FOLDER = Path(__file__).with_name("games")


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (headings, ["---"] * len(headings), *rows))


def _code(value: object) -> str:
    return f"`{str(value).lower() if isinstance(value, bool) else value}`"


def _house_rules(design: Design) -> Iterator[str]:
    if not isinstance(design.params, HouseParams):
        return
    yield "## House rules"
    ideas = [
        (_code(each.id), each.title, sentences(design.with_idea(each.id).changes_in_words()))
        for each in design.game.ideas
    ]
    yield _table(("Idea", "Title", "Changes"), ideas)
    words, player = design.params.vocabulary(), somebody("a player")
    rows = [
        *(("when", key, say(each.phrase, player)) for key, each in words.trigger.items()),
        *(("effect", key, effect_words(each, THEY)) for key, each in words.effect.items()),
        *(("number", key, say(each.phrase, THEY)) for key, each in words.number.items()),
        *(
            ("fact", key, f"{fact_words(each, THEY)} {' / '.join(each.choices)}".rstrip())
            for key, each in words.fact.items()
        ),
    ]
    if words.numbers or words.triggers:
        yield "The words from which [rules are made](../house-rules.md):"
        yield _table(("As", "Name", "Meaning"), [(_code(kind), _code(key), said) for kind, key, said in rows])


def page(game: Game) -> str:
    design = Design.of(game)
    settings = [
        (_code(each.name), _code(each.default), each.allowed, each.rule, f"{each.label}. {each.help}")
        for each in game.params.settings().values()
    ]
    changes = {
        name: ", ".join(_code(f"{key}={value}") for key, value in each.changes.items() if key in game.params.settings())
        + "".join(f". {change}" for change in preset_params(game, name).list_changes(design.params))
        for name, each in presets(game).items()
    }
    options = {
        bot.name: "; ".join(f"`{each.name}` = {each.default}: {each.label.lower()}" for each in bot.options)
        for bot in game.bots
    }
    parts = [
        f"# {game.title}",
        "<!-- Made by docs/generate.py. Edit the game's declarations, not this page. -->",
        f"A game by {game.credit} ([the post]({game.source})), restated here with the default settings.",
        "## Rules",
        " ".join(f"**{mark}**: {meaning}" for mark, meaning in MARKS.items()),
        _table(
            ("Id", "Mark", "Rule"), [(r.id, r.mark, f"**{r.title}.** {r.text}") for r in game.rulebook(design.params)]
        ),
        "## Parameters",
        _table(("Name", "Default", "Allowed", "Rule", "Meaning"), settings),
        "## Presets",
        _table(
            ("Name", "Changes", "What it is"),
            [(_code(n), changes[n], each.description) for n, each in presets(game).items()],
        ),
        *_house_rules(design),
        "## Bots",
        "The first is the default.",
        _table(
            ("Name", "How it plays", "Options"),
            [(_code(bot.name), bot.description, options[bot.name]) for bot in game.bots],
        ),
        "## Metrics",
        _table(
            ("Name", "Unit", "Meaning"),
            [(_code(n), m.unit, f"{m.label}. {m.help}".strip()) for n, m in every_measure(design).items()],
        ),
        "## Check-up",
        _table(("Id", "A problem when"), [(_code(each.id), each.threshold) for each in checks_of(design)]),
        "## Claims",
        _table(("Id", "Whose", "Claim", "Test"), [(_code(c.id), c.whose, c.text, c.method) for c in claims_of(design)]),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in NAMES:
        (FOLDER / f"{name}.md").write_text(page(find_game(name)), encoding="utf-8")
