"""The fights that are measured. All are really played through a session, from one seed.

An event is one saved action, which is one line of a save.
"""

import random
from collections.abc import Iterator
from functools import cache
from hashlib import blake2b
from pathlib import Path

import tracker
from benchmarks.pairs.workshop import CACHE, HERE
from tests.support.random_play import answer_at_random
from tracker.library.encounters import load_encounter
from tracker.session.play import Play
from tracker.session.script import quote
from tracker.session.session import Session, opening
from tracker.store import SaveFile, read_save

BRAWL, DUEL = HERE / "brawl.toml", HERE / "duel.toml"
SEED = 1
ATTACK, DEFEND = "1", "2"
SEALED = 9
"""The picks that a measured save ends with: all but the one that would reveal."""

_SHAPE_A_SAVE = ("model", "engine", "session", "store", "systems/nightprowler")
_CROWD = """
[[fighter]]
name = "{side}"
side = "{side}"
count = {count}
competence = 12
weapon = {{ family = "lames-longues", allonge = 2, damage = "1d6" }}
"""


def start(encounter: Path, *, live: bool = True) -> Session:
    no_library = CACHE / "no-library"
    return Session([opening(load_encounter(encounter, no_library), SEED)], live=live)


def brawl(events: int) -> Path:
    """A save of at least so many events. Copy it before playing on."""
    folder = CACHE / "saves"
    save = folder / f"{events}-{_version()}.json"
    if not save.exists():
        folder.mkdir(exist_ok=True)
        for stale in folder.glob(f"{events}-*"):
            stale.unlink()
        unfinished = save.with_suffix(".part")
        SaveFile.create(unfinished, _play_brawl(events).timeline.actions).close()
        unfinished.rename(save)
    return save


def size_of(events: int) -> str:
    save = brawl(events)
    timeline = read_save(save).timeline
    facts = sum(len(action.facts) for action in timeline.actions)
    return (
        f"{len(timeline.actions):,} actions, {facts:,} facts, {timeline.state.exchange:,} Passes, "
        f"{save.stat().st_size / 1e6:.1f} MB"
    )


def crowd(fighters: int) -> str:
    """An encounter of two equal sides, all the GM's, so that no die is typed."""
    sides = (_CROWD.format(side=side, count=fighters // 2) for side in ("Voleur", "Garde"))
    return 'system = "nightprowler"\n' + "".join(sides)


def one_passe(session: Session) -> Iterator[str]:
    """Play it with everybody attacking, and yield the key that gives each answer in the app."""
    play = Play(session)
    while (view := session.view()).exchange == 0 and view.question:
        if view.question.kind == "pick":
            play.pick(view.question.fighter, ATTACK)
            yield ATTACK
        else:
            play.decline()
            yield "\r"


def duel_script() -> str:
    """The duel to its end."""
    session, script = start(DUEL, live=False), []
    while not session.timeline.state.over:
        names = [quote(fighter.name) for fighter in session.timeline.state.fighting]
        for line in (*(f"pick {name} {ATTACK}" for name in names), "resolve"):
            session.execute(line)
            script.append(line)
    return "\n".join(script) + "\n"


def _play_brawl(events: int) -> Session:
    session, rng = start(BRAWL), random.Random(SEED)
    play, timeline = Play(session), session.timeline
    while len(timeline.actions) + SEALED < events:
        closed = timeline.state.exchange
        while timeline.state.exchange == closed:
            answer_at_random(play, session.view(), rng)
        _keep_it_going(session)
    for _ in range(min(SEALED, events - 1)):
        play.pick(session.view().waiting_for[0], DEFEND)
    return session


def _keep_it_going(session: Session) -> None:
    """The GM puts the fallen back on their feet, rested."""
    for fighter in session.timeline.state.fighters.values():
        if not fighter.fighting:
            name = quote(fighter.name)
            for track, full in fighter.full.items():
                if fighter.tracks[track] != full:
                    session.execute(f"set {name} {track} {full}")
            session.execute(f"status {name} active")


@cache
def _version() -> str:
    """It changes with any code that would play or save these fights differently."""
    package = Path(tracker.__file__).parent
    sources = [file for part in _SHAPE_A_SAVE for file in (package / part).rglob("*")]
    files = sorted(file for file in sources if file.suffix in (".py", ".toml"))
    contents = (file.read_bytes() for file in (*files, Path(__file__), BRAWL))
    return blake2b(b"".join(contents), digest_size=6).hexdigest()
