"""In every game, with a GM who meddles: a corrected fight is the one that was typed right at first.

One evening is played with a mistake, and a second without it, giving the same answers to the same
questions. The first is then corrected.
"""

import random
import tomllib
from collections import Counter
from contextlib import suppress
from itertools import product

import pytest
from msgspec.structs import replace

from tests.support.correcting import correctable
from tests.support.random_play import play_at_random
from tests.support.staging import Staged, stage
from tracker.analysis.autopilot import Autopilot
from tracker.cli.finding import examples
from tracker.engine.fight import Fight
from tracker.model.errors import BadInput, Refused
from tracker.session.corrections import Corrections
from tracker.session.session import Services
from tracker.session.views import TABLE

PLAYER = {"player": True}
GAMES = {
    "nightprowler": (
        {"competence": 12, "sante": 14, "weapon": {"family": "estoc", "damage": "1d6"}},
        [
            "crasse {a}",
            "first-aid {a}",
            "breathe {a}",
            "test {a} 12 vs={b} then mod them -2",
        ],
    ),
    "simulacres": ({}, ["test {a} melee then damage {b} 1", "force choc {a}"]),
    "solomon-kane": (
        {},
        ["bataille Voleurs incertain", "bataille {a} perdu", "terreur {a}", "peril {a} chute"],
    ),
}
MEDDLING = [
    "damage {a} 1d3",
    "damage Guet 1 armour",
    "damage {b} 1d4 by={a}",
    "heal {a} 2",
    "mod {a} -3",
    "effect {a} burning 2 each=-1 mod=-1",
    "test {a} 8 then heal them 1 else busy them",
    "target {a} {b}",
    "add Cade",
    "counter {a} bolts +1d4",
    "timer 2 The watch arrives",
    "note Rain.",
    "stunt shove {a} on={b}",
    "stunt fire-pot {a} on=Guet",
    "stunt sand-in-the-eyes {a} on={b}",
]
EXCHANGES = 4
TYPISTS = ("f1", "f2", "f4")
EXAMPLES = examples()


class Evening:
    """A table whose every answer depends only on the seed and on where it is asked."""

    def __init__(self, game, seed, first=None, right=None):
        base, own = GAMES[game]
        fighters = {"Aldo": PLAYER, "Bran": PLAYER, "Cade": {}, "Dora": PLAYER}
        self.staged = stage(game, base, live=True, seed=seed, **fighters)
        self.session, self.play = self.staged.session, self.staged.play
        self.seed, self.first, self.lines = seed, first, MEDDLING + 2 * own
        self.given = {**first.given, **right} if first else {}
        self.asked, self.interrupted = Counter(), {}
        ended = False
        for number in range(1, EXCHANGES + 1):
            for slot in (1, 2):
                self.meddle((number, slot))
            played = first is None or number <= first.staged.state.exchange
            ended = ended or self.session.view().phase == "halted"
            if played and not ended:
                self.play_exchange((number, 0))

    def luck(self, *key):
        return random.Random(repr((self.seed, *key)))

    def meddle(self, episode, finish=True):
        rng = self.luck("meddle", episode)
        a, b = rng.sample(["Aldo", "Bran", "Cade", "Dora"], 2)
        lines = self.lines if finish else MEDDLING[3:6]
        line = self.given.setdefault(("command", episode), rng.choice(lines).format(a=a, b=b))
        try:
            self.session.execute(line)
        except BadInput:
            self.given["command", episode] = ""  # it was never given, so nothing keeps it
        while finish and self.staged.state.pause:
            self.answer(episode)

    def play_exchange(self, episode):
        while not self.staged.state.revealed and self.staged.state.exchange < episode[0]:
            if question := self.session.question():
                self.play.pick(question.fighter, self.pick(episode, question))
            else:
                self.play.reveal()
        while self.staged.state.pause:
            question = self.session.question()
            brans_die = (question.kind, question.fighter) == ("die", "f2")
            if brans_die and episode not in self.interrupted:
                so_far = [key for key in self.asked if key[0] == episode]
                self.interrupted[episode] = so_far, self.staged.state.pause.question.id
                self.meddle((episode[0], "in mid-exchange"), finish=False)
            else:
                self.answer(episode)

    def pick(self, episode, question):
        legal = [each.key for each in question.choices if not each.refusal]
        key = ("pick", episode, question.fighter)
        if self.given.get(key) not in legal:
            self.given[key] = self.luck(key).choice(legal)
        return self.given[key]

    def face(self, key, sides):
        if self.given.get(key, sides + 1) > sides:
            self.given[key] = self.luck(key).randint(1, sides)
        return self.given[key]

    def answer(self, episode):
        question = self.staged.state.pause.question
        where = (episode, question.fighter, question.id)
        if question.kind == "die":
            self.asked[where] += 1
            key = ("die", *where, self.asked[where] - 1)
            return self.play.dice([self.face(key, question.high)])
        for choice in (each for each in question.choices if not each.refusal):
            key = ("choice", episode, choice.fighter, question.id, choice.key)
            if not self.first:
                self.given.setdefault(key, self.luck(key).random() < 0.15)
            if self.given.get(key) and not self.asked[key]:
                self.asked[key] += 1
                return self.play.choose(choice.fighter, choice.key)
        return self.play.decline()


