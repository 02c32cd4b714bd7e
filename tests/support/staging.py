"""Small staged fights. Aldo and Dora are one side, Bran and Cade the other."""

import copy
import re
import tomllib

import msgspec
import pytest

from tracker.engine.encounter import read_encounter
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.timeline import Timeline
from tracker.reading.section import Section
from tracker.session.play import Play
from tracker.session.report import report
from tracker.session.script import find_fighter
from tracker.session.session import Session, opening

SIDES = {"Aldo": "Voleurs", "Bran": "Guet", "Cade": "Guet", "Dora": "Voleurs"}
# A fighter with one of these is of another kind, and does not start from the base fighter.
OTHER_KINDS = {"valeur", "resistance", "malignite"}


class Staged:
    def __init__(self, table, *, live=False, may_roll=None, seed=1, services=None):
        first = opening(read_encounter(Section(copy.deepcopy(table))), seed)
        may_roll = live if may_roll is None else may_roll
        self.session = Session([first], None, services, live=live, may_roll=may_roll)
        self.play = Play(self.session)

    @property
    def state(self):
        return self.session.timeline.state

    def __getitem__(self, name):
        return find_fighter(self.state, name)

    def run(self, script):
        for line in lines_of(script):
            self.session.execute(line)
        return self

    def refuses(self, script):
        """The last command, and no earlier one, fails and changes nothing. Returns its error."""
        *before, last = lines_of(script)
        state = self.run(";".join(before)).state
        with pytest.raises(BadInput) as refusal:
            self.session.execute(last)
        assert self.state is state
        return refusal.value

    def expect(self, facts):
        """Such as `Bran.sante=14 Bran.status=down Bran+bleeding Aldo-held exchange=2`."""
        told = report(self.state)
        fighters = {each["name"]: each for each in told["fighters"]}
        for fact in facts.split():
            if effect := re.fullmatch(r"(\w+)([+-])([\w-]+)", fact):
                found = fighters[effect[1]]["effects"]
                holds = (effect[3] in found) == (effect[2] == "+")
            else:
                path, wanted = fact.split("=")
                name, _, key = path.rpartition(".")
                found = ({**fighters[name], **fighters[name]["tracks"]} if name else told)[key]
                holds = str(found).lower() == wanted.lower()
            assert holds, f"{fact}, but found {found}\n{self.log()}"
        assert self.reloaded().state == self.state
        return self

    def reloaded(self):
        """The timeline that the same actions give after a trip through JSON."""
        saved = msgspec.json.encode(self.session.timeline.actions)
        return Timeline(msgspec.json.decode(saved, type=list[Action]))

    def log(self, *seat_and_language):
        lines = self.session.log(*seat_and_language).lines()
        return "\n".join(text for line in lines for text in (line.text, *line.details))


def lines_of(script):
    return [line.strip() for line in re.split(r"[;\n]", script) if line.strip()]


def encounter_table(system, base, **changes):
    """Names in `changes` alter a fighter or bring him in. Other keys go to the file's top."""
    fighters = []
    for name, side in SIDES.items():
        if name in ("Aldo", "Bran") or name in changes:
            own = changes.pop(name, {})
            start = {} if own.keys() & OTHER_KINDS else base
            fighters.append({"name": name, "side": side, **start, **own})
    return {"system": system, **changes, "fighter": fighters}


def stage(system, base, *, live=False, may_roll=None, seed=1, services=None, **changes):
    table = encounter_table(system, base, **changes)
    return Staged(table, live=live, may_roll=may_roll, seed=seed, services=services)


def cases_in(*files):
    """Pytest parameters (suite, case) for each `[[case]]` of these TOML files."""
    suites = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return [pytest.param(s, case, id=case["name"]) for s in suites for case in s["case"]]


def check_case(suite, case):
    changes = {k: v for k, v in case.items() if k not in ("name", "script", "expect", "refused")}
    staged = stage(suite["system"], suite["fighter"], **changes)
    if case.get("refused"):
        staged.refuses(case["script"])
    else:
        staged.run(case["script"]).expect(case["expect"])
