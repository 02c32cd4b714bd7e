"""What the screen and the phones say about a passe d'armes: its options, its causes, its dice."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracker.engine.explainer import Explainer, Outlook, Reading, Sign, Tie
from tracker.model.facts import Rolled
from tracker.model.fighter import Effect, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, Num, joined, msg
from tracker.systems.simulacres.display import meanings
from tracker.systems.simulacres.display.prospects import threshold_with
from tracker.systems.simulacres.names import LIMBS, RANGES
from tracker.systems.simulacres.rules import combat, damage
from tracker.systems.simulacres.rules.profile import in_hand, profile
from tracker.systems.simulacres.rules.rolls import margin
from tracker.systems.simulacres.sheet.model import sheet_of


class SimulacresExplainer(Explainer[Any]):
    def sign(self) -> Sign:
        return "≤" if self.game.settings["succeed_on_equal"] else "<"

    def option(self, state: State, fighter: Fighter, choice: Choice) -> Outlook:
        settings = self.game.settings
        columns = "/".join(damage.columns(settings, profile(fighter), choice.id).columns.values())
        return Outlook(
            meanings.option_line(settings, choice.id, columns or "0"),
            threshold_with(self.game, state, fighter, choice.id),
            _remedy(choice),
        )

    def offer(self, state: State, fighter: Fighter, choice: Choice) -> Outlook:
        asked = state.pause.question.id if state.pause else ""
        if asked == "spell":
            spell = self.game.book.spells[choice.id]
            return Outlook(meanings.spell_line(spell), remedy=_remedy(choice))
        return Outlook(meanings.OFFERS.get(choice.id.removesuffix("-in-all")))

    def cause(self, state: State) -> Msg | None:
        step = state.pause.agenda[0] if state.pause else None
        named = (state.fighters.get(e) for e in (step.args if step else ()) if isinstance(e, str))
        who, other, *_ = (*(each for each in named if each and not each.hidden), None, None)
        if step is None or who is None:
            return None
        match step.id:
            case "test":
                return _combat_cause(state, who)
            case "strike" if other:
                return msg("{who} has hit {foe}.", who=who, foe=other)
            case "shock":
                return msg("{who} has lost the use of a limb, and may faint.", who=who)
            case "cast" | "cast-now" | "work":
                return msg("{who} casts a spell.", who=who)
            case "resist" if other:
                return msg("{who} casts a spell on {foe}.", who=who, foe=other)
            case "poison":
                return msg("A poison acts on {who}.", who=who)
            case "aid" | "diagnose" | "therapy" if other:
                return msg("{who} tends {patient}.", who=who, patient=other)
            case "bleed" | "clock" | "wait" | "recover" | "mend":
                return msg("Time passes on the wounds of {who}.", who=who)
            case "trial":
                return msg("The GM calls for a test.")
        return None

    def effect(self, effect: Effect) -> Msg | None:
        return meanings.effect_line(self.game.settings, effect.id)

    def flag(self, flag: Msg) -> Msg | None:
        return meanings.FLAGS.get(flag.text) or meanings.range_line(self.game.settings, flag)

    def badly_hurt(self, fighter: Fighter) -> bool:
        """Zones add up to a health that hides a lost limb, and health leaves out the PS."""
        tracks = fighter.tracks
        spent = (tracks.get(zone, 1) <= 0 for zone in LIMBS)
        return any(spent) or 3 * tracks["ps"] < fighter.full["ps"]

    def ties(self, state: State) -> Iterator[Tie]:
        for fighter in state.fighting:
            if not (target := state.target_of(fighter)):
                continue
            sheet, option = sheet_of(fighter), state.options.get(fighter.id, "attendre")
            if option == "tir" or (option == "attendre" and in_hand(fighter, sheet).ranged):
                note = RANGES[sheet.range] if sheet.range != "medium" else None
                yield Tie(fighter.id, target.id, "shot", note)
            else:
                yield Tie(fighter.id, target.id)

    def readings(self, state: State, roll: Rolled, rolls: Sequence[Rolled]) -> list[Reading]:
        """The one combat test counts against the target, and against all who attack its roller."""
        fighter, words = state.fighters[roll.fighter], roll.prompt.args
        target, settings = state.target_of(fighter), self.game.settings
        foes, needed = [target.id if target else ""], words.get("value") or words.get("most")
        if not isinstance(needed, Num):
            return [Reading(foes[0])]
        if roll.question == "combat" and combat.opposes(settings, state.options[fighter.id]):
            foes += [each.id for each in _assailants(state, fighter) if each is not target]
        passed = margin(settings, roll.faces, needed.value) is not None
        label = test if isinstance(test := words.get("test"), Msg) else None
        return [Reading(foe, needed.value, passed, label=label) for foe in foes]


def _remedy(choice: Choice) -> Msg | None:
    return meanings.REMEDIES.get(choice.refusal.text) if choice.refusal else None


def _assailants(state: State, fighter: Fighter) -> list[Fighter]:
    on_them = (each for each in state.fighting if each.target == fighter.id)
    return [each for each in on_them if state.options.get(each.id) in combat.ATTACKS]


def _combat_cause(state: State, fighter: Fighter) -> Msg:
    target = state.target_of(fighter)
    if target and state.options.get(fighter.id) in (*combat.ATTACKS, "tir"):
        return msg("{who} attacks {foe}.", who=fighter, foe=target)
    if on_them := [each for each in state.fighting if each.target == fighter.id]:
        return msg("{who} defends against {foes}.", who=fighter, foes=joined(on_them))
    return msg("{who} is on guard.", who=fighter)
