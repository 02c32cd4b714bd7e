"""python -m benchmarks [NAME...]: each speed goal, measured beside its yardstick."""

import os
import platform

import click

from benchmarks.pairs import fights, headless, on_screen
from benchmarks.pairs.comparison import HEADINGS, Unavailable
from benchmarks.pairs.workshop import Workshop

MEASUREMENTS = {
    "start": on_screen.start,
    "key": on_screen.key,
    "append": headless.append,
    "resume": on_screen.resume,
    "long": on_screen.long_fight,
    "crowd": on_screen.crowd,
    "run": headless.run,
    "memory": on_screen.memory,
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(MEASUREMENTS)))
@click.option("--rounds", type=click.IntRange(2), default=11, show_default=True)
def main(names: tuple[str, ...], rounds: int) -> None:
    """Print medians with half their interquartile range, ratios, and whether each goal holds."""
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(
        f"{platform.platform()}, {os.cpu_count()} cores{load}, Python {platform.python_version()}"
    )
    print(HEADINGS)
    with Workshop() as workshop:
        for name in names or MEASUREMENTS:
            try:
                for comparison in MEASUREMENTS[name](workshop, rounds):
                    print(comparison.row(name), flush=True)
            except Unavailable as why:
                print(f"{name:7}not measured: {why}")
        if not names or {"resume", "long", "memory"} & set(names):
            print(f"An event is a saved action. The long fight: {fights.size_of(on_screen.LONG)}.")


if __name__ == "__main__":
    main()
