"""The shared `test` command in this game."""

from collections.abc import Sequence

from tracker.engine.trials import Stat, StatId, Trials
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Msg, Num, Sum, Term, msg, verbatim
from tracker.systems.nightprowler.passe.referee import Referee
from tracker.systems.nightprowler.passe.thresholds import circumstances
from tracker.systems.nightprowler.rules.fighter_keys import TESTED


class SkillTests(Trials):
    """A d20 at or under the stat. Opposed, the better qualité wins."""

    rule = "tests"
    game: Referee

    def stats(self, fighter: Fighter) -> Sequence[Stat]:
        sheet = fighter.sheet
        own = [Stat(key, label, sheet[key]) for key, label in TESTED.items()]
        skills = sheet.get("skills", {}).items()
        return own + [Stat(name, verbatim(_title(name)), level) for name, level in skills]

    def value(self, state: State, fighter: Fighter, stat: StatId, extra: Sequence[Term]) -> Sum:
        base = Term(self.base(fighter, stat), rule=self.rule)
        return Sum((base, *circumstances(self.game.scene(state), fighter), *extra), fighter.id)

    def score(self, faces: Sequence[int], value: int) -> int | None:
        return self.game.reading.qualite(faces[0], value) or None

    def margin_word(self, fighter: Fighter, score: int) -> Msg | None:
        return msg("qualité {n}", n=Num(score, fighter.id))


def _title(skill: str) -> str:
    return (skill[:1].upper() + skill[1:]).replace("_", " ")
