"""A verdict on Vesuvio must have games behind it, and survive other players and other boards."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from core.analysis.estimates import in_full
from core.analysis.lab import Evidence, Lab, Verdict, does_not_apply
from core.analysis.studies import studies_of
from core.analysis.summary import Summary
from core.engine.contract.metrics import SHARE
from core.limits import SEARCH_BUDGET
from core.words import listed

Test = Callable[[Lab], Evidence]
SEARCH = f"search:budget={min(100, SEARCH_BUDGET.most)}"  # a third of the usual, since it fills the table
PLAYERS = {"mixed": "mixed bots", SEARCH: "search bots", "gambler": "gamblers", "saboteur": "saboteurs"}
MANY_STALLS, MOST_STALLS = 0.05, 0.5


def among(lab: Lab, *bots: str) -> dict[str, Summary]:
    """A table full of each bot, named as a sentence would name its players."""
    return {PLAYERS[bot]: lab.run(lab.design.seated(bot)) for bot in bots}


def _opposed(verdicts: Mapping[str, Verdict], verdict: Verdict) -> list[str]:
    return [name for name, other in verdicts.items() if {verdict, other} == {"holds", "fails"}]


def by_consensus(evidence: Evidence, verdicts: Mapping[str, Verdict]) -> Evidence:
    """The first table's verdict, unless another table clearly gives the opposite one."""
    (first, verdict), bots = next(iter(verdicts.items())), listed(verdicts)
    if opposed := _opposed(verdicts, verdict):
        split = f"It depends on who plays: it {verdict} among {first}, and not among {listed(opposed, 'or')}."
        return replace(evidence, text=f"{split} {evidence.text}", bots=bots, untested="Depends on who plays")
    return replace(evidence, bots=bots, verdict=verdict)


def if_it_erupts(test: Test) -> Test:
    """Every figure is taken over the games that erupt, so there is no verdict where most do not."""

    def tested(lab: Lab) -> Evidence:
        stalls = lab.run(lab.design.seated("mixed")).estimate("stall_rate")
        never = f"The volcano never erupts in {in_full(stalls, SHARE)} of games"
        if stalls.above(MOST_STALLS):
            nothing = does_not_apply(f"{never}, so there is nothing to judge. Lower the eruption threshold.")
            return replace(nothing, bots=PLAYERS["mixed"])
        found = test(lab)
        return replace(found, text=f"{found.text} {never}; those are left out.") if stalls.above(MANY_STALLS) else found

    return tested


def on_any_board(test: Test) -> Test:
    """While the board is Playbench's guess, a verdict that another plausible board reverses is no verdict."""

    def tested(lab: Lab) -> Evidence:
        boards = studies_of(lab.design.game).other_guesses(lab.design.params)
        steps = 1 + len(boards)
        found = if_it_erupts(test)(replace(lab, work=lab.work.part(0, steps)))
        if found.verdict == "unclear" or not boards:
            return found
        verdicts = {
            words: test(replace(lab, design=lab.design.changed(changes), work=lab.work.part(step, steps))).verdict
            for step, (words, changes) in enumerate(boards.items(), 1)
        }
        if opposed := _opposed(verdicts, found.verdict):
            guess = f"This rests on our guess at the board: it {found.verdict} on ours, and not on {opposed[0]}."
            return replace(found, text=f"{guess} {found.text}", verdict="unclear", untested="Rests on our board")
        same = sum(verdict == found.verdict for verdict in verdicts.values())
        others = (
            f"The claim also {found.verdict} on each of {len(boards)} other plausible boards."
            if same == len(boards)
            else f"It {found.verdict} on {same} of {len(boards)} other plausible boards, and none reverses it."
        )
        return replace(found, text=f"{found.text} {others}")

    return tested
