"""Named versions of a design: why each was made, what it changed, and what was found about it."""

from collections.abc import Mapping, Sequence
from functools import partial

import streamlit as st

from core.analysis.checkup.examination import examine, recall_checkup
from core.engine.contract.design import Design
from core.formats.link import Scene
from core.formats.notebook import CHECKUP, MAX_NOTE, Result, Version
from core.formats.record import MAX_NAME
from core.markup import Markup, tag
from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.bench.results import attach_checkup
from pages.ui.parts.baseline import changes_from
from pages.ui.tabs.experiment.compare import show_comparison
from pages.ui.widgets.background import follow, watch
from pages.ui.widgets.elements import show_html
from pages.ui.widgets.owned import control, remembered
from pages.ui.widgets.pieces import literal, short_list, when

A_PAGE = 8
POLL = 0.6


def _since(before: Version | None) -> str:
    return f"Since “{before.name}”" if before else "From the written rules"


def _described(parts: Mapping[str, object]) -> Markup:
    told = [tag("div", tag("dt", name), tag("dd", part)) for name, part in parts.items() if part]
    return tag("dl", told, class_="version")


def _keep(bench: Bench, versions: Sequence[Version]) -> None:
    if same := next((each for each in versions if each.design == bench.design), None):
        st.markdown(literal(f"You are on “{same.name}”. Change something, and you can keep another version."))
        return
    # New fields for each version, since a form that clears itself would lose the words on a dead line.
    name_key, note_key = (bench.key(f"version-{len(versions) + 1}-{field}") for field in ("name", "note"))

    def keep() -> None:
        bench.keep_version(st.session_state[name_key], st.session_state[note_key])

    since = versions[0].design if versions else bench.design.with_params(bench.game.params())
    changes = changes_from(since, bench.design)
    with st.form(bench.key("keep-version")):
        st.markdown("**Keep this design as a version**")
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            usual = f"Version {len(versions) + 1}"
            st.text_input("Name", max_chars=MAX_NAME, placeholder=usual, key=name_key, width=200)
            st.text_input("Why", max_chars=MAX_NOTE, placeholder="What you hope it does", key=note_key)
            st.form_submit_button("Keep version", type="primary", on_click=keep, disabled=bool(bench.draft))
        if changes:
            show_html(_described({_since(versions[0] if versions else None): short_list(changes)}))


def _edit(bench: Bench, version: Version) -> None:
    keys = {field: bench.key(f"version-{field}-{version.entry.id}") for field in ("name", "note")}

    def change() -> None:
        bench.notebook.revise(version, **{field: st.session_state[key] for field, key in keys.items()})

    with st.form(bench.key(f"version-{version.entry.id}"), border=False, width=340):
        st.text_input("Name", version.name, MAX_NAME, key=keys["name"])
        st.text_area("Why", version.note, max_chars=MAX_NOTE, key=keys["note"])
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            st.form_submit_button("Keep these words", type="primary", on_click=change)
            remove = partial(bench.notebook.revise, version, removed=True)
            st.form_submit_button("Remove", on_click=remove, help="History can put it back.")


def _run_again(bench: Bench, scene: Scene) -> None:
    """The same seed deals the same games, so its charts come back as they were."""
    bench.adopt(scene.design)
    bench.update(choices=bench.scene.choices | scene.choices, games=scene.games, seed=scene.seed)
    bench.update(tab=scene.tab, section=scene.section)
    if scene.section == "compare" or scene.variants:
        bench.update(baseline=scene.baseline, variants=scene.variants)


def _results(bench: Bench, version: Version, results: Sequence[Result]) -> None:
    for result in results:
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{literal(result.title)}** :gray[{when(result.entry.at)}]", width="stretch")
            key = f"again-{version.entry.id}-{result.entry.id}"
            st.button("Go there", size="small", key=key, on_click=_run_again, args=(bench, result.scene))
        show_html(tag("ul", [tag("li", line) for line in result.lines], class_="result-lines"))
    st.caption("In brackets: the 95% interval, and the games behind it.")


