"""The editor of one clause: a sentence made of menus, which offer only what makes sense so far."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from core.engine.clauses import drafting, sense
from core.engine.clauses.clause import MAX_CONDITIONS, MAX_EVERY, MAX_TEXT, Clause, Condition
from core.engine.clauses.english import (
    TESTS,
    THEY,
    YOU,
    Person,
    effect_words,
    fact_words,
    noun,
    per_words,
    say,
    somebody,
    whom_words,
)
from core.engine.clauses.vocabulary import Fact, Number, Trigger, Vocabulary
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
LONG_MENU = 10
_NOT = " not"  # after a fact's key, in the menu of conditions


def _row(key: str | None = None) -> Any:
    """With a key, it starts with a long menu, which page.css gives a line of its own where there is little room."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key=key and f"long-menu-{key}")


@dataclass(frozen=True)
class Sentence:
    """`edit` takes a function from the clause as it then stands to a new one, so that quick changes all count."""

    key: str
    clause: Clause
    words: Vocabulary
    held: bool
    typing: bool  # a long menu can be searched; on a phone the keyboard would cover it
    edit: Callable[[Callable[[Clause], Clause]], None]

    @property
    def _person(self) -> Person:
        return YOU if self.held or self.clause.number else THEY

    def _set(self, field: str, value: Any) -> None:
        self.edit(lambda clause: drafting.revised(clause, self.words, **{field: value}))

    def _field(self, field: str, widget: Callable[..., Any], *arguments: Any, **options: Any) -> None:
        value, key = getattr(self.clause, field), f"{self.key}:{field}"
        control(key, value, partial(self._set, field), widget, *arguments, **options)

    def _listing(self, options: Mapping[str, str]) -> dict[str, Any]:
        searched = self.typing and len(options) > LONG_MENU
        return {"options": list(options), "format_func": options.get, "filter_mode": "contains" if searched else None}

    def _menu(self, field: str, label: str, options: Mapping[str, str]) -> None:
        self._field(field, st.selectbox, label, **self._listing(options))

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

    def _condition(self, place: int, condition: Condition, facts: Mapping[str, Fact]) -> None:
        fact, key, options = facts[condition.fact], f"{self.key}:if{place}", {}
        for name, each in facts.items():
            options[name] = fact_words(each, self._person)
            if not each.numeric:
                options[name + _NOT] = fact_words(each, self._person, denied=True)

        def choose(option: str) -> None:
            asked = facts[option.removesuffix(_NOT)]
            test = {} if asked.numeric else {"test": "is_not" if option.endswith(_NOT) else "is"}
            fresh = drafting.first_condition(asked)
            self._set_condition(place, lambda old: (old if old.fact == asked.key else fresh).model_copy(update=test))

        def detail(field: str, widget: Callable[..., Any], *arguments: Any, **more: Any) -> None:
            def apply(value: Any) -> None:
                self._set_condition(
                    place, lambda old: old.model_copy(update={field: tuple(value) if field == "among" else value})
                )

            control(f"{key}:{fact.key}:{field}", getattr(condition, field), apply, widget, *arguments, **more)

        with _row(key):
            chosen, label = fact.key + _NOT * (condition.test == "is_not"), "And if" if place else "If"
            control(key, chosen, choose, st.selectbox, label, **self._listing(options))
            if fact.numeric:
                detail("test", st.selectbox, "Is", fact.tests, format_func=TESTS.get, filter_mode=None, width=130)
                low, high = min(fact.low, condition.value), max(fact.high, condition.value)
                detail("value", st.number_input, "Number", low, high, width=130)
            elif fact.choices:
                detail("among", st.multiselect, "Any of", fact.choices, filter_mode=None)
            drop = partial(self._set_condition, place, lambda old: None if old == condition else old)
            st.button("Drop", icon=":material/close:", key=f"{key}:drop", on_click=drop, type="tertiary")

    def _conditions(self, place: Number | Trigger) -> None:
        facts, conditions = self.words.facts_at(place), self.clause.conditions
        for number, condition in enumerate(conditions):
            self._condition(number, condition, facts)
        unasked = [fact for key, fact in facts.items() if key not in {each.fact for each in conditions}]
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
        words, effect = self.words, self.words.effect[self.clause.effect]
        player = YOU if self.held else somebody("a player")
        self._menu(
            "when", "When", {key: say(each.phrase, player) for key, each in drafting.triggers_for(words).items()}
        )
        self._conditions(trigger)
        with _row(self.key):
            deeds = {key: effect_words(each, self._person) for key, each in words.effects_at(trigger).items()}
            self._menu("effect", "Then", deeds)
            self._amount(effect.unit)
            if len(allowed := words.whom_at(trigger, effect)) > 1:
                own = "you" if self.held else "that player"
                whom = {key: own if key == "self" else whom_words(key, trigger, words) for key in allowed}
                self._menu("whom", "To whom" if effect.between_two else "Who", whom)

    def _modifier(self, number: Number) -> None:
        numbers = drafting.numbers_for(self.words, self.held)
        self._menu("number", "Which number", {key: say(each.phrase, YOU) for key, each in numbers.items()})
        with _row():
            self._menu("change", "How it changes", {change: _CHANGES[change] for change in number.changes})
            self._amount("" if self.clause.change in ("times", "divided") else number.unit)
        self._conditions(number)

    def _refinements(self, place: Number | Trigger) -> None:
        clause, words = self.clause, self.words
        lucky, counted = sense.may_be_lucky(clause, words), sense.may_be_counted(clause, words)
        with _row():
            self._menu(
                "once", "How often", {"": "every time"} | {span: f"once a {span}" for span in (*words.spans, "game")}
            )
            if lucky:
                self._field("chance", st.number_input, "Chance (%)", 0, 100, step=5, width=150)
        countable = {key: per_words(fact, 1, self._person) for key, fact in words.facts_at(place).items() if fact.each}
        with _row():
            if counted and countable:
                self._menu("per", "The amount counts", {"": "just once"} | countable)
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
                self._refinements(place)
