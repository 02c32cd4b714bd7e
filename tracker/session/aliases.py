"""What players call the fighters whose true names are a secret."""

import re
from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from tracker.engine.who import shared_name, shown_aliases
from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.text import Arg, Joined, Msg, Sum, Who

_PARTICLES = {"les", "des", "une", "the", "von", "van"}


class Aliases:
    """False when nobody has one."""

    def __init__(self, *rosters: Mapping[str, Fighter]) -> None:
        """An alias of an earlier roster wins over one of a later roster."""
        self._everyone = [fighter for roster in rosters for fighter in roster.values()]
        self._shown: dict[str, str] = {}
        for roster in reversed(rosters):
            self._shown |= shown_aliases(roster)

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
            start, end = origins[found.start()], origins[found.end() - 1] + 1
            if found[0] in self._first_words and text[start].islower():
                continue
            if alias := self._replacements[found[0]]:
                text = text[:start] + alias + text[end:]
        return text

    @cached_property
    def _replacements(self) -> dict[str, str]:
        return self._parts_of_names | self._whole_names

    @cached_property
    def _parts_of_names(self) -> dict[str, str]:
        """By folded word: the Zoltan of Count Zoltan, unless players know that word already."""
        names = (*self._open_names, *self._shown.values())
        known = {word for name in names for word in _words(name)}
        # A Captain of the Watch must not take the name of the side, The Watch, out of sight.
        sides = map(_words, {each.side for each in self._everyone})
        public = set(map(fold_id, known | {words[0] for words in sides if len(words) == 1}))
        return {
            fold_id(word): fighter.alias or self._shown[fighter.id]
            for fighter, name in self._secret_names
            for word in _words(name)
            if fold_id(word) not in public
        }

    @cached_property
    def _first_words(self) -> set[str]:
        """Any name starts with a capital, so its first word may be a common noun, such as Count.
        That word is replaced only where it is written with a capital."""
        names = [name for _, name in self._secret_names]
        first = {fold_id(re.split(r"\W", name)[0]) for name in names}
        return first - self._whole_names.keys()

    @cached_property
    def _open_names(self) -> list[str]:
        return [e.name for e in self._everyone if e.id not in self._shown and not e.hidden]

    @cached_property
    def _secret_names(self) -> list[tuple[Fighter, str]]:
        masked = (each for each in self._everyone if each.id in self._shown)
        return [(each, name) for each in masked for name in (each.name, *each.former_names)]

    @cached_property
    def _whole_names(self) -> dict[str, str]:
        """By folded name. One that players may know has none, and so protects the names in it."""
        found: dict[str, str] = {}
        for fighter, name in self._secret_names:
            alias = self._shown[fighter.id]
            found.setdefault(fold_id(shared_name(name)), fighter.alias or alias)
            found[fold_id(name)] = alias
        known = (*self._open_names, *map(shared_name, self._open_names), *self._shown.values())
        true_names = {fold_id(each.name) for each, _ in self._secret_names}
        return found | {fold_id(name): "" for name in known if fold_id(name) not in true_names}

    @cached_property
    def _any_name(self) -> re.Pattern[str]:
        longest_first = sorted(self._replacements, key=len, reverse=True)
        return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


def _words(name: str) -> list[str]:
    """The words of a name that could identify somebody: those with a capital, less particles."""
    words = re.findall(r"\w{3,}", name)
    return [each for each in words if each[0].isupper() and fold_id(each) not in _PARTICLES]
