"""Saves to spoil, for the tests of the store, the workspace and the command line."""

import json
import random

from tests.support.random_play import play_at_random
from tests.support.staging import stage
from tracker.model.action import Action
from tracker.model.facts import Said
from tracker.model.text import msg, verbatim
from tracker.store import SaveFile

SCRIPT = "pick Aldo 1; pick Bran 2; dice Aldo 6; resolve; note à l'été; pick Aldo 1"


def played(script=SCRIPT, **changes):
    return stage("brawl", {"life": 20}, **changes).run(script).session.timeline.actions


def played_at_random(seed):
    staged = stage("brawl", {"life": 30, "luck": 2}, live=True, Cade={}, seed=seed)
    play_at_random(staged, random.Random(seed), actions=25, meddling=0.3)
    return staged.session.timeline.actions


def note(text="a note"):
    return Action("command", msg("note"), (Said(verbatim(text), "note"),))


def write(path, actions=None):
    SaveFile.create(path, actions or played()).close()
    return path


def edit(path, change, **dumps):
    """Rewrite a save as a JSON tool would, after `change` has had its table."""
    document = json.loads(path.read_bytes())
    change(document["_default"])
    path.write_text(json.dumps(document, **dumps), encoding="utf-8")
    return path


def swap(path, old, new):
    data = path.read_bytes()
    assert old in data
    path.write_bytes(data.replace(old, new))
    return path
