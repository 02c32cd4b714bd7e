"""What each option, offer, refusal, effect and flag means, in a line that a player can read."""

from collections.abc import Mapping

from tracker.model.fighter import Data
from tracker.model.text import Arg, Msg, Num, joined, msg, verbatim
from tracker.systems.simulacres.names import ENERGIES, RANGES, VITAL_ZONES, ZONES
from tracker.systems.simulacres.rules import boost, combat, magic
from tracker.systems.simulacres.rules.damage import chooses_zone
from tracker.systems.simulacres.sheet.spells import Spell

DYING, FAINTED = msg("{who|dying|dying}"), msg("{who|fainted|fainted}")
STABLE, COVERED = msg("stable"), msg("covered")
NEEDS_CARE = msg("needs care[[: {time}]]")
CASTING = msg("casting {spell}[[ ({n})]]")
USELESS = msg("✗ {limb}")

OFFERS: Mapping[str, Msg] = {
    **dict.fromkeys(ENERGIES, msg("raises the number to roll under, and so the margin")),
    **dict.fromkeys(magic.RITES, msg("an easier spell, which takes longer")),
    **dict.fromkeys(ZONES, msg("below 0 the limb is useless")),
    **dict.fromkeys(VITAL_ZONES, msg("at 0 the foe goes down")),
    boost.MARGIN: msg("a success adds 1d6 a point to the margin"),
    boost.DAMAGE: msg("adds 1d6 a point to the damage roll"),
    boost.CRITICAL: msg("more throws count as criticals"),
    boost.TIES: msg("wins when the margins are equal"),
    boost.TIME: msg("takes less time"),
    "viser": msg("a harder shot, but a better placed one"),
    "ep": msg("spares the PS, and an Énergie then lasts the whole action"),
    "attack": msg("fights with this from now on"),
    "pull": msg("a harder blow, which deals only as much as is wanted"),
    "focus": msg("spares the caster's own points"),
    "quick": msg("always works, with a small margin"),
    "give-in": msg("suffers the attack"),
}
# By the text of the refusal, so the two must be reworded together.
REMEDIES: Mapping[str, Msg] = {
    "no Talent": msg("This weapon cannot be used untrained: take another, or declare otherwise."),
    "bare-handed": msg("There is nothing in hand to shoot or throw: ask the GM for a weapon."),
    "not enough points": msg("The spell costs more PS or EP than are left. Rest brings them back."),
    "not enough Énergie in {school}": msg("The spell's level is above the caster's in its school."),
}
# By the text of the flag, likewise.
FLAGS: Mapping[str, Msg] = {
    DYING.text: msg("The head or the torso is at 0 or less: without care, death follows."),
    STABLE.text: msg("Down with a grave wound, which has been treated."),
    FAINTED.text: msg("Knocked out by the shock. A Choc test can bring them round."),
    COVERED.text: msg("Behind cover: a hit on a hidden zone does nothing."),
    NEEDS_CARE.text: msg("A wound gets worse unless it has first aid in time."),
    CASTING.text: msg("A spell is under way. A wound, or another action, ruins it."),
    USELESS.text: msg("This limb is lost or below 0 PV, and cannot be used."),
}


def option_line(settings: Data, option: str, damage: str) -> Msg:
    """`damage` names the columns that a hit would read."""
    match option:
        case "attaque":
            return msg("the better margin hits · damage {damage}", damage=damage)
        case "viser" if chooses_zone(settings):
            return msg("a harder attack, which falls where it is aimed")
        case "viser":
            return msg("a harder attack, which does more harm")
        case "parade" if settings["parade_hits"]:
            return msg("holds off attacks, and hits on the better margin")
        case "parade":
            return msg("holds off attacks, and harms nobody")
        case "tir":
            return msg("a shot · damage {damage}", damage=damage)
        case "sort":
            return msg("casts a spell, with no defence meanwhile")
    return msg("does nothing, or what the GM rules on")


def spell_line(spell: Spell) -> Msg:
    words: list[Arg] = []
    if spell.damage.columns:
        words.append(msg("deals {damage}", damage=str(spell.damage)))
    if spell.heal.columns:
        words.append(msg("heals {damage}", damage=str(spell.heal)))
    if spell.effect:
        words.append(
            joined((spell.effect, *[f"{spell.mod:+}".replace("-", "−")] * bool(spell.mod)), " ")
        )
    if spell.resistance != "none":
        words.append(msg("can be resisted"))
    words += [spell.note] if spell.note else []
    return verbatim(joined(words)) if words else msg("the GM says what it does")


def effect_line(settings: Data, effect_id: str) -> Msg | None:
    bonus = Num(settings["surprise_bonus"])
    return {
        "surprised": msg("Whoever attacks this fighter adds {n}.", n=bonus),
        "pulling": msg("Blows are harder to land, and deal only as much as is wanted."),
        boost.RUNNING: msg("An Énergie paid in EP still counts, until the action changes."),
        "poisoned": msg("A poison lowers every test, until a remedy cures it."),
    }.get(effect_id)


def range_line(settings: Data, flag: Msg) -> Msg | None:
    band = next((key for key, name in RANGES.items() if name == flag), None)
    if band is None:
        return None
    bonus = f"{combat.band_setting(settings, 'range', band):+}".replace("-", "−")
    return msg("The range of this fighter's shots: {n} on the test of Tir.", n=bonus)
