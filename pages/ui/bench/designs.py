"""The one list of designs: the Notebook's versions, and the written rules.

A scene's baseline and variants are choices from that list. It holds the designs themselves, and so a link brings them
to somebody whose Notebook lacks them.
"""

from dataclasses import replace

from core.engine.contract.design import Design
from core.formats.link import Scene
from core.formats.notebook import Notebook, unused_name
from core.formats.pairing import same_rules
from core.formats.record import MAX_NAME

WRITTEN, IN_USE = "The written rules", "Your design"
BASELINE_NAME, WITHOUT_MINE = "baseline.name", "compare.without_mine"  # among a scene's choices


class Designs(dict[str, Design]):
    """By name, newest first."""

    def __init__(self, notebook: Notebook, scene: Scene) -> None:
        self._scene = scene
        self._written = scene.design.with_params(scene.design.game.params())
        for version in notebook.versions():
            self._add(version.name, version.design)
        pinned = [(str(scene.choices.get(BASELINE_NAME) or "Baseline"), scene.baseline)] if scene.baseline else []
        for name, design in [*scene.variants.items(), *pinned]:
            if design not in (*self.values(), self._written) and not (name == WRITTEN and self._is_written(design)):
                self._add(name, design)
        self[WRITTEN] = self._written

    def _add(self, name: str, design: Design) -> None:
        self[unused_name(name[:MAX_NAME], [*self, WRITTEN, IN_USE])] = design

    def _is_written(self, design: Design) -> bool:
        return same_rules(design, self._written)

    def name_of(self, design: Design, last_known: object = None) -> str | None:
        """A design may have been renamed since it was chosen, or have two names."""
        if last_known == WRITTEN and self._is_written(design):
            return WRITTEN
        names = [name for name, each in self.items() if each == design]
        return str(last_known) if last_known in names else next(iter(names), None)

    @property
    def baseline(self) -> str:
        """The name of the design that others are compared with."""
        pinned = self._scene.baseline
        return (pinned and self.name_of(pinned, self._scene.choices.get(BASELINE_NAME))) or WRITTEN

    @property
    def variants(self) -> list[str]:
        """The names of those that are compared with it, apart from the design in use."""
        names = (self.name_of(design, name) for name, design in self._scene.variants.items())
        return list(dict.fromkeys(filter(None, names)))

    def renamed(self) -> Scene:
        """The scene, with each design under the name that it has now."""
        scene = replace(self._scene, variants={name: self[name] for name in self.variants})
        return replace(scene, choices=scene.choices | {BASELINE_NAME: self.baseline}) if scene.baseline else scene
