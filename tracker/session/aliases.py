"""What players call the fighters whose true names are a secret."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from tracker.engine.who import shared_name
from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.text import Arg, Joined, Msg, Sum, Who


class Aliases:
    """False when nobody has one."""

    def __init__(self, *rosters: Mapping[str, Fighter]) -> None:
        """An alias of an earlier roster wins over one of a later roster."""
        self._everyone = [fighter for roster in rosters for fighter in roster.values()]
        self._shown: dict[str, str] = {}
        for roster in reversed(rosters):
            self._shown |= _told_apart(each for each in roster.values() if each.alias)

    def __bool__(self) -> bool:
        return bool(self._shown)

    def name(self, fighter: Fighter) -> str:
        return self._shown.get(fighter.id, fighter.name)

    def mask(self, arg: Arg) -> Arg:
        """The same words with no true name in them, not even in a note or a title."""
        match arg:
            case Who() if arg.id in self._shown:
                return Who(arg.id, self._shown[arg.id])
            case str():
                return self._scrubbed(arg)
            case Msg():
                return self._masked_message(arg)
            case Joined():
                return replace(arg, items=tuple(map(self.mask, arg.items)))
            case Sum():
                labels = (each.label and self._masked_message(each.label) for each in arg.terms)
                terms = (
                    replace(e, label=label) for e, label in zip(arg.terms, labels, strict=True)
                )
                return replace(arg, terms=tuple(terms))
            case _:
                return arg

    def _masked_message(self, message: Msg) -> Msg:
        return replace(message, args={key: self.mask(arg) for key, arg in message.args.items()})

    def _scrubbed(self, text: str) -> str:
        # Folding letter by letter keeps each match at its place in the text as it was typed.
        folded = "".join(fold_id(letter) or "-" for letter in text)
        origins = [n for n, letter in enumerate(text) for _ in fold_id(letter) or "-"]
        for found in reversed(list(self._any_name.finditer(folded))):
            if alias := self._replacements[found[0]]:
                text = text[: origins[found.start()]] + alias + text[origins[found.end() - 1] + 1 :]
        return text

    @cached_property
    def _replacements(self) -> dict[str, str]:
        """By folded name. One that players may know has none, and so protects the names in it."""
        masked = [each for each in self._everyone if each.id in self._shown]
        in_the_open = [e.name for e in self._everyone if e.id not in self._shown and not e.hidden]
        found: dict[str, str] = {}
        for fighter in masked:
            alias = self._shown[fighter.id]
            for name in (fighter.name, *fighter.former_names):
                found.setdefault(fold_id(shared_name(name)), fighter.alias or alias)
                found[fold_id(name)] = alias
        known = (*in_the_open, *map(shared_name, in_the_open), *self._shown.values())
        true_names = {fold_id(each.name) for each in masked}
        return found | {fold_id(name): "" for name in known if fold_id(name) not in true_names}

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        longest_first = sorted(self._replacements, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


def _told_apart(fighters: Iterable[Fighter]) -> dict[str, str]:
    """By id. Those in sight who share an alias are numbered, and the hidden come after them."""
    ranked = sorted(fighters, key=lambda each: each.hidden)
    sharing = Counter(fold_id(each.alias) for each in ranked if not each.hidden)
    shown, counts = {}, Counter[str]()
    for fighter in ranked:
        counts[key := fold_id(fighter.alias)] += 1
        shown[fighter.id] = f"{fighter.alias} {counts[key]}" if sharing[key] > 1 else fighter.alias
    return shown
