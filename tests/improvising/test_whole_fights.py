"""Whole fights of every game, with a GM who improvises at any moment."""

import random
import tomllib
from collections import Counter

import pytest

from tests.support.correcting import correct_at_random
from tests.support.random_play import answer_at_random
from tests.support.staging import Staged
from tracker.analysis.autopilot import Autopilot
from tracker.cli.finding import examples
from tracker.export.document import export
from tracker.model.errors import BadInput
from tracker.model.names import quote
from tracker.session import previews
from tracker.session.script import parse, spelled
from tracker.session.session import Services
from tracker.session.views import GM, TABLE, Seat

EXAMPLES = examples()
AMOUNTS = ("0", "1", "1+1", "1d3", "1d2*2-1")


class Gm:
    def __init__(self, staged, rng):
        self.staged, self.session, self.rng = staged, staged.session, rng

    def fighter(self):
        return self.rng.choice(list(self.staged.state.fighters.values()))

    def who(self):
        one, other = self.fighter(), self.fighter()
        groups = [each.word for each in previews.groups(self.session)]
        return self.rng.choice([quote(one.name), quote(f"{one.name},{other.name}"), *groups])

    def stat(self):
        stats = previews.stats(self.session, [self.fighter().id])
        groups = dict.fromkeys(each.group for each in stats)
        parts = (self.rng.choice([e.word for e in stats if e.group == group]) for group in groups)
        return self.rng.choice(["9", "+".join(parts)])

    def consequence(self, who):
        amount, by = self.rng.choice(AMOUNTS), quote(self.fighter().name)
        return self.rng.choice(
            [
                f"damage {who} {amount} armour by={by} why=a fall",
                f"heal {who} {amount}",
                f"effect {who} soaked 1d2 mod={self.rng.randint(-4, 4)}",
                f"effect {who} soaked 2 each={self.rng.choice([-1, 1])}",
                f"busy {who}",
                f"counter {who} bolts -{amount}",
                f"test {who} {self.stat()}",
            ]
        )

    def line(self):
        who, rng = self.who(), self.rng
        branches = f"then {self.consequence('them')} else {self.consequence('them')}"
        return rng.choice(
            [
                self.consequence(who),
                f"test {who} {self.stat()} -1 {branches}",
                f"test {who} {self.stat()} vs={self.who()} {branches}",
                f"stunt {rng.choice(previews.stunts(self.session)).word} {who}",
                rng.choice([f"ambush {who}", f"order {who}", f"appear {who}", "timer 1d2 rain"]),
                rng.choice(
                    [f"absent {who}", f"absent {who} off", f"add {quote(self.fighter().name)}"]
                ),
                rng.choice([f"surrender {quote(self.fighter().name)}", f"status {who} active"]),
            ]
        )

    def improvise(self):
        """Returns the name of the command that was given."""
        line, session, state = self.line(), self.session, self.staged.state
        given = parse(line, session.commands, state).instruction
        again = parse(spelled(given, session.commands, state), session.commands, state)
        assert again.instruction == given, line
        previews.outcome(session, line)
        session.execute(line)
        return given.command


def play(name, seed, moves):
    table, rng = tomllib.loads(EXAMPLES[name].read_text("utf-8")), random.Random(seed)
    npc = next(each for each in table["fighter"] if not each.get("player"))
    table["fighter"].append({**npc, "name": "Zzvlad", "alias": "Ombre", "count": "1d2"})
    staged = Staged(table, live=True, seed=seed, services=Services(pilot=Autopilot()))
    session, gm, given, shown = staged.session, Gm(staged, rng), Counter(), []
    for _ in range(moves):
        view, chance, before = session.view(), rng.random(), staged.state
        if view.phase == "halted":
            break
        if chance < 0.65:
            count = len(session.timeline.actions)
            answer_at_random(staged.play, view, rng)
            assert len(session.timeline.actions) > count, "the fight has stalled"
            shown.append(repr(session.view(Seat(fighter="f1"))))
            continue
        try:
            if chance < 0.67:
                correct_at_random(session, rng)
            elif chance < 0.71:
                session.undo()
            else:
                given[gm.improvise()] += 1
        except BadInput:
            assert staged.state is before
    for _ in range(200):
        if not staged.state.pause:
            break
        answer_at_random(staged.play, session.view(), rng)
    assert not staged.state.pause, "a question never ends"
    assert staged.reloaded().state == staged.state
    assert "{" not in staged.log(GM, "en") + staged.log(GM, "fr")
    shown += [staged.log(TABLE), export(session.timeline.actions, "html", players=True)]
    assert "zzvlad" not in "".join(shown).lower()
    return given


@pytest.mark.parametrize("name", EXAMPLES)
def test_improvising_never_crashes_stalls_or_leaks_a_name(name):
    assert play(name, 0, 90).total() > 3
