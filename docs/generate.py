"""Write each game's reference page from its declarations. Run `make docs` after changing one."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from core.analysis.studies import claims_of
from core.analysis.summary import measures
from core.engine.contract.design import Design, presets
from core.engine.contract.game import MARKS, Game
from core.registry import NAMES, find_game

FOLDER = Path(__file__).with_name("games")


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (headings, ["---"] * len(headings), *rows))


def _code(value: object) -> str:
    return f"`{str(value).lower() if isinstance(value, bool) else value}`"


def page(game: Game) -> str:
    design = Design.of(game)
    settings = [
        (_code(each.name), _code(each.default), each.allowed, each.rule, f"{each.label}. {each.help}")
        for each in game.params.settings().values()
    ]
    changes = {
        name: ", ".join(_code(f"{key}={value}") for key, value in each.changes.items())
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
        "## Bots",
        "The first is the default.",
        _table(
            ("Name", "How it plays", "Options"),
            [(_code(bot.name), bot.description, options[bot.name]) for bot in game.bots],
        ),
        "## Metrics",
        _table(
            ("Name", "Unit", "Meaning"),
            [(_code(n), m.unit, f"{m.label}. {m.help}".strip()) for n, m in measures(design).items()],
        ),
        "## Claims",
        _table(("Id", "Whose", "Claim", "Test"), [(_code(c.id), c.whose, c.text, c.method) for c in claims_of(design)]),
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name in NAMES:
        (FOLDER / f"{name}.md").write_text(page(find_game(name)), encoding="utf-8")
