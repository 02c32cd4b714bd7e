"""Rewording a sentence, in English or in French, changes nothing in a fight that has used it."""

import gettext
import shutil
from importlib import import_module
from pathlib import Path

import pytest

from tests.store.saves import write
from tests.support.staging import stage
from tracker.export.document import export
from tracker.history.replay import Replay
from tracker.i18n import render
from tracker.i18n.catalogue import catalogue
from tracker.model.text import Msg, Who, joined
from tracker.workspace.fights import resume_fight
from tracker.workspace.loading import read_fight

FIXTURES = Path(__file__).parent / "fixtures"


def french(message):
    return catalogue("fr").gettext(message)


class Reworded(gettext.NullTranslations):
    def gettext(self, message):
        return message if french(message) == message else "reformulé"

    def ngettext(self, one, many, n):
        return "reformulés"


@pytest.fixture
def reword(monkeypatch):
    def reworded(text, code):
        return Reworded().gettext(text) if code == "fr" else text

    def every_sentence():
        for module in ("tracker.i18n.render", "tracker.i18n.catalogue"):
            monkeypatch.setattr(import_module(module), "catalogue", lambda code: Reworded())
            monkeypatch.setattr(import_module(module), "translate", reworded)

    return every_sentence


def in_french(path):
    session = read_fight(path)[0]
    lines = [text for line in session.log(lang="fr").lines() for text in (line.text, *line.details)]
    return lines, session.question(lang="fr").prompt


@pytest.fixture
def save(tmp_path):
    staged = stage("nightprowler", {"competence": 12}, live=True, Aldo={"player": True})
    staged.run("mod Aldo +2 3; pick Aldo 1; pick Bran 1; dice Aldo 11; dice Bran 2; resolve")
    staged.run("pick Aldo 1").play.pick("f2", "offensive")
    return write(tmp_path / "fight.json", staged.session.timeline.actions)


def test_the_log_and_the_open_question_keep_their_french(save, reword):
    before = in_french(save)
    reword()
    assert in_french(save) == before
    assert "Aldo touche Bran" in "\n".join(before[0])


def test_so_do_an_export_and_a_fork(save, reword, tmp_path):
    before, session = in_french(save), read_fight(save)[0]
    replay = Replay(session)
    replay.go(replay.last)
    fork = write(tmp_path / "fork.json", replay.fork())
    reword()
    assert in_french(fork) == before
    assert "Aldo touche Bran" in export(session.timeline.actions, "text", lang="fr")


@pytest.mark.parametrize("game", ["nightprowler", "simulacres", "solomon-kane"])
def test_a_save_of_format_1_has_the_french_of_its_time(game, reword, tmp_path):
    path = Path(shutil.copy(FIXTURES / f"format-1-{game}-die.json", tmp_path))
    before = in_french(path)
    resume_fight(path).close()
    reword()
    assert in_french(path) == in_french(FIXTURES / path.name) == before
    english = [line.text for line in read_fight(path)[0].log(lang="en").lines()]
    assert set(english) - set(before[0])


ALDO, DORA, EVE = Who("f1", "Aldo"), Who("f2", "Dora", "f"), Who("f3", "Ève", "f")


@pytest.mark.parametrize(
    ("who", "said"),
    [
        (ALDO, "Aldo : il est tombé"),
        (DORA, "Dora : elle est tombée"),
        (joined([DORA, EVE]), "Dora, Ève : elles sont tombées"),
        (joined([ALDO, EVE]), "Aldo, Ève : ils sont tombés"),
        ("Quelqu'un", "Quelqu'un : il est tombé"),
    ],
)
def test_a_template_agrees_with_its_fighters(who, said):
    template = "{who} : {who|il est|elle est|ils sont|elles sont} tombé{who||e|s|es}"
    assert render(Msg(template, {"who": who}), "fr") == said
