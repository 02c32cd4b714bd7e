"""The part of the game that the rules consult, so that none of them imports the whole."""

from tracker.engine.game import Game
from tracker.engine.settings import Settings
from tracker.model.fighter import Data
from tracker.model.state import State
from tracker.systems.nightprowler.passe.comparison import Reading
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import Catalogue
from tracker.systems.nightprowler.rules.editions import FIRST_EDITION_SETTINGS
from tracker.systems.nightprowler.rules.settings import SETTINGS


class Referee(Game):
    """One fight's catalogue and settings, and its state read as a Scene or a Passe."""

    setting_fields = SETTINGS

    def __init__(self, rules: Data) -> None:
        super().__init__(rules)
        if "edition" not in rules:
            self.settings = Settings(self.settings | FIRST_EDITION_SETTINGS)
        self.catalogue = Catalogue(rules, self.settings)
        self.reading = Reading.of(self.settings)
        self._last_scene: Scene | None = None
        self._last_passe: Passe | None = None

    def scene(self, state: State) -> Scene:
        """The engine asks about each fighter in turn, so the last scene is kept."""
        scene = self._last_scene
        if scene is None or not (
            scene.fighters is state.fighters
            and scene.pairs is state.pairs
            and scene.exchange == state.exchange
        ):
            scene = self._last_scene = Scene(state, self.catalogue, self.settings)
        return scene

    def passe(self, state: State) -> Passe:
        passe, scene = self._last_passe, self.scene(state)
        if passe is None or not (
            passe.at_reveal is scene
            and passe.picked is state.options
            and passe.notes is state.scratch
        ):
            passe = self._last_passe = Passe(scene, state.options, state.scratch)
        return passe
