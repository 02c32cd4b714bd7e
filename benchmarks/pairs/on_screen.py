"""The measurements that are taken at the screen, from a start or a key to the finished frame."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TypeVar

from benchmarks.pairs import fights
from benchmarks.pairs.comparison import Comparison, in_turns
from benchmarks.pairs.terminal import Shows, Terminal
from benchmarks.pairs.workshop import Workshop
from tracker.store import read_save
from tracker.tui.widgets.initiative import MASK

A = TypeVar("A")
B = TypeVar("B")

LONG, SHORT, EMPTY = 10_000, 10, 1
_NEVER_OPENED = "the same, for a save never opened on this machine"
_LEFT, _END, _UNDO = "\x1b[D", "\x1b[F", "u"
_DOWN = range(fights.SEALED - 1, 0, -1)
_UP = range(2, fights.SEALED + 1)


def start(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    def ours() -> float:
        with workshop.passe("new", fights.BRAWL) as app:
            seconds = app.opens(_asks_a_pick)
            app.press(fights.DEFEND, _masks(1))  # the frame was usable
            return seconds

    samples = in_turns(rounds, ours, partial(_label_opens, workshop))
    yield Comparison("the brawl's first frame / one label's", *samples, 1.5)


def key(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    def ours() -> list[float]:
        with workshop.passe("new", fights.BRAWL, "--save", save := workshop.new_path()) as app:
            app.opens(_asks_a_pick)
            seconds = [app.press(fights.DEFEND, _masks(n)) for n in (1, *_UP)]
        assert len(read_save(save).actions) == 1 + len(seconds), "a pick was not saved"
        return seconds

    def label() -> list[float]:
        with workshop.one_label() as app:
            app.opens(_says("Presses: 0"))
            return [app.press(fights.DEFEND, _says(f"Presses: {n}")) for n in (1, *_UP)]

    def rival() -> list[float]:
        with workshop.rival() as app:
            _seat_ten(app)
            return [app.press("\r", _turn_of(n)) for n in (1, *_UP)]

    picks, labels = map(_pooled, in_turns(rounds, ours, label))
    yield Comparison("a pick, saved and shown / a label's change", picks, labels, 2)
    picks, turns = map(_pooled, in_turns(rounds, ours, rival))
    yield Comparison("the same / a turn in roll-for-initiative", picks, turns, 1)


def resume(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    takes = (partial(_twice, workshop, fights.brawl(n), _opens, _opens) for n in (LONG, EMPTY))
    (first, again), (empty_first, empty_again) = map(_unzipped, in_turns(rounds, *takes))
    yield Comparison("resuming 10,000 events / an empty fight", again, empty_again, 1.5)
    yield Comparison(_NEVER_OPENED, first, empty_first, None)


def long_fight(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    """Both saves end with the same picks, so the keys do the same work in each."""

    def undo_and_pick(app: Terminal) -> tuple[list[float], list[float]]:
        app.opens(_masks(fights.SEALED))
        undos = [app.press(_UNDO, _masks(n)) for n in _DOWN]
        return undos, [app.press(fights.DEFEND, _masks(n)) for n in _UP]

    def keys(save: Path) -> dict[str, list[float]]:
        undos, picks = _twice(workshop, save, _opens, undo_and_pick)[1]
        with workshop.passe("replay", save) as app:
            app.opens(_asks_a_pick)
            app.press(_END, _masks(fights.SEALED))
            steps = [app.press(_LEFT, _masks(n)) for n in _DOWN]
        return {"a pick": picks, "an undo": undos, "a replay step back": steps}

    long, short = in_turns(rounds, *(partial(keys, fights.brawl(n)) for n in (LONG, SHORT)))
    for what in long[0]:
        samples = (_pooled([each[what] for each in taken]) for taken in (long, short))
        yield Comparison(f"{what} at 10,000 events / at 10", *samples, 1.2)


def crowd(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    """The keys come in one burst: one at a time, the wait for each frame would hide the work."""

    def passe(fighters: int) -> float:
        encounter, save = workshop.new_path(".toml"), workshop.new_path()
        encounter.write_text(fights.crowd(fighters), encoding="utf-8")
        keys = "".join(fights.one_passe(fights.start(encounter)))
        with workshop.passe("new", encounter, "--save", save, "--seed", str(fights.SEED)) as app:
            app.opens(_asks_a_pick)
            seconds = app.press(keys, _says("the result"), quiet=0.3)
        assert read_save(save).timeline.state.exchange == 1, "the keys did not play one Passe"
        return seconds

    samples = in_turns(rounds, partial(passe, 100), partial(passe, 10))
    yield Comparison("a Passe of 100 fighters / of 10", *samples, 12)


def memory(workshop: Workshop, rounds: int) -> Iterator[Comparison]:
    def ours(app: Terminal) -> float:
        app.opens(_asks_a_pick)
        app.press(_UNDO)
        app.press(fights.DEFEND)
        return app.peak_memory()

    def label() -> float:
        with workshop.one_label() as app:
            app.opens(_says("Presses: 0"))
            app.press(fights.DEFEND)
            return app.peak_memory()

    save, few = fights.brawl(LONG), range(3)  # memory hardly varies
    both, labels = zip(*((_twice(workshop, save, ours, ours), label()) for _ in few), strict=True)
    first, again = _unzipped(both)
    yield Comparison("peak memory at 10,000 events / one label's", again, labels, 2, "MB")
    yield Comparison(_NEVER_OPENED, first, labels, None, "MB")


def _twice(
    workshop: Workshop, save: Path, first: Callable[[Terminal], A], again: Callable[[Terminal], B]
) -> tuple[A, B]:
    """Resume a copy, quit, and resume it again, which is how a GM meets a fight that he played."""
    copy, home = workshop.copy(save), workshop.new_path("")
    with workshop.passe("resume", copy, home=home) as app:
        taken = first(app)
        app.quit("q")
    with workshop.passe("resume", copy, home=home) as app:
        return taken, again(app)


def _opens(app: Terminal) -> float:
    return app.opens(_asks_a_pick)


def _label_opens(workshop: Workshop) -> float:
    with workshop.one_label() as app:
        return app.opens(_says("Presses: 0"))


def _seat_ten(rival: Terminal) -> None:
    rival.opens(_says("Roll for initiative!"))
    for n in range(10):
        rival.press(f"add Fighter{n} {30 - n}\r", _says(f"Fighter{n}"))
    rival.press("start\r", _turn_of(0))


def _turn_of(n: int) -> Shows:
    return lambda text: any(f"Fighter{n}" in row and "]" in row for row in text.splitlines())


def _says(words: str) -> Shows:
    return lambda text: words in text


def _masks(count: int) -> Shows:
    return lambda text: text.count(MASK) == count


def _asks_a_pick(text: str) -> bool:
    return "picks in secret" in text


def _pooled(rounds: list[list[float]]) -> list[float]:
    return list(chain.from_iterable(rounds))


def _unzipped(pairs: Sequence[tuple[float, float]]) -> tuple[list[float], list[float]]:
    return [pair[0] for pair in pairs], [pair[1] for pair in pairs]
