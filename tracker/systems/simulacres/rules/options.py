"""What a fighter may declare."""

from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, msg
from tracker.systems.simulacres.names import OPTIONS
from tracker.systems.simulacres.rules import magic
from tracker.systems.simulacres.rules.profile import Profile, profile
from tracker.systems.simulacres.sheet.book import Book


def options(book: Book, fighter: Fighter) -> tuple[Choice, ...]:
    """Only one who knows a spell has the option `sort`."""
    who, choices = profile(fighter), []
    for number, (key, label) in enumerate(OPTIONS.items(), 1):
        if key != "sort":
            choices.append(Choice(key, label, number, refusal=_refusal(who, key), rule=key))
        elif usual := magic.usual_spell(book, fighter):
            why = magic.refusal(book, fighter, book.spells[usual])
            choices.append(Choice(key, label, number, refusal=why, rule=key, aliases=("spell",)))
    return tuple(choices)


def _refusal(who: Profile, option: str) -> Msg | None:
    if option != "attendre" and who.value(option).hopeless:
        return msg("no Talent")
    if option == "tir" and not who.shot.shoots:
        return msg("bare-handed")
    return None
