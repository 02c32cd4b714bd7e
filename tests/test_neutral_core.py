"""Only `tracker/systems` knows a game. The linter holds the imports to that, and this the words."""

import re
from pathlib import Path

import pytest

from tracker.engine.registry import installed
from tracker.model.names import fold_name

TRACKER = Path(__file__).parent.parent / "tracker"
TERMS = """
    allonge cercle competence ecart milicien sante technique tenailles
    assaut destin couteau fortune
    energie choc
"""
NAMES = [word for system in installed() if system != "brawl" for word in system.split("-")]
GAME_WORD = re.compile(rf"(?<![a-z])({'|'.join([*NAMES, *TERMS.split()])})s?(?![a-z])")
SHARED = [each for each in TRACKER.iterdir() if (each / "__init__.py").exists()]


def game_words(package):
    sources = (each for each in package.rglob("*") if each.suffix in (".py", ".js", ".css"))
    return {
        f"{source.relative_to(TRACKER)}: {word}"
        for source in sources
        for word in GAME_WORD.findall(fold_name(source.read_text(encoding="utf-8")))
    }


@pytest.mark.parametrize("package", sorted(SHARED), ids=lambda each: each.name)
def test_only_the_games_use_their_names_and_terms(package):
    found = game_words(package)
    if package.name == "systems":
        assert found  # or the search would prove nothing of the others
    else:
        assert found == set()


def test_the_front_ends_never_reach_for_a_state():
    """The linter sees that they do not import it. A session could still hand them one."""
    reaches = re.compile(r"\.seen\(\)|timeline\.(state|moments)")

    def reaching(*packages):
        sources = (each for package in packages for each in (TRACKER / package).rglob("*.py"))
        return [each.name for each in sources if reaches.search(each.read_text(encoding="utf-8"))]

    assert reaching("session") and reaching("tui", "web") == []
