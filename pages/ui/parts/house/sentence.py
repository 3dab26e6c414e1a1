"""The editor of one clause: a sentence made of menus, which offer only what makes sense so far."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from core.engine.clauses import drafting, menus, sense
from core.engine.clauses.clause import MAX_CONDITIONS, MAX_EVERY, MAX_TEXT, MAX_VALUE, RANKINGS, Clause, Condition
from core.engine.clauses.english import TESTS, noun
from core.engine.clauses.menus import NOT, Menu, Option
from core.engine.clauses.vocabulary import ORDINALS, Fact, Number, Trigger, Vocabulary
from pages.ui.parts.house.menu import word_menu
from pages.ui.widgets.owned import control

_KINDS = {drafting.TRIGGER: "When, then", drafting.MODIFIER: "A number", drafting.TEXT: "My words"}
_KINDS_EXPLAINED = (
    "**When, then**: something happens at a moment of the game.\n\n"
    "**A number**: a cost, limit or score is different.\n\n"
    "**My words**: anything else. It is printed, but not simulated."
)
_CHANGES = {
    "more": "goes up by",
    "less": "goes down by",
    "set": "becomes",
    "times": "is multiplied by",
    "divided": "is divided by",
}


def _row(key: str | None = None) -> Any:
    """With a key, it starts with a long menu, which page.css gives a line of its own where there is little room."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key=key and f"long-menu-{key}")


def _note(text: str) -> None:
    """Its place is always there, so that the controls below it are not rebuilt."""
    if text:
        st.caption(text)
    else:
        st.empty()


