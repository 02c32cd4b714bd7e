"""In every bundled example, all that a player is shown comes with its explanation."""

import random
import re
import tomllib
from contextlib import suppress

import pytest

from tests.export.test_every_game import EXAMPLES
from tests.support.random_play import answer_at_random, meddle
from tests.support.staging import Staged
from tracker.model.errors import BadInput
from tracker.session.views import TABLE, Seat

FOR_THE_GM = re.compile(r"palette|he has none|\(fleaux\)")


def check_question(question, view):
    for choice in question.choices:
        assert choice.remedy if choice.refusal else choice.effect or choice.label == "No", choice
    if question.kind == "die":
        others = (each.name for each in view.fighters if each.id != question.fighter)
        assert question.cause or any(name in question.prompt for name in others), question


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: f"{path.parts[-3]}/{path.stem}")
def test_refusals_options_dice_and_signs_explain_themselves(example):
    staged = Staged(tomllib.loads(example.read_text(encoding="utf-8")), live=True)
    session, rng = staged.session, random.Random(1)
    for _ in range(80):
        view = session.view(TABLE)
        assert all(link.meaning for e in view.scene.knots for link in e.links if link.note)
        for fighter in view.fighters:
            assert all(cell.meaning for cell in fighter.vitals + fighter.initiative)
            assert [
                each for each in fighter.badges if each.kind == "flag" and not each.meaning
            ] == []
            if fighter.player and (question := session.question(Seat(fighter=fighter.id))):
                check_question(question, view)
                assert not FOR_THE_GM.search(repr((question, session.sheet(fighter.id, TABLE))))
        with suppress(BadInput):
            if rng.random() < 0.1 or view.phase == "halted":
                meddle(staged, rng)
            else:
                answer_at_random(staged.play, session.view(), rng)
