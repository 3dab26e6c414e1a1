"""Whatever somebody names a rule, a card, a version or a seat, it is shown as text, and reorders nothing."""

import re

import pytest
from playwright.sync_api import expect

import core
from core.analysis.case import build_case
from core.analysis.playtests.noted import Playtest
from core.analysis.summary import simulate
from core.engine.contract.design import Design
from core.engine.running.runner import Run, Work
from core.formats.kit import kit
from core.formats.link import WELCOME, Scene, write_link, write_token
from core.formats.notebook import Notebook
from core.formats.project import Project, write_project
from core.formats.record import GameRecord
from core.formats.report import Telling, report
from core.formats.rulebook import reworded, rulebook_of
from core.formats.sell_sheet import Offer, sell_sheet, sheet_run
from core.language.game import game_from
from core.language.templates import find_template
from tests.browser.driver import WAIT, settle, visit

HOSTILE = "![](//x.test/a)<i id=x>**b**\u202e"  # short enough for any name
HEBREW = "שלום"
FAULTS = """() => {
  const found = [], walk = (root) => {
    for (const each of root.querySelectorAll("*")) {
      if (each.matches("#x, [src*='x.test'], [href*='x.test']:not([href^='mailto:a@example.org?'])") || (each.matches("strong") && each.textContent === "b")) found.push(each.outerHTML);
      if (each.shadowRoot) walk(each.shadowRoot);
      if (each.matches("style, script, textarea, bdi, bdi *, canvas *")) continue;
      for (const { nodeType, data } of each.childNodes)
        if (nodeType === 3 && /[\\u202e\\u05d0-\\u05ea]|\\\\[*<[]/.test(data.replace(/\\u2068[^\\u2069\\u202e]*\\u2069/g, ""))) found.push(data);
    }
  };
  walk(document);
  return found;
}"""  # noqa: E501


def named_design():
    rules = [{"name": name, "when": "escapes", "effect": "gain_points", "amount": 2} for name in (HOSTILE, HEBREW)]
    rules += [{"name": f"n{HOSTILE}", "text": f"{HOSTILE} {HEBREW}"}, {**rules[0], "name": f"i{HOSTILE}", "chance": 0}]
    design = core.design(
        "vesuvio", {"clauses": rules, "players": 2, "red": f"9x4:{HEBREW}"}, ideas="new-equipment-card"
    )
    *cards, last = design.params.value("cards")
    return design.changed({"cards": [*cards, last | {"name": f"c{HOSTILE}"}]}).seated("mixed")  # learners take longer