def _go_to_playtests(bench: Bench, design: Design) -> None:
    bench.adopt(design)
    bench.update(section="playtests")


def _card(bench: Bench, version: Version, before: Version | None, trouble: str) -> None:
    notebook, design, name = bench.notebook, version.design, version.entry.id
    changes = changes_from(before.design if before else design.with_params(bench.game.params()), design)
    checkup = notebook.checkup(design)
    results = [each for each in notebook.results(design) if each.title != CHECKUP]
    played = sum(each.design.params == design.params for each in notebook.playtests())
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            show_html(tag("p", tag("b", version.name), tag("small", when(version.made)), class_="version-name"))
            is_open = design == bench.design
            label = "In use" if is_open else "Open"
            st.button(label, size="small", key=f"open-{name}", disabled=is_open, on_click=bench.adopt, args=(design,))
            if (editing := st.popover("Edit", size="small", key=f"edit-{name}", on_change="rerun")).open:
                with editing:
                    _edit(bench, version)
        summary, *problems = checkup.lines if checkup else [trouble or "On its way…"]
        parts = {
            "Why": version.note,
            _since(before): short_list(changes) if changes else "No change.",
            CHECKUP: [summary, short_list(problems)],
        }
        show_html(_described(parts))
        if played:
            go = partial(_go_to_playtests, bench, design)
            st.button(
                counted(played, "real game"), icon=":material/groups:", size="small", key=f"real-{name}", on_click=go
            )
        if results:
            with (
                fold := st.expander("Results", key=f"results-{version.entry.thing}-{version.name}", on_change="rerun")
            ):
                if fold.open:
                    _results(bench, version, results)


def _check_up(bench: Bench, versions: Sequence[Version]) -> dict[Design, str]:
    """Examine the versions that lack a check-up, one at a time. Returns why some cannot have one."""
    failed, seed = {}, bench.scene.seed
    for design in (version.design for version in versions if not bench.notebook.checkup(version.design)):
        if found := recall_checkup(design, seed):
            attach_checkup(bench, design, found)
            continue
        job = partial(examine, design, seed=seed, strong=False)
        follower = follow(bench.followers, f"version {hash(design.params)}", (design.params, seed), job)
        if not follower.error:
            watch([follower], [(True, follower.found is None)], POLL)
            break
        failed[design] = bench.labelled(follower.error)
    return failed


def _compare(bench: Bench, versions: Sequence[Version]) -> None:
    """Both are played by the bots that are seated now, so that only the rules differ."""
    designs = {f"“{version.name}”": version.design for version in versions}
    if all(version.design.params != bench.design.params for version in versions):
        designs = {"The design in use": bench.design, **designs}
    designs["The written rules"] = bench.design.with_params(bench.game.params())
    names = list(designs)
    with st.container(horizontal=True, wrap=False):
        later = remembered(bench, "notebook.later", names[0], st.selectbox, "Compare", names, filter_mode=None)
        base = remembered(bench, "notebook.base", names[1], st.selectbox, "With", names, filter_mode=None)
    pair = [(name.strip("“”"), bench.design.with_params(designs[name].params)) for name in (base, later)]
    show_comparison(bench, "versions", pair)


def versions_section(bench: Bench) -> None:
    versions = bench.notebook.versions()
    with st.container():
        _keep(bench, versions)
    if not versions:
        st.caption("A version keeps its date, your reason, its check-up, and the results and real games found with it.")
        return
    comparing = bool(bench.scene.choices.get("notebook.comparing"))
    control(bench.key("comparing"), comparing, partial(bench.choose, "notebook.comparing"), st.toggle, "Compare two")
    with st.container():
        if comparing:
            _compare(bench, versions)
    with st.container():
        page = st.pagination(-(-len(versions) // A_PAGE), key=bench.key("versions")) if len(versions) > A_PAGE else 1
    shown = list(zip(versions, [*versions[1:], None], strict=True))[(page - 1) * A_PAGE :][:A_PAGE]
    with st.container():
        failed = _check_up(bench, [version for version, _ in shown])
    for version, before in shown:
        _card(bench, version, before, failed.get(version.design, ""))
