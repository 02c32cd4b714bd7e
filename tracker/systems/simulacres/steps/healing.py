"""What one fighter does for another: first aid, surgery, a diagnosis and therapy."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.model.fighter import Fighter
from tracker.model.names import find_id
from tracker.model.text import Num, Term, msg
from tracker.systems.simulacres.durations import DAY, WEEK
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.rules import stats
from tracker.systems.simulacres.rules.care import care_of
from tracker.systems.simulacres.sheet.formula import Formula
from tracker.systems.simulacres.sheet.model import Damage, Part, Value, sheet_of
from tracker.systems.simulacres.sheet.talents import FIRST_AID, MEDICINE, has_learnt
from tracker.systems.simulacres.steps import readings, wounds
from tracker.systems.simulacres.steps.rolls import full_test, only, passes, purpose_of, tell

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat

INSIGHT = Formula(("esprit", "perception", "humain"))
"""The healer's test, for a diagnosis and for therapy."""
WILL_TO_HEAL = Formula(("esprit", "desir", "humain"))
SURGERY_COLUMNS = {"rags": "A", "kit": "B", "hospital": "C"}


def aid_formula(track: str) -> Formula:
    return Formula(("corps", "action" if track == "pv" else "perception", "humain"))


def aid(fight: Combat, healer_id: str, patient_id: str, track: str, using: str) -> None:
    healer, patient = fight.fighter(healer_id), fight.fighter(patient_id)
    left = patient.tracks[track]
    if track == "pv":
        name, value = msg("First aid to {who}", who=patient), _plain_aid(fight, healer)
        extra = [Term(left - patient.full["pv"], msg("PV lost"), "first-aid", patient_id)]
    else:
        name = msg("Care for {who} ({zone})", who=patient, zone=ZONES[track])
        talents = (MEDICINE,) if left < 0 else (FIRST_AID, MEDICINE)
        values = (_with_talent(fight, healer, aid_formula(track), each) for each in talents)
        value = max(values, key=lambda each: (not each.hopeless, each.total))
        extra = [Term(min(0, left), msg("deficit"), "first-aid", patient_id)]
    purpose = only("precision", msg("only Précision helps first aid"))
    surgery = track != "pv" and left < 0
    roll = full_test(
        fight, healer, "aid", name, value, extra, purpose=purpose, needs_margin=surgery
    )
    tell(fight, healer, name, roll, "first-aid")
    care = care_of(patient)
    wounds.keep_care(fight, patient, replace(care, tried=[*dict.fromkeys([*care.tried, track])]))
    if roll.margin is None:
        return
    note_treated(fight, patient, [track])
    if surgery:
        _operate(fight, healer, patient, track, SURGERY_COLUMNS[using], roll.margin)
    else:
        wounds.restore(fight, patient, track, 1, "first-aid")


def note_treated(fight: Combat, patient: Fighter, tracks: Iterable[str]) -> None:
    """These wounds will now heal with rest, and their clocks stop."""
    care = care_of(fight.fighter(patient.id))
    care.treated = [*dict.fromkeys([*care.treated, *tracks])]
    care.clocks = {zone: left for zone, left in care.clocks.items() if zone not in care.treated}
    wounds.keep_care(fight, patient, care)


def diagnose(fight: Combat, healer_id: str, patient_id: str) -> None:
    healer, patient = fight.fighter(healer_id), fight.fighter(patient_id)
    value = _with_talent(fight, healer, INSIGHT, MEDICINE)
    name = msg("Diagnosis of {who}", who=patient)
    roll = full_test(fight, healer, "diagnose", name, value)
    tell(fight, healer, name, roll, "poisoned")


def therapy(fight: Combat, healer_id: str, patient_id: str) -> None:
    """The patient only tests once the healer has succeeded."""
    patient, care = fight.fighter(patient_id), care_of(fight.fighter(patient_id))
    malus = [Term(patient.tracks["ep"] - patient.full["ep"], msg("EP lost"), "therapy", patient_id)]
    tests = (
        (fight.fighter(healer_id), INSIGHT, msg("Therapy for {who}", who=patient)),
        (patient, WILL_TO_HEAL, msg("The will to heal")),
    )
    care.next_therapy = WEEK
    for fighter, formula, name in tests:
        value = stats.formula_value(fight.game.book, sheet_of(fighter), formula)
        purpose = purpose_of(fight, value, long=True)
        if not passes(fight, fighter, "therapy", name, value, malus, "therapy", purpose):
            break
    else:
        care.therapy_gain = DAY
        fight.say(msg("{who} will regain 1 EP after a day's rest.", who=patient), rule="therapy")
    wounds.keep_care(fight, patient, care)


def _plain_aid(fight: Combat, healer: Fighter) -> Value:
    """Where wounds are not localised, a medical Talent gives a fixed figure whatever its level."""
    sheet = sheet_of(healer)
    value = stats.formula_value(fight.game.book, sheet, aid_formula("pv"))
    if has_learnt(sheet.talents, MEDICINE):
        part = Part("talent", 1, MEDICINE)
    elif has_learnt(sheet.talents, FIRST_AID) or value.parts[0].id == sheet.grade:
        return value
    else:
        part = Part("untrained", -2)
    return replace(value, parts=(*value.parts, part))


def _with_talent(fight: Combat, healer: Fighter, formula: Formula, talent: str) -> Value:
    book, sheet = fight.game.book, sheet_of(healer)
    name = find_id(talent, stats.levels(book, sheet)) or talent
    return stats.formula_value(book, sheet, replace(formula, talent=name))


def _operate(
    fight: Combat, healer: Fighter, patient: Fighter, zone: str, column: str, margin: int
) -> None:
    """It heals a zone to 1 PV at most. What is still missing below 0 comes off its maximum."""
    columns, added = Damage(column), [Term(margin, msg("margin"), "first-aid")]
    totals = readings.roll_totals(fight, healer, columns, added, msg("Healing"))
    left = patient.tracks[zone]
    healed = min(readings.losses(columns, totals, patient)["pv"], 1 - left)
    text = msg("Surgery gives back {n} PV to {who}.", n=Num(healed), who=patient)
    fight.say(text, "info", *readings.details(columns, totals), rule="first-aid")
    deficit = max(0, -(left + healed))
    wounds.restore(fight, patient, zone, healed + deficit, "first-aid")
    if deficit:
        _mark_for_life(fight, fight.fighter(patient.id), zone, deficit)


def _mark_for_life(fight: Combat, patient: Fighter, zone: str, points: int) -> None:
    most = max(1, patient.full[zone] - points)
    wounds.lower_maximum(fight, patient, zone, most)
    text = msg(
        "{who} ({zone}) is marked for life[[: {n} PV at most]].",
        who=patient,
        zone=ZONES[zone],
        n=Num(most, patient.id),
    )
    fight.say(text, "fall", rule="first-aid")