@dataclass(frozen=True)
class Sentence:
    """`edit` takes a function from the clause as it then stands to a new one, so that quick changes all count."""

    key: str
    clause: Clause
    words: Vocabulary
    held: bool
    narrow: bool
    edit: Callable[[Callable[[Clause], Clause]], None]

    def _set(self, field: str, value: Any) -> None:
        self.edit(lambda clause: drafting.revised(clause, self.words, **{field: value}))

    def _field(self, field: str, widget: Callable[..., Any], *arguments: Any, **options: Any) -> None:
        value, key = getattr(self.clause, field), f"{self.key}:{field}"
        control(key, value, partial(self._set, field), widget, *arguments, **options)

    def _menu(self, field: str, label: str, menu: Menu) -> None:
        word_menu(
            f"{self.key}:{field}", label, menu, getattr(self.clause, field), partial(self._set, field), self.narrow
        )

    def _amount(self, unit: str) -> None:
        if len(allowed := sense.amounts(self.clause, self.words)) > 1:
            label = (
                "Sides of the die" if self.clause.die else f"How many {noun(unit, 2)}" if unit.strip("%") else "Amount"
            )
            self._field("amount", st.number_input, label, allowed[0], allowed[-1], width=150)

    def _change_kind(self, kind: str) -> None:
        fresh = drafting.first_clause(kind, self.words, self.held)
        self.edit(lambda clause: fresh.model_copy(update={"name": clause.name, "on": clause.on}))

    def _set_condition(self, place: int, change: Callable[[Condition], Condition | None]) -> None:
        def changed(clause: Clause) -> Clause:
            conditions = (change(each) if n == place else each for n, each in enumerate(clause.conditions))
            return drafting.revised(clause, self.words, conditions=tuple(filter(None, conditions)))

        self.edit(changed)

    def _details(self, number: int, condition: Condition, fact: Fact) -> None:
        """The test, and the number or the choices that go with it."""
        key = f"{self.key}:if{number}:{fact.key}"

        def change(field: str, value: Any) -> None:
            self._set_condition(number, lambda old: old.model_copy(update={field: value}))

        def retest(test: str) -> None:
            self._set_condition(number, lambda old: drafting.retested(old, test))

        if fact.choices:
            among = (lambda chosen: change("among", tuple(chosen)), st.multiselect, "Any of", fact.choices)
            control(f"{key}:among", condition.among, *among, filter_mode=None)
        if not fact.numeric:
            return
        tests = self.words.tests_at(sense.place_of(self.clause, self.words), fact)
        listing: dict[str, Any] = {"filter_mode": None, "width": 200 if condition.test in RANKINGS else 150}
        control(f"{key}:test", condition.test, retest, st.selectbox, "Is", tests, format_func=TESTS.get, **listing)
        value = (condition.value, partial(change, "value"))
        if condition.test in RANKINGS:
            places = dict(enumerate(ORDINALS[: max(self.words.seats, condition.value)], 1))
            listing = {"format_func": places.get, "filter_mode": None, "width": 110}
            control(f"{key}:place", *value, st.selectbox, "Place", list(places), **listing)
        else:
            low, high = min(fact.low, condition.value), max(fact.high, condition.value)
            control(f"{key}:value", *value, st.number_input, "Number", low, high, width=130)

    def _condition(self, number: int, condition: Condition) -> None:
        fact, key = self.words.fact[condition.fact], f"{self.key}:if{number}"

        def choose(option: str) -> None:
            asked = self.words.fact[option.removesuffix(NOT)]
            test = {} if asked.numeric else {"test": "is_not" if option.endswith(NOT) else "is"}
            fresh = drafting.first_condition(asked)
            self._set_condition(number, lambda old: (old if old.fact == asked.key else fresh).model_copy(update=test))

        with _row(key):
            menu = menus.conditions(self.clause, self.words, self.held, condition)
            word_menu(key, "And if" if number else "If", menu, menus.option_of(condition), choose, self.narrow)
            self._details(number, condition, fact)
            drop = partial(self._set_condition, number, lambda old: None if old == condition else old)
            st.button("Drop", icon=":material/close:", key=f"{key}:drop", on_click=drop, type="tertiary")
        _note(fact.note)

    def _conditions(self, place: Number | Trigger) -> None:
        conditions = self.clause.conditions
        for number, condition in enumerate(conditions):
            self._condition(number, condition)
        asked = {each.fact for each in conditions}
        unasked = [fact for key, fact in self.words.open_questions(place).items() if key not in asked]
        if unasked and len(conditions) < MAX_CONDITIONS:
            more = ("conditions", (*conditions, drafting.first_condition(unasked[0])))
            st.button(
                "Add a condition",
                icon=":material/add:",
                size="small",
                key=f"{self.key}:if",
                on_click=self._set,
                args=more,
            )

    def _trigger(self, trigger: Trigger) -> None:
        clause, words, effect = self.clause, self.words, self.words.effect[self.clause.effect]
        with _row(f"{self.key}-when"):
            self._menu("when", "When", menus.moments(words, self.held))
            if clause.reaches:
                self._field("reaches", st.number_input, "Reaches", 1, MAX_VALUE, width=130)
        _note(trigger.note)
        self._conditions(trigger)
        with _row(self.key):
            self._menu("effect", "Then", menus.effects(clause, words, self.held))
            self._amount(effect.unit)
            if list(whom := menus.whom(clause, words, self.held)) != ["self"]:
                self._menu("whom", "To whom" if effect.between_two else "Who", whom)
        _note(words.standing_note if clause.whom in ("leader", "last") else "")

    def _modifier(self, number: Number) -> None:
        self._menu("number", "Which number", menus.numbers(self.words, self.held))
        _note(number.setting and f"To change it for everybody all the time, use the setting “{number.setting}”.")
        with _row():
            self._menu("change", "How it changes", {change: Option(_CHANGES[change]) for change in number.changes})
            self._amount("" if self.clause.change in ("times", "divided") else number.unit)
        self._conditions(number)

    def _refinements(self) -> None:
        clause, words = self.clause, self.words
        lucky, counted = sense.may_be_lucky(clause, words), sense.may_be_counted(clause, words)
        with _row():
            spans = {span: Option(f"once a {span}") for span in (*words.spans, "game")}
            self._menu("once", "How often", {"": Option("every time")} | spans)
            if lucky:
                self._field("chance", st.number_input, "Chance (%)", 0, 100, step=5, width=150)
        with _row():
            if counted and len(counts := menus.counts(clause, words, self.held)) > 1:
                self._menu("per", "The amount counts", counts)
            if clause.per:
                self._field("every", st.number_input, "For every how many", 1, MAX_EVERY, width=150)
        if lucky and counted:
            self._field("die", st.toggle, "Roll a die for the amount")

    def _own_words(self) -> None:
        """The box is empty until something is written, so there is nothing to delete first."""
        control(
            f"{self.key}:text",
            "" if self.clause.text == drafting.UNWRITTEN else self.clause.text,
            lambda text: self._set("text", text.strip() or drafting.UNWRITTEN),
            st.text_area,
            "The rule, as it will be printed",
            max_chars=MAX_TEXT,
            placeholder="For a rule that the menus cannot say.",
        )
        st.caption("This goes in the rulebook and the kit, marked as not simulated. No figure allows for it.")

    def draw(self) -> None:
        if len(kinds := drafting.kinds_for(self.words, self.held)) > 1:
            shown = (drafting.kind_of(self.clause), self._change_kind, st.segmented_control, "Kind of rule", kinds)
            control(f"{self.key}:kind", *shown, format_func=_KINDS.get, required=True, help=_KINDS_EXPLAINED)
        if self.clause.text:
            self._own_words()
            return
        place = sense.place_of(self.clause, self.words)
        if isinstance(place, Number):
            self._modifier(place)
        else:
            self._trigger(place)
        with (more := st.expander("Only once, by chance, or for every…", key=f"{self.key}:more", on_change="rerun")):
            if more.open:
                self._refinements()
