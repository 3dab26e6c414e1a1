"""Named versions of a design: why each was made, what it changed, and what was found about it."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.analysis.checkup.examination import examine, recall_checkup
from core.engine.contract.design import Design
from core.formats.link import Scene
from core.formats.notebook import CHECKUP, MAX_NOTE, Result, Version
from core.formats.pairing import changes_from, same_rules
from core.formats.record import MAX_NAME
from core.markup import tag
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.bench.designs import BASELINE_NAME, WITHOUT_MINE, WRITTEN
from pages.ui.parts.results import attach_checkup, has_checkup
from pages.ui.parts.versions import keep_form
from pages.ui.tabs.notebook.changed_lines import changed_lines
from pages.ui.widgets.elements import show_html
from pages.ui.widgets.owned import control
from pages.ui.widgets.pieces import literal, short_list, when
from pages.ui.widgets.tasks import follow

A_PAGE = 8


def _by_key(bench: Bench) -> dict[str, Version]:
    """A version keeps its key when it is revised. Revisions that were made apart are numbered."""
    keyed: dict[str, Version] = {}
    for version in bench.notebook.versions():
        keyed[f"{version.entry.thing}-{sum(key.startswith(version.entry.thing) for key in keyed)}"] = version
    return keyed


def _edit(bench: Bench, key: str, version: Version) -> None:
    def revise(field: str, value: object) -> None:
        if latest := _by_key(bench).get(key):
            bench.notebook.revise(latest, **{field: value})

    def remove() -> None:
        if bench.designs.baseline == version.name:
            bench.compare_with(None)
        bench.update(variants={name: each for name, each in bench.scene.variants.items() if each != version.design})
        revise("removed", True)

    control(f"name-{key}", version.name, partial(revise, "name"), st.text_input, "Name", max_chars=MAX_NAME)
    control(f"note-{key}", version.note, partial(revise, "note"), st.text_area, "Why", max_chars=MAX_NOTE)
    st.button("Remove", key=f"remove-{key}", on_click=remove, help="History can put it back.")


def _run_again(bench: Bench, scene: Scene) -> None:
    """The same seed deals the same games, so its charts come back as they were."""
    bench.adopt(scene.design)
    chosen = {WITHOUT_MINE: False, BASELINE_NAME: None} | scene.choices
    if scene.tab == "experiment" and scene.section in ("", "compare"):
        bench.update(baseline=scene.baseline, variants=scene.variants)
    else:
        del chosen[WITHOUT_MINE], chosen[BASELINE_NAME]
    bench.update(choices=bench.scene.choices | chosen, games=scene.games, seed=scene.seed)
    bench.update(tab=scene.tab, section=scene.section)


def _results(bench: Bench, key: str, results: Sequence[Result]) -> None:
    for result in results:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{literal(result.title)}** :gray[{when(result.entry.at)}]", width="stretch")
            again = partial(_run_again, bench, result.scene)
            st.button("Go there", size="small", key=f"again-{key}-{result.entry.id}", on_click=again)
        show_html(tag("ul", [tag("li", line) for line in result.lines], class_="result-lines"))
    st.caption("In brackets: the 95% interval, and the games behind it.")


def _go_to_playtests(bench: Bench, design: Design) -> None:
    bench.adopt(design)
    bench.update(section="playtests")


def _compare(bench: Bench, version: Version, before: Version | None) -> None:
    """The design in use with this version; or, if it is this version, with the one before."""
    bench.compare_with(version.name if version.design != bench.design else before.name if before else WRITTEN)
    bench.choose(WITHOUT_MINE, False)
    bench.update(tab="experiment", section="compare", variants={})


def _checkup(bench: Bench, design: Design, examining: list[Design]) -> list[str]:
    """Its summary and problems. The versions that lack one are examined one at a time."""
    seed = bench.scene.seed
    if found := recall_checkup(design, seed):
        attach_checkup(bench, design, found)
    if kept := bench.notebook.checkup(design):
        return list(kept.lines)
    if not examining:
        job = partial(examine, design, seed=seed, learners=False)
        if error := follow(bench, f"version {hash(design)}", (design, seed), job).error:
            return [bench.labelled(error)]
        examining.append(design)
    return ["On its way…"]


def _card(bench: Bench, key: str, version: Version, before: Version | None, examining: list[Design]) -> None:
    notebook, design = bench.notebook, version.design
    changes = changes_from(before.design if before else design.with_params(bench.game.params()), design)
    since = f"Since “{before.name}”" if before else "From the written rules"
    parts: dict[str, object] = {"Why": version.note, since: short_list(changes) if changes else "No change."}
    if has_checkup(design):
        summary, *problems = _checkup(bench, design, examining)
        parts[CHECKUP] = [summary, short_list(problems)]
    with st.container(border=True, gap="xsmall"):
        show_html(tag("p", tag("b", tag("bdi", version.name)), tag("small", when(version.made)), class_="version-name"))
        told = [tag("div", tag("dt", name), tag("dd", part)) for name, part in parts.items() if part]
        show_html(tag("dl", told, class_="version"))
        if before and (lines := changed_lines(before.design.game.text, design.game.text)):
            show_html(lines)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            in_use = design == bench.design
            label = "In use" if in_use else "Open"
            st.button(label, size="small", key=f"open-{key}", disabled=in_use, on_click=bench.adopt, args=(design,))
            st.button("Compare", size="small", key=f"compare-{key}", on_click=_compare, args=(bench, version, before))
            if (editing := st.popover("Edit", size="small", key=f"edit-{key}", on_change="rerun")).open:
                with editing, st.container(width=340):
                    _edit(bench, key, version)
            if played := sum(same_rules(each.design, design) for each in notebook.playtests()):
                go = partial(_go_to_playtests, bench, design)
                st.button(counted(played, "real game"), size="small", key=f"real-{key}", on_click=go)
        if results := [each for each in notebook.results(design) if each.title != CHECKUP]:
            with (fold := st.expander("Results", key=f"results-{key}", on_change="rerun")):
                if fold.open:
                    _results(bench, key, results)


def versions_section(bench: Bench) -> None:
    keyed = _by_key(bench)
    with st.container():
        keep_form(bench)
        newest = next(iter(keyed.values()), None)
        unkept = all(each.design.game != bench.game for each in keyed.values())
        if newest and unkept and (lines := changed_lines(newest.design.game.text, bench.game.text)):
            st.caption(literal(f"You have changed the rules since “{newest.name}”."))
            show_html(lines)
    if not keyed:
        st.caption("A version keeps its date, your reason, its check-up, and the results and real games found with it.")
        return
    with st.container():
        page = st.pagination(-(-len(keyed) // A_PAGE), key=bench.key("versions")) if len(keyed) > A_PAGE else 1
    earlier, examining = [*list(keyed.values())[1:], None], list[Design]()
    for (key, version), before in list(zip(keyed.items(), earlier, strict=True))[(page - 1) * A_PAGE :][:A_PAGE]:
        _card(bench, key, version, before, examining)
