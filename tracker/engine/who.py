"""WHO: the words that stand for one fighter or several.

A word is read once, into selectors, which are what a save keeps: `{"fighter": "f3"}`,
`{"side": "Guards"}`, `{"name": "Guard"}` for the name that numbered fighters share, or
`{"role": "them"}`. A selector becomes fighters each time that its command is given.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import find_id, fold_id, fold_name, quote, unknown
from tracker.model.state import State
from tracker.model.text import msg

Selector = dict[str, str]
Roles = Mapping[str, Sequence[str]]
"""The ids of the fighters that each role, such as `them`, stands for."""
Among = tuple[Callable[[Fighter], bool], ...]
"""Which members of a side or a shared name count: those of the first test that keeps any."""

ALL_MEMBERS: Among = (lambda each: True,)
PRESENT: Among = (lambda each: not each.hidden and each.status != "gone",)
FIGHTING: Among = (lambda each: each.fighting, *PRESENT)
FIGHTING_OR_HIDDEN: Among = (lambda each: each.fighting, lambda each: each.status == "active")

_FRENCH_ROLES = {"them": "eux", "who": "qui", "whom": "cible"}
ROLE_WORDS = {word: role for role, french in _FRENCH_ROLES.items() for word in (role, french)}
_NUMBERED = re.compile(r"(.+) #?[0-9]+")


def shared_name(name: str) -> str:
    """`Guard` for `Guard 3`. A name with no number is its own."""
    found = _NUMBERED.fullmatch(name)
    return found[1] if found else name


def shown_aliases(roster: Mapping[str, Fighter]) -> dict[str, str]:
    """By id, what players call each fighter who has an alias. One that is shared is numbered."""
    bearers = Counter(each.known_as[0] for each in roster.values() if each.known_as)
    shown = {}
    for fighter in (each for each in roster.values() if each.alias):
        alias, number = fighter.known_as or ("", 0)
        is_shared = alias == fold_id(fighter.alias) and (bearers[alias] > 1 or number > 1)
        shown[fighter.id] = f"{fighter.alias} {number}" if is_shared else fighter.alias
    return shown


def find_fighter(state: State, name: str) -> Fighter:
    if fighter := named(state, name) or _by_alias(state, name):
        return fighter
    if read_one(state, name):
        raise BadInput(msg('"{word}" names a group, and one fighter is needed here', word=name))
    names = [fighter.name for fighter in state.fighters.values()]
    raise needs_quotes(name, names) or unknown(msg("unknown fighter"), name, names)


def named(state: State, name: str) -> Fighter | None:
    """The fighter with this whole name. The second pass lets guard-2 stand for "Guard 2"."""
    for fold in (fold_name, fold_id):
        wanted = fold(name)
        for fighter in state.fighters.values():
            if fold(fighter.name) == wanted:
                return fighter
    return None


def needs_quotes(start: str, names: Iterable[str]) -> BadInput | None:
    """The error for a word that is only the start of a name with spaces."""
    for name in names:
        if fold_name(name).startswith(fold_name(start) + " "):
            hint = msg("a name with spaces goes in double quotes, as in {name}", name=quote(name))
            return BadInput(hint)
    return None


def read_who(state: State, word: str, roles: Collection[str] = ()) -> list[Selector]:
    """A whole name is tried first, then a side, then a shared name, and commas last."""
    if whole := read_one(state, word, roles):
        return [whole]
    selectors, pieces = [], [each.strip() for each in word.split(",") if each.strip()]
    while pieces:
        # A name may hold a comma itself, as in "Hugo, the elder".
        candidates = ((1, pieces[0]), (2, ", ".join(pieces[:2])), (2, ",".join(pieces[:2])))
        for length, piece in candidates:
            if found := read_one(state, piece, roles):
                selectors.append(found)
                del pieces[:length]
                break
        else:
            raise _unknown(state, pieces[0])
    if not selectors:
        raise _unknown(state, word)
    return selectors


def read_one(state: State, word: str, roles: Collection[str] = ()) -> Selector | None:
    """The selector for a word taken whole, commas included, or None if it names nobody."""
    if (role := ROLE_WORDS.get(fold_id(word))) and role in roles:
        return {"role": role}
    everyone = state.fighters.values()
    for fold in (fold_name, fold_id):
        wanted = fold(word)
        if fighter := next((e for e in everyone if fold(e.name) == wanted), None):
            return {"fighter": fighter.id}
        if side := next((e.side for e in everyone if fold(e.side) == wanted), None):
            return {"side": side}
    if name := find_id(word, (shared_name(each.name) for each in everyone)):
        return {"name": name}
    fighter = _by_alias(state, word)
    return {"fighter": fighter.id} if fighter else None


def select(
    state: State, selectors: Iterable[Selector], among: Among, roles: Roles
) -> list[Fighter]:
    """Each fighter once, in the order named. One who is named in full is always taken."""
    chosen = {
        fighter.id: fighter
        for selector in selectors
        for fighter in _selected(state, selector, among, roles)
    }
    return list(chosen.values())


def spell_who(state: State, selectors: Iterable[Selector], *, french: bool = False) -> str:
    """The word that `read_who` would read as these."""

    def spell(kind: str, word: str) -> str:
        if kind == "fighter" and word in state.fighters:
            return state.fighters[word].name
        return _FRENCH_ROLES.get(word, word) if french and kind == "role" else word

    return ",".join(spell(*pair) for selector in selectors for pair in selector.items())


def _selected(state: State, selector: Selector, among: Among, roles: Roles) -> list[Fighter]:
    ((kind, word),) = selector.items()
    everyone = state.fighters.values()
    if kind in ("fighter", "role"):
        ids = [word] if kind == "fighter" else roles.get(word, ())
        if not ids or any(each not in state.fighters for each in ids):
            raise BadInput(msg("it names a fighter who is not there"))
        return [state.fighters[each] for each in ids]
    wanted = fold_name(word)
    if kind == "side":
        members = [each for each in everyone if fold_name(each.side) == wanted]
    else:
        members = [each for each in everyone if fold_name(shared_name(each.name)) == wanted]
    for counts in among:
        if kept := list(filter(counts, members)):
            return kept
    raise BadInput(msg('"{word}" stands for nobody who is in the fight', word=word))


def _by_alias(state: State, word: str) -> Fighter | None:
    shown = shown_aliases(state.fighters)
    found = [key for key, alias in shown.items() if fold_id(alias) == fold_id(word)]
    return state.fighters[found[0]] if len(found) == 1 else None


def _unknown(state: State, word: str) -> BadInput:
    everyone = state.fighters.values()
    names = [each.name for each in everyone]
    known = dict.fromkeys((*names, *(each.side for each in everyone), *map(shared_name, names)))
    if ROLE_WORDS.get(fold_id(word)) == "them":
        return BadInput(msg('"{word}" only has a meaning after then or else', word=word))
    return needs_quotes(word, known) or unknown(msg("unknown fighter"), word, known)