@pytest.mark.slow
def test_a_name_is_text_wherever_it_is_shown(server, visitor):
    design, page = named_design(), visitor()  # which fails the test if anything is asked of another host
    short, written = design.changed({"action_points": 5}), core.design("vesuvio", {"players": 2})
    dials = [name for name, dial in design.params.adjustable.items() if "x.test" in dial.label or HEBREW in dial.label]
    figures = [name for name, metric in design.metrics.items() if "x.test" in metric.label or HEBREW in metric.label]
    choices = {"sweep.vary": dials[:2], "metric": figures[0], "sweep.steps": 2, "baseline.name": HOSTILE}
    choices |= {"seek.targets": figures[:3], "seek.movable": dials, "seek.trials": 2, "house.open": "H1"}
    record = GameRecord(design, frozenset([0, 1]), names=(HOSTILE, HEBREW))
    notebook = Notebook(design.game)
    notebook.keep(short, HOSTILE, HOSTILE)
    notebook.keep(design, HEBREW, f"Why {HEBREW}")
    notebook.add_playtests({"one": Playtest(figures={"score": (1, 2)}, notes=f"{HOSTILE} {HEBREW}")}, design)
    notebook.set_report_words(design, HOSTILE, HEBREW)

    def look(tab, section=""):
        scene = Scene(design, 50, 0, tab, section, written, {HEBREW: short}, record, choices=choices)
        visit(page, f"{server.url}/vesuvio?d={write_token(scene)}")
        if (button := page.locator("[class*=st-key-run-] button")).count() and section != "report":
            button.click()
            expect(button).to_have_count(0)
            expect(page.get_by_role("button", name="Cancel")).to_have_count(0, timeout=WAIT)
            settle(page)
        assert re.search(r"x\W?\.test", page.locator("body").inner_text())
        return {(tab, section): faults} if (faults := page.evaluate(FAULTS)) else {}

    faults = look("play")
    page.get_by_role("button", name="Share and save").click()
    project = {"name": "p.json", "mimeType": "text/json", "buffer": write_project(Project(design, notebook))[0]}
    page.locator("input[type=file]").set_input_files(project)
    expect(page.get_by_text("Added 2 versions")).to_be_visible()
    settle(page)
    for tab, sections in {
        "simulate": ["results", "figures"],
        "experiment": ["compare", "sweep", "seek", "ranking"],
        "rules": ["", "stones", "equipment"],
        "notebook": ["versions", "playtests", "report", "history"],
    }.items():
        for section in sections:
            faults |= look(tab, section)
    with page.expect_download() as download:
        page.get_by_role("button", name="Share and save").click()
        page.get_by_role("button", name="Print-and-play kit").click()
    page.set_content(download.value.path().read_text("utf-8"))
    assert (faults, page.evaluate(FAULTS)) == ({}, [])


def boxed_design(source):
    """With the hostile text in every part of its box, and for a designer's own game in its page too."""
    if source == "own":
        text = find_template("drafting").text.replace("Each pair scores 6.", HOSTILE[:-1]).replace("Bread", "<i id=x>")
        design = Design.of(game_from(text.replace("return its cards", HOSTILE[:-1]))).seated("random")
    else:
        design = named_design()
    said = f"</title></script>\"'>{HOSTILE}"
    design = design.boxed(name=said, author=f"{said} {HEBREW}", pitch=said, contact=f"{said} a@example.org")
    for paragraph in ("goal", rulebook_of(design).passages[0].usual.id):
        design = reworded(design, paragraph, f"{said} {HEBREW}")
    return design


@pytest.mark.slow
@pytest.mark.parametrize("source", ["house", "own"])
def test_the_box_is_text_in_all_that_is_sent(server, visitor, source):
    design, page, faults = boxed_design(source), visitor(), {}

    def look(where):
        assert re.search(r"x\W?\.test", page.locator("body").inner_text() + page.title())
        faults[where] = page.evaluate(FAULTS)

    case = build_case(Run((design.with_params(design.game.params()), design), 50), ([], []), Work(), learners=False)
    for where, html in {
        "kit": kit(design),
        "sheet": sell_sheet(Offer(simulate(sheet_run(design, 50, 0))), server.url),
        "report": report(case, Telling(HOSTILE, design.box.author)),
    }.items():
        page.goto("about:blank")  # so that each file's script starts afresh
        page.set_content(html)
        look(where)

    page.goto(write_link(Scene(design, 50, tab=WELCOME), server.url))
    expect(page.locator("figure")).to_be_visible(timeout=WAIT)
    look("welcome")
    page.get_by_role("button", name="Play it").click()
    page.get_by_role("button", name="Note").click(timeout=WAIT)
    page.get_by_label("Your name").fill(HOSTILE)
    page.get_by_label("What worked").fill(design.box.author)
    page.get_by_role("button", name="Make the link").click()
    back = page.get_by_test_id("stCode").inner_text().strip()
    look("note")
    for where, link in {
        "returned": back,
        "rules": write_link(Scene(design, 50, tab="rules"), server.url),
        "box": write_link(Scene(design, 50, tab="rules", section="box"), server.url),
    }.items():
        visit(page, link)
        look(where)
    assert {where: found for where, found in faults.items() if found} == {}
