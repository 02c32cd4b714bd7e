"""Every command of every game, with words good and bad, at any moment of a fight."""

import random
import re
import tomllib
from contextlib import suppress

import pytest
from msgspec.structs import replace

from tests.store.saves import write
from tests.support.correcting import correct_at_random, correctable
from tests.support.random_play import answer_at_random
from tests.support.staging import Staged
from tracker.cli.finding import examples
from tracker.cli.printing import state_text
from tracker.export.document import export
from tracker.model.errors import BadInput
from tracker.session.completion import complete
from tracker.session.corrections import Corrections
from tracker.session.script import quote
from tracker.session.session import Session
from tracker.session.views import TABLE
from tracker.workspace.loading import read_fight

EXAMPLES = examples()
WORDS = ("0", "1", "2", "3", "6", "-1", "20", "9999", "-9999", "1d6", "true", "[/]", "{who}", "a=b")


def any_line(session, rng):
    command = rng.choice(list(session.commands.values()))
    line = f"{'force ' * (rng.random() < 0.2)}{command.name} "
    for param in command.params:
        for _ in range(rng.randint(not param.optional, 1 + param.repeats)):
            known = complete(session, line) if rng.random() < 0.9 else []
            word = rng.choice(known).word if known else rng.choice(WORDS)
            line += quote(word + rng.choice(WORDS) * word.endswith("=")) + " "
    return line


def what_matters(staged):
    """A correction reopens the next picks that are not legal, and forgets who was skipped."""
    state = staged.state
    return replace(state, picks={}, skipped=(), turns_taken={}, waiting=set(state.waiting))


def correct(staged, rng):
    before, die = staged.state, rng.choice(correctable(staged.session, "die") or [None])
    if die and rng.random() < 0.5:
        told = what_matters(staged)
        draft = Corrections(staged.session).die(die, int(die.value))
        assert draft.question is None, "the same die must need nothing new"
        draft.take()
        assert what_matters(staged) == told, "the same die must give the same fight"
    elif not correct_at_random(staged.session, rng):
        return
    if rng.random() < 0.3:
        assert staged.run("undo").state == before


def undo_and_redo(staged, rng):
    before, depth = (staged.state, len(staged.session.log())), 0
    with suppress(BadInput):
        for _ in range(rng.randint(1, 6)):
            staged.play.step_back() if rng.random() < 0.3 else staged.session.undo()
            depth += 1
    if len(staged.session.timeline.undone) >= depth:
        staged.run("redo;" * depth)
        assert (staged.state, len(staged.session.log())) == before


def play_anything(name, seed, moves):
    table, rng = tomllib.loads(EXAMPLES[name].read_text("utf-8")), random.Random(seed)
    staged = Staged(table, live=True, seed=seed)
    session = staged.session
    script = Session(session.timeline)
    for _ in range(moves):
        view, chance, before = session.view(), rng.random(), staged.state
        session.view(TABLE)
        if chance < 0.5 and view.phase != "halted":
            with suppress(BadInput):  # with no pilot here, an autopilot's pick is missing
                answer_at_random(staged.play, view, rng)
            continue
        try:
            if chance < 0.58:
                correct(staged, rng)
            elif chance < 0.62:
                undo_and_redo(staged, rng)
            elif chance < 0.68:
                session.undo()
            else:
                rng.choice((session, script)).execute(any_line(session, rng))
        except BadInput:
            assert staged.state is before
    return staged


@pytest.mark.parametrize("name", EXAMPLES)
def test_nothing_breaks_and_the_save_reopens(name, tmp_path, seed=0):
    staged = play_anything(name, seed, 120)
    actions = staged.session.timeline.actions
    session, _ = read_fight(write(tmp_path / f"{seed}.json", actions))
    assert session.timeline.state == staged.state
    assert state_text(staged.state) and export(actions, "md", players=True, lang="fr")


@pytest.mark.parametrize("name", EXAMPLES)
def test_players_learn_no_secret_whatever_the_gm_does(name, seed=0):
    table, rng = tomllib.loads(EXAMPLES[name].read_text("utf-8")), random.Random(seed)
    npc = next(each for each in table["fighter"] if not each.get("player"))
    table["fighter"].append({**npc, "name": "Zzghost", "hidden": True, "note": "Zznote"})
    for fighter in table["fighter"]:
        fighter.pop("autopilot", None)
    staged = Staged(table, live=True, seed=seed).run("secret Zzsecret")
    session, shown = staged.session, []
    for fighter in (each for each in staged.state.fighters.values() if not each.player):
        staged.run(f"set {quote(fighter.name)} {session.game.main_track(fighter)} 7780")
    for _ in range(60):
        view, line = session.view(), any_line(session, rng)
        with suppress(BadInput):
            if rng.random() < 0.6 and view.phase != "halted":
                answer_at_random(staged.play, view, rng)
            elif not re.match("(force )?(appear|ambush|add|undo) ", line):
                session.execute(line)
        shown.append(repr(session.view(TABLE)))
    shown.append(export(session.timeline.actions, "text", players=True))
    assert re.findall(r".{0,60}(?:Zz|\b77\d\d\b)", "\n".join(shown)) == []
