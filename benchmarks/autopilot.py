"""The autopilot against random picks and fixed habits, with the same fighter on both sides.

python -m benchmarks.autopilot [--brisk] [DUELS [FAMILY… | all]]

One family takes about a minute of CPU, so only the first is played by default.
"""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial

from msgspec.structs import replace

from tracker.analysis.autopilot import Autopilot
from tracker.analysis.cores import cores, spread
from tracker.analysis.report import share
from tracker.analysis.simulation import opening, play_out
from tracker.engine.encounter import read_encounter
from tracker.engine.game import Game
from tracker.model.facts import Revealed
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State
from tracker.reading.section import Section
from tracker.systems.nightprowler.tactics.matchup import may_trick

WEAPONS = {
    "estoc": {"family": "estoc", "allonge": 2, "damage": "1d6"},
    "lames-courtes": {"family": "lames-courtes", "allonge": 1, "damage": "1d4"},
    "lames-longues": {"family": "lames-longues", "allonge": 2, "damage": "1d8"},
    "masses": {"family": "masses", "allonge": 2, "damage": "1d6"},
    "haches": {"family": "haches", "allonge": 2, "damage": "1d8", "back": "hammer"},
}
RANDOM = "random"
TRICK_FIRST = "coup-bas"
"""Défensive with a Coup bas until it lands, and Offensive from then on."""
PILOT, SPARRER = "f1", "f2"


class Sparring(Autopilot):
    """The second fighter picks by habit, or else the first legal option. A Réaction would break
    the habit, but spends and Manoeuvres are declared as shrewdly as by the autopilot."""

    def __init__(self, habit: str) -> None:
        super().__init__()
        self.habit = habit

    def mix(
        self, game: Game, seen: State, fighter: Fighter, legal: Sequence[Choice]
    ) -> Mapping[str, float]:
        if fighter.id != SPARRER:
            return super().mix(game, seen, fighter, legal)
        ids = [option.id for option in legal]
        if self.habit == RANDOM:
            return dict.fromkeys(ids, 1)
        habit = self.habit
        if habit == TRICK_FIRST:
            may = may_trick(game.scene(seen), fighter, seen.fighters[PILOT])
            habit = "defensive" if may else "offensive"
        return {habit if habit in ids else ids[0]: 1}

    def answer(
        self, game: Game, seen: State, fighter: Fighter, question: Question
    ) -> Choice | None:
        if fighter.id == SPARRER:
            spends = tuple(each for each in question.choices if each.verb != "react")
            question = replace(question, choices=spends)
        return super().answer(game, seen, fighter, question)


@cache
def mirror(weapon: str, preset: str | None = None) -> tuple[Game, State]:
    fighters = [
        {"name": name, "side": name, "competence": 12, "weapon": dict(WEAPONS[weapon])}
        for name in ("Autopilot", "Habit")
    ]
    encounter = read_encounter(Section({"system": "nightprowler", "fighter": fighters}), (), preset)
    return encounter.game, opening(encounter)


def habits(weapon: str) -> list[str]:
    game, state = mirror(weapon)
    options = game.options(state, state.fighters[SPARRER])
    lost = {key for key, technique in game.catalogue.techniques.items() if technique.lost}
    techniques = [e.id for e in options if e.number > 3 and not e.refusal and e.id not in lost]
    return [RANDOM, "offensive", "defensive", TRICK_FIRST, *techniques]


def duels(
    job: tuple[str, str, int], preset: str | None = None
) -> tuple[str, str, Counter[str], Counter[str]]:
    """Who won, and what the autopilot picked, in the duels with seeds from 0."""
    weapon, habit, count = job
    (game, state), pilot = mirror(weapon, preset), Sparring(habit)
    winners, picks = Counter[str](), Counter[str]()
    for seed in range(count):
        fight = play_out(state, game, pilot, seed)
        winners.update(each.id for each in fight.state.fighting if fight.state.over)
        reveals = (fact.picks for fact in fight.facts if isinstance(fact, Revealed))
        picks.update(each[PILOT].option for each in reveals if PILOT in each)
    return weapon, habit, winners, picks


def main(count: int, weapons: Sequence[str], preset: str | None) -> int:
    jobs = [(weapon, habit, count) for weapon in weapons for habit in habits(weapon)]
    results = {
        (w, h): rest for w, h, *rest in spread(partial(duels, preset=preset), iter(jobs), cores())
    }
    print("| family | against | decided | won | 95% interval | goal |\n|---|---|--:|--:|--:|---|")
    used, missed = {weapon: Counter[str]() for weapon in weapons}, 0
    for weapon, habit, _ in jobs:
        winners, picks = results[weapon, habit]
        used[weapon] += picks
        won = share(winners[PILOT], winners.total())
        met = won.value >= 0.7 if habit == RANDOM else won.high >= 0.5
        missed += not met
        figures = f"{winners.total()} | {won.value:.1%} | {won.low:.1%}–{won.high:.1%}"
        print(f"| {weapon} | {habit} | {figures} | {'met' if met else 'MISSED'} |")
    print("\n| family | its picks |\n|---|---|")
    for weapon, picks in used.items():
        options = ["offensive", "defensive", "mouvement", *habits(weapon)[4:]]
        shares = (f"{each} {picks[each] / picks.total():.1%}" for each in options)
        print(f"| {weapon} | {', '.join(shares)} |")
    return bool(missed)


if __name__ == "__main__":
    words = [each for each in sys.argv[1:] if each != "--brisk"]
    families = list(WEAPONS) if words[1:] == ["all"] else words[1:] or ["estoc"]
    preset = "brisk" if "--brisk" in sys.argv else None
    sys.exit(main(int(words[0]) if words else 2_000, families, preset))
