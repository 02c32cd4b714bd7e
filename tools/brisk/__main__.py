"""Measure Nightprowler's brisk preset against its goals, or search for a better one.

    python -m tools.brisk measure [--fights N] [KEY=VALUE…]
    python -m tools.brisk search [--fights N] [KEY=VALUE…]

Both start from the preset, with any settings that are given laid over it. The fights are seeded,
so a run gives the same figures on any machine.
"""

import argparse
import json
import sys
from contextlib import suppress

from tools.brisk.matchups import Table
from tools.brisk.measures import Goal, Trial
from tracker.systems.nightprowler.rules.presets import BRISK
from tracker.systems.nightprowler.rules.settings import SETTINGS

CANDIDATES: dict[str, tuple[int, ...]] = {
    "hit_bonus": (3, 4, 5, 6, 7),
    "defensive_malus": (2, 3, 4, 5),
    "contre_ecart": (5, 6, 7, 8, 10),
    "wound_malus": (0, 1, 2),
    "grave_wound_malus": (1, 2, 3, 4),
    "coup_bas_cost": (0, 1, 2),
    "coup_bas_ecart": (0, 5, 8, 10),
    "vista_cost": (1, 2),
    "cercles_back_every": (3, 4, 5),
    "desarmer_backfire": (5, 10, 15),
    "assommer_cost": (0, 1),
    "ecrasement_damage": (2, 3, 4),
    "outrance_multiplier": (2, 3, 4),
    "corne_damage": (4, 6, 8),
    "entangled_malus": (2, 4, 5),
}
"""Only house and inferred numbers. The search tries the neighbours of each one's value."""


def measure(settings: Table, fights: int) -> bool:
    """Print the tables of docs/nightprowler.md. Returns whether every goal is met."""
    trial = Trial(settings, fights)
    goals = trial.goals()
    print("| measure | goal | lowest | highest | missed by |\n|---|---|---|---|---|")
    for goal in goals:
        ends = (f(goal.found.items(), key=lambda each: each[1]) for f in (min, max))
        cells = (
            *(_figure(*each) for each in ends),
            ", ".join(map(_figure, goal.misses, goal.misses.values())),
        )
        print(f"| {goal.measure} | {goal.low} to {goal.high} | {' | '.join(cells)} |")
    print("\n| option | % of all picks | best matchup | % in the mix there |\n|---|--:|---|--:|")
    for option in goals[3].found:
        use, matchup = trial.best_use.get(option, (0, ""))
        print(f"| {option} | {goals[4].found.get(option, 0):.1f} | {matchup} | {use:.0f} |")
    print(f"| coup-bas | {goals[4].found.get('coup-bas', 0):.1f} | | |")
    return not any(goal.misses for goal in goals)


def search(settings: Table, fights: int) -> bool:
    """Move one setting at a time, for as long as that comes nearer to the goals."""
    defaults = {field.key: field.default for field in SETTINGS}
    best, improved = _distance(Trial(settings, fights).goals()), True
    print(f"start: {best:.3f}")
    while best and improved:
        improved = False
        for key, values in CANDIDATES.items():
            now = settings.get(key, defaults[key])
            lower, higher = [e for e in values if e < now], [e for e in values if e > now]
            for value in (*lower[-1:], *higher[:1]) if best else ():
                distance = _distance(Trial(settings | {key: value}, fights).goals())
                print(f"{key} = {value}: {distance:.3f}", flush=True)
                if distance < best:
                    best, settings, improved = distance, settings | {key: value}, True
                    break
    print(f"best: {best:.3f} with {json.dumps(settings)}")
    return not best


def _distance(goals: list[Goal]) -> float:
    return sum(each.distance for each in goals)


def _figure(name: str, value: float) -> str:
    return f"{value:.3g} ({name})"


def _setting(word: str) -> tuple[str, object]:
    key, _, value = word.partition("=")
    with suppress(ValueError):
        return key, json.loads(value)
    return key, value


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("job", choices=("measure", "search"))
    parser.add_argument("settings", nargs="*", type=_setting, metavar="KEY=VALUE")
    parser.add_argument(
        "--fights", type=int, metavar="N", help="of each matchup: 60, or 20 to search"
    )
    given = parser.parse_intermixed_args()
    job, usual = (measure, 60) if given.job == "measure" else (search, 20)
    return not job(BRISK.settings | dict(given.settings), given.fights or usual)


if __name__ == "__main__":
    sys.exit(main())
