"""Brawl: the smallest game that uses every kind of question."""

from tracker.engine.display import Card, Cell, Track
from tracker.engine.game import Game
from tracker.model.questions import Choice
from tracker.model.text import Num, Sum, Term, msg
from tracker.reading.fields import Field

FIELDS = (
    Field("skill", "int", msg("Skill"), 0),
    Field("life", "int", msg("Life"), 6, low=1),
    Field("luck", "int", msg("Luck"), 0),
)
NAMES = {"punch": msg("Punch"), "guard": msg("Guard")}


def offer_luck(fight):
    offers = [
        Choice("luck", msg("Luck: +2"), fighter=each.id)
        for each in fight.state.fighting
        if each.tracks["luck"] and not fight.state.scratch.get(each.id)
    ]
    if taken := fight.ask.offer("luck", msg("Anyone feeling lucky?"), offers):
        fight.spend(fight.fighter(taken.fighter), {"luck": 1})
        fight.jot(taken.fighter, 2)
        fight.then("offer-luck")


def punch(fight, fighter_id):
    fighter = fight.fighter(fighter_id)
    target = fight.state.target_of(fighter)
    if not fighter.fighting or not target:
        return
    (die,) = fight.ask.dice(fighter, "punch", msg("Punch"), 1, 6)
    guarded = fight.state.options.get(target.id) == "guard"
    terms = (
        Term(die),
        Term(fighter.sheet["skill"], msg("skill")),
        Term(fight.state.scratch.get(fighter_id, 0), msg("luck")),
        Term(fighter.modifier, msg("GM")),
        Term(-fight.game.settings["guard"] if guarded else 0, msg("guard")),
    )
    blow = Sum(terms, fighter_id)
    damage = max(0, blow.total)
    fight.hit(fighter, target)
    text = msg("{who} hits {foe} for {n}.", who=fighter, foe=target, n=Num(damage))
    fight.say(text, "hit", msg("{blow}", blow=blow))
    if fight.change(target, "life", -damage, "damage", by=fighter_id) == 0:
        fight.become(target, "down")


class Brawl(Game):
    id = "brawl"
    title = "Brawl"
    tracks = {"life": Track(msg("Life"), vital=True), "luck": Track(msg("Luck"))}
    setting_fields = (Field("guard", "int", msg("What a guard stops"), 3),)
    steps = {"offer-luck": offer_luck, "punch": punch}

    def fields(self):
        return FIELDS

    def read_fighter(self, section):
        sheet = section.read(FIELDS)
        return sheet, {"life": sheet["life"], "luck": sheet["luck"]}

    def options(self, state, fighter):
        tired = msg("not twice running") if state.last_options.get(fighter.id) == "guard" else None
        return [
            Choice("punch", NAMES["punch"], 1),
            Choice("guard", NAMES["guard"], 2, refusal=tired),
        ]

    def option_name(self, option_id):
        return NAMES[option_id]

    def begin(self, fight):
        fight.then("offer-luck")
        for fighter_id, option in fight.state.options.items():
            if option == "punch":
                fight.then("punch", fighter_id)

    def cards(self, state):
        return {
            each.id: Card(
                vitals=(Cell(msg("Life"), "bar", each.tracks["life"], each.full["life"], "life"),),
                initiative=(Cell(msg("Luck"), "pips", each.tracks["luck"], each.full["luck"]),),
            )
            for each in state.fighters.values()
        }
