"""In every example, a script that ends with a `fix` gives the fight of the script typed right.

The scripts type all their dice, or only each fighter's first, and leave the rest to the app.
"""

import random
import tomllib
from collections import Counter
from contextlib import suppress

import pytest

from tests.support.staging import Staged
from tracker.cli.finding import examples
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.session.report import report
from tracker.session.views import TABLE

EXAMPLES = examples()
MEDDLING = [
    "damage {a} 1d3",
    "test {a} 9 vs={b} then damage them 1d3",
    "stunt shove {a} on={b}",
    "add {a}",
    "add {a} hidden=true",
    "busy {a}",
    "bataille {a} incertain",
    "trap {a} [A]PV",
    "bluff {a}",
]


def start(name, seed):
    table = tomllib.loads(EXAMPLES[name].read_text("utf-8"))
    for fighter in table["fighter"]:
        fighter["autopilot"] = False
    return Staged(table, may_roll=True, seed=seed)


def random_script(staged, rng, typed):
    """Its lines, and for each pick and die: the index of its line, its `fix` and its values."""
    lines, mistakes = [], []
    for number in range(1, 4):
        a, b = (f'"{each.name}"' for each in rng.sample(list(staged.state.fighters.values()), 2))
        with suppress(BadInput):
            staged.run(line := rng.choice(MEDDLING).format(a=a, b=b))
            lines.append(line)
        if staged.state.over:
            break
        for fighter in staged.state.fighting:
            options = staged.session.game.options(staged.state, fighter)
            legal = [each.id for each in options if not each.refusal] or ["none"]
            with suppress(BadInput):
                staged.run(line := f'pick "{fighter.name}" {rng.choice(legal)}')
                mistakes.append((len(lines), f'fix {number} "{fighter.name}" pick', legal))
                lines.append(line)
        happened, rolled = staged.run("resolve").session.timeline.actions[-1].facts, Counter()
        for roll in (each for each in happened if type(each) is facts.Rolled and each.fighter):
            name = staged.state.fighters[roll.fighter].name
            for face in roll.faces[: max(0, typed - rolled[name])]:
                rolled[name] += 1
                fix = f'fix {number} "{name}" die {rolled[name]}'
                mistakes.append((len(lines), fix, range(1, roll.sides + 1)))
                lines.append(f'dice "{name}" {face}')
        lines.append("resolve")
    return lines, mistakes


def outcome(staged):
    return report(staged.state), staged.log(TABLE)


@pytest.mark.parametrize("typed", [1, 99], ids=["first die typed", "all dice typed"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_a_fix_gives_the_script_typed_right(name, typed):
    rng, compared = random.Random(name), 0
    lines, mistakes = random_script(start(name, typed), rng, typed)
    wrong = start(name, typed).run(";".join(lines))
    before = outcome(wrong)
    for place, fix, values in rng.choices(mistakes, k=6):
        value, right = rng.choice(values), lines[:]
        right[place] = f"{lines[place].rpartition(' ')[0]} {value}"
        try:
            expected = outcome(start(name, typed).run(";".join(right)))
        except BadInput:
            continue  # it leaves a die over or makes a pick illegal, so there is no such script
        assert outcome(wrong.run(f"{fix} {value}")) == expected, fix
        assert outcome(wrong.run("undo")) == before
        compared += 1
    assert compared