def mistake(evening, rng):
    """Its place in `given`, what it should have been, and the draft that says so."""
    corrections, session = Corrections(evening.session), evening.session
    typed = [e for e in correctable(session) if e.kind == "command" or e.fighter in TYPISTS]
    wrong = rng.choice(typed)
    if wrong.kind == "pick":
        option = rng.choice([each.key for each in corrections.options(wrong) if not each.refusal])
        return ("pick", (wrong.exchange, 0), wrong.fighter), option, corrections.pick(wrong, option)
    if wrong.kind == "command":
        (place,) = (k for k, line in evening.given.items() if line == wrong.value)
        line = rng.choice(["", "damage Bran 3", "mod Aldo +4 2"])
        return place, line, corrections.command(wrong, line)
    same_roll = (k for k in evening.given if k[2:] == wrong.key and k[1][0] >= wrong.exchange)
    (place,) = (k for k in same_roll if evening.given[k] == int(wrong.value))
    face = rng.randint(1, wrong.sides)
    return place, face, corrections.die(wrong, face)


def steady_draw(fight, *key):
    """The app's own dice depend on how many came before, and a correction rightly keeps them."""
    where = (fight.state.exchange, key) if fight.state.revealed else key[:-1]
    return random.Random(repr((fight.state.seed, where))).random()


def outcome(staged):
    return replace(staged.state, turns_taken={}), staged.log(TABLE)


def check(first, game, rng):
    """False, with nothing changed, where this mistake gives two evenings that do not compare."""
    before = first.staged.state, first.staged.log()
    try:
        place, value, draft = mistake(first, rng)
    except ValueError:  # the same command or roll came twice
        return False
    right = Evening(game, first.seed, first, {place: value})
    played = right.staged.state.exchange
    if right.interrupted != {k: v for k, v in first.interrupted.items() if k[0] <= played}:
        return False  # a command in mid-exchange has no one right place
    taken = (key for key in first.asked if key[0] == "choice" and key[3] == "offers")
    if not all(right.asked[key] for key in taken):
        return False  # Nightprowler takes some answers that its line of offers does not show
    told = {k: v for k, v in right.given.items() if first.given.get(k) != v and k != place}
    while question := draft.question:
        answer_as(right, told, draft, question)
    draft.take()
    assert outcome(first.staged) == outcome(right.staged)
    assert first.staged.reloaded().state == first.staged.state
    first.session.undo()
    assert (first.staged.state, first.staged.log()) == before
    return True


def answer_as(right, told, draft, question):
    """With what the second evening gave, where the first had no answer."""
    if question.kind in ("pick", "die"):
        key = next(k for k in told if k[0] == question.kind and k[2] == question.fighter)
        value = told.pop(key)
        draft.die(value) if question.kind == "die" else draft.choose(question.fighter, value)
    elif question.kind == "offers":
        draft.decline()
    elif question.kind == "number":
        draft.number(question.default)
    else:
        draft.choose(question.fighter, question.default, force=True)


@pytest.mark.parametrize("game", GAMES)
def test_the_corrected_fight_is_the_right_one_and_one_undo_restores_the_old(game, monkeypatch):
    monkeypatch.setattr(Fight, "draw", steady_draw)
    for seed in range(25):
        first, rng = Evening(game, seed), random.Random(seed)
        assert any(check(first, game, rng) for _ in range(20)), seed


@pytest.mark.parametrize("live", [False, True], ids=["script", "table"])
@pytest.mark.parametrize("name", EXAMPLES)
def test_the_same_die_gives_the_same_fight_with_the_autopilot_too(name, live, monkeypatch):
    table = tomllib.loads(EXAMPLES[name].read_text("utf-8"))
    for fighter in table["fighter"]:
        fighter["autopilot"] = not (live and fighter.get("player"))
    staged = Staged(table, live=live, may_roll=True, services=Services(pilot=Autopilot()))
    if live:
        play_at_random(staged, rng := random.Random(1), actions=30)
        # While offers are open, the autopilot has not yet said its last word on them.
        while (pause := staged.session.timeline.state.pause) and pause.question.kind == "offers":
            play_at_random(staged, rng, actions=1)
    for _ in range(0 if live else 3):
        with suppress(Refused):
            staged.run("resolve")
    before = outcome(staged)
    # Another autopilot, as in a later version, must change nothing that the first one chose.
    monkeypatch.setattr(Autopilot, "answer", lambda *args: args[-1].choices[0])
    for manner, die in product(("ask", "script"), correctable(staged.session, "die")[:1]):
        Corrections(staged.session, manner).die(die, int(die.value)).take()
        assert outcome(staged) == before
