"""Commands for the wounded: coming round, first aid, remedies, therapy, and time passing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.engine.command import GROUP, WHO, Command, Param
from tracker.engine.groups import by_sight, for_each
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.text import joined, msg
from tracker.systems.simulacres.durations import HOUR, in_words, parse_duration
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.rules import health, stats
from tracker.systems.simulacres.rules.care import care_of
from tracker.systems.simulacres.sheet.armour import ZONE_WORDS
from tracker.systems.simulacres.sheet.formula import Formula
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.steps import healing

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat


def choc(fight: Combat, group: list[Fighter]) -> None:
    if not (fainted := [each for each in group if health.has_fainted(each)]):
        fight.refuse(msg("{who} has not fainted", who=group[0]))
    for fighter in fainted or group:
        fight.then("trial", fighter.id, "choc", 0)


def aid(
    fight: Combat, healer: Fighter, patient: Fighter, zone: str = "", using: str = "rags"
) -> None:
    """With no zone, it goes to the most urgent one that has not been tried."""
    care, wounded = care_of(patient), health.wounded(patient)
    _check_zones(patient, zone)
    track = zone or next((e for e in wounded if e not in care.tried), "")
    track = track or next(iter(wounded), "")
    if track not in wounded:
        raise BadInput(msg("{who} has no wound there to tend", who=patient))
    if healer.id == patient.id:
        fight.refuse(msg("nobody gives first aid to themselves"))
    if patient.status == "dead":
        fight.refuse(msg("it is too late to help {who}", who=patient))
    if track in care.tried:
        fight.refuse(msg("first aid has already been tried on this wound of {who}", who=patient))
    if track == "pv" and care.waited > HOUR:
        fight.refuse(msg("{who} was wounded more than an hour ago", who=patient))
    _check_able(fight, healer, healing.aid_formula(track))
    fight.then("aid", healer.id, patient.id, track, using)


def treat(fight: Combat, patient: Fighter, *zones: str) -> None:
    _check_zones(patient, *zones)
    healing.note_treated(fight, patient, zones or health.wounded(patient))
    fight.say(msg("GM: the wounds of {who} are treated.", who=patient), "ruling", rule="recovery")


def diagnose(fight: Combat, healer: Fighter, patient: Fighter) -> None:
    _check_able(fight, healer, healing.INSIGHT)
    fight.then("diagnose", healer.id, patient.id)


def cure(fight: Combat, group: list[Fighter]) -> None:
    if not (poisoned := [each for each in group if each.has("poisoned")]):
        raise BadInput(msg("{who} is not poisoned", who=group[0]))
    for part in by_sight(poisoned):
        for fighter in part:
            fight.clear(fighter, "poisoned")
        fight.say(msg("A remedy cures {who}.", who=joined(part)), "ruling", rule="poisoned")


def therapy(fight: Combat, healer: Fighter, patient: Fighter) -> None:
    if patient.tracks["ep"] >= patient.full["ep"] or patient.status == "dead":
        raise BadInput(msg("{who} has no EP to regain", who=patient))
    if healer.id == patient.id:
        fight.refuse(msg("therapy takes a healer and a patient"))
    if care_of(patient).next_therapy:
        fight.refuse(msg("{who} has already had therapy this week", who=patient))
    _check_able(fight, healer, healing.INSIGHT)
    check_sheet(fight, patient, healing.WILL_TO_HEAL)
    fight.then("therapy", healer.id, patient.id)


def wait(fight: Combat, group: list[Fighter], *words: str, active: bool = False) -> None:
    seconds = parse_duration(" ".join(words))
    if fight.state.revealed:
        raise BadInput(msg("time passes between two passes"))
    group = [each for each in group if each.status in ("active", "down")]
    if not group:
        raise BadInput(msg("time changes nothing for the dead and the gone"))
    for part in by_sight(group):
        who, time = joined(part), in_words(seconds)
        text = msg("{time} of rest: {who}.", time=time, who=who)
        if active:
            text = msg("{time} without rest: {who}.", time=time, who=who)
        fight.say(text, "ruling", rule="recovery")
    for fighter in group:
        fight.then("wait", fighter.id, seconds, int(active))


def _check_zones(patient: Fighter, *zones: str) -> None:
    if any(zones) and "pv" in patient.tracks:
        raise BadInput(msg("wounds are not localised in this fight, so name no zone"))


def _check_able(fight: Combat, healer: Fighter, formula: Formula) -> None:
    if healer.status != "active":
        fight.refuse(msg("{who} is in no state to help", who=healer))
    check_sheet(fight, healer, formula)


def check_sheet(fight: Combat, fighter: Fighter, formula: Formula) -> None:
    """Forced, a value that the sheet lacks counts as the house's figure."""
    try:
        stats.require(sheet_of(fighter), formula)
    except BadInput as error:
        fight.refuse(msg("{who}: {what}", who=fighter, what=error.cause))


_HEALER = Param("NAME", "fighter", label=msg("who is the healer?"))
_PATIENT = Param("PATIENT", "fighter", label=msg("who is the patient?"))
_ZONE = Param("ZONE", "choice", optional=True, choices=ZONES, synonyms=ZONE_WORDS)
_ZONES = Param("ZONE", "choice", optional=True, repeats=True, choices=ZONES, synonyms=ZONE_WORDS)
_TIMES = {word: in_words(parse_duration(word)) for word in ("1min", "1h", "8h", "1d", "3d", "7d")}
_MEANS = Param(
    "rags|kit|hospital",
    "choice",
    choices={"rags": msg("rags"), "kit": msg("a kit"), "hospital": msg("a field hospital")},
    synonyms={"chiffons": "rags", "trousse": "kit", "hôpital": "hospital"},
    key="using",
    also=("avec",),
    label=msg("what surgery has to work with"),
)

COMMANDS = (
    Command("choc", (WHO,), msg("One who fainted tries to come round"), choc, "run", french="choc"),
    Command(
        "aid",
        (_HEALER, _PATIENT, _ZONE),
        msg("Give first aid to someone"),
        aid,
        "run",
        options=(_MEANS,),
        french="secourir",
    ),
    Command(
        "treat",
        (WHO, _ZONES),
        msg("Count wounds as treated, with no test"),
        for_each(treat),
        french="panser",
    ),
    Command(
        "diagnose",
        (_HEALER, _PATIENT),
        msg("Try to name a poison or a disease"),
        diagnose,
        "run",
        french="diagnostiquer",
    ),
    Command("cure", (WHO,), msg("A remedy ends a poison's malus"), cure, french="remède"),
    Command(
        "therapy",
        (_HEALER, _PATIENT),
        msg("A week's therapy, for 1 EP"),
        therapy,
        "run",
        french="thérapie",
    ),
    Command(
        "wait",
        (GROUP, Param("TIME", "word", repeats=True, choices=_TIMES)),
        msg("Let time pass, such as 3 days: wounds heal, or get worse"),
        wait,
        "run",
        options=(Param("", "flag", key="active", also=("actif",), label=msg("without rest")),),
        french="attendre",
    ),
)
