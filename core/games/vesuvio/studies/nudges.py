"""Small changes to the parts of a design that are not single numbers: the stacks and the slopes."""

from collections.abc import Iterator

from core.engine.contract.params import Changes
from core.games.vesuvio.rules.notation import MAX_WORTH, TIERS, write_slopes, write_stack
from core.games.vesuvio.rules.params import VesuvioParams


def _stacks(params: VesuvioParams) -> Iterator[tuple[str, Changes]]:
    for tier, kinds in zip(TIERS, params.stacks, strict=True):
        for step, word in ((1, "more"), (-1, "less")):
            changed = [kind._replace(worth=min(max(kind.worth + step, 0), MAX_WORTH)) for kind in kinds]
            yield f"{tier.title()} stones worth 1 {word}", {tier: write_stack(changed)}
        larger = [kind._replace(copies=kind.copies + kind.copies // 2) for kind in kinds]
        yield f"Half as many {tier} stones again", {tier: write_stack(larger)}


def _slopes(params: VesuvioParams) -> Iterator[tuple[str, Changes]]:
    slopes = params.slope_list
    for n, slope in enumerate(slopes):
        name, before, after = f"slope from {slope.foot} to {slope.head}", slopes[:n], slopes[n + 1 :]
        yield f"No {name}", {"slopes": write_slopes([*before, *after])}
        for step, word in ((1, "longer"), (-1, "shorter")):
            changed = slope._replace(squares=slope.squares + step)
            yield f"A {word} {name}", {"slopes": write_slopes([*before, changed, *after])}


def nudges(params: VesuvioParams) -> dict[str, Changes]:
    return dict([*_stacks(params), *_slopes(params)])
