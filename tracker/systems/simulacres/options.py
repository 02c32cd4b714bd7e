"""What a fighter may declare."""

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, msg
from tracker.systems.simulacres.names import OPTIONS


def options(fighter: Fighter) -> tuple[Choice, ...]:
    return tuple(
        Choice(key, label, number, refusal=_refusal(fighter, key), rule=key)
        for number, (key, label) in enumerate(OPTIONS.items(), 1)
    )


def _refusal(fighter: Fighter, option: str) -> Msg | None:
    sheet = fighter.sheet
    if option != "attendre" and ("tir" if option == "tir" else "melee") in sheet["barred"]:
        return msg("no Talent")
    if option == "tir" and sheet["weapon"]["skill"] == "brawling" and "tir" not in fighter.written:
        return msg("bare-handed")
    return None
