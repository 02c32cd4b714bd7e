"""Damage in the book's notation, as people type it: `Croc: [E+1] PV et [B]PS ou [D]PV (ruade)`."""

import re
from itertools import pairwise

from msgspec import Struct

from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.names import clean, plain_signs
from tracker.model.text import msg
from tracker.systems.simulacres.sheet.model import Damage
from tracker.systems.simulacres.table import parse_column

_SIGNED = r"\ ?[-+−–‑]\ ?[0-9]{1,2}(?![0-9])"
_UNIT = r"(?i:p\.?v|p\.?s|[eé]\.?p)(?:\b|(?=et|ou))\.?"
_TERM = re.compile(
    rf"""
    (?:(?P<unit_before>\b{_UNIT})\ ?:?\ ?(?=\[))?
    (?: \[\ ?(?P<bracketed>[^\[\]]{{0,12}}?)\ ?\]
        (?P<after>(?!\ ){_SIGNED}(?=\ ?{_UNIT})|{_SIGNED}(?=\ ?(?i:pv)|$))?
      | \((?P<rounded>[A-K](?:{_SIGNED})?)\) (?=\ ?{_UNIT})
      | (?<![\w'’])(?P<bare>[A-Ka-k](?:{_SIGNED})?) (?=\ ?{_UNIT})
      | (?<![\w.,])(?P<fixed>[0-9]{{1,3}}) (?=\ ?{_UNIT})
    )
    (?(unit_before)|(?:\ ?(?:(?:en|de)\ )?(?P<unit>{_UNIT}))?)
    """,
    re.VERBOSE,
)
_ASIDE = re.compile(rf"\((?![A-K](?:{_SIGNED})?\)\ ?{_UNIT})[^()]*\)")
_OR = re.compile(r"\b(?:ou|or)\b", re.IGNORECASE)
_AND = re.compile(r"(?:^(?:(?:et|and)\b|[&+,;/ .-])+)|(?:(?:\b(?:et|and)|[&+,;/ :.=-])+$)", re.I)
_LABEL = re.compile(r"[^\W\d] ?: ?$")
_ONLY_ADDED = re.compile(r" ?(?:et|and|[&+]) ?", re.IGNORECASE)


class Written(Struct, frozen=True):
    """One attack of the text."""

    label: str
    damage: Damage
    note: str = ""
    """The words that are neither its name nor its columns."""


def parse_damage(text: str) -> list[Written]:
    """Each alternative attack. Words with no column give one that deals nothing.

    Raises BadInput.
    """
    text = clean(text)
    if len(text) > limits.TEXT_LENGTH:
        raise BadInput(msg("too long: the limit is {most} characters", most=limits.TEXT_LENGTH))
    if lone := parse_column(text):
        return [Written("", Damage(lone))]
    # What stands in round brackets is a remark, even if it names columns.
    masked = _ASIDE.sub(lambda aside: "_" * len(aside[0]), text)
    if not _TERM.search(masked):
        masked = text
    groups = _grouped(text, masked)
    if not groups:
        _words(text)
        return [Written("", Damage(), text)]
    cuts = [_cut(masked, one[-1].end(), other[0].start()) for one, other in pairwise(groups)]
    starts, ends = [0, *(cut[1] for cut in cuts)], [*(cut[0] for cut in cuts), len(text)]
    return [_written(text, *each) for each in zip(groups, starts, ends, strict=True)]


def single_damage(text: str) -> Damage:
    """The columns of a spell, a trap or a poison, which has no alternative and no remark."""
    first, *others = parse_damage(text)
    if others or first.label or first.note or not first.damage.columns:
        wanted = msg('"{text}" is not damage such as [C]PV, [F]PV et [A]PS or 2 PS', text=text[:40])
        raise BadInput(wanted)
    return first.damage


def _grouped(text: str, masked: str) -> list[list[re.Match[str]]]:
    """The terms of each attack. `ou` starts another, as do a label and a unit that comes again."""
    groups: list[list[re.Match[str]]] = []
    for term in _TERM.finditer(masked):
        last = groups[-1] if groups else []
        between = masked[last[-1].end() : term.start()] if last else ""
        again = _unit(term, last) in _columns(last)
        if again and _ONLY_ADDED.fullmatch(between):
            raise BadInput(
                msg('"{text}" reads two columns for the same points in one blow', text=text[:40])
            )
        if last and not again and not _OR.search(between) and not _LABEL.search(between):
            last.append(term)
        else:
            groups.append([term])
    return groups


def _unit(term: re.Match[str], earlier: list[re.Match[str]]) -> str:
    """With no unit, the first column is for PV and the second for PS."""
    if unit := term["unit"] or term["unit_before"]:
        return unit.lower().replace(".", "").replace("é", "e")
    return "ps" if len(earlier) == 1 and _unit(earlier[0], []) == "pv" else "pv"


def _columns(terms: list[re.Match[str]]) -> dict[str, str]:
    return {_unit(term, terms[:index]): _column(term) for index, term in enumerate(terms)}


def _column(term: re.Match[str]) -> str:
    if term["fixed"]:
        return str(int(term["fixed"]))
    word = term["bracketed"] or term["rounded"] or term["bare"] or ""
    if not (column := parse_column(word + plain_signs(term["after"] or ""))):
        cause = msg('"{word}" is not a column from A to K, such as F or A-3', word=term[0][:40])
        raise BadInput(cause)
    return column


def _cut(masked: str, start: int, end: int) -> tuple[int, int]:
    """Where the words between two attacks stop being the first's and become the second's."""
    between = masked[start:end]
    if found := _OR.search(between) or re.search(r"[,;/&]|\bet\b", between):
        return start + found.start(), start + found.end()
    remarks = start + len(between) - len(between.lstrip(" _"))
    return remarks, remarks


def _written(text: str, terms: list[re.Match[str]], start: int, end: int) -> Written:
    label = _words(text[start : terms[0].start()])
    stops = [*(term.start() for term in terms[1:]), end]
    remarks = [_words(text[term.end() : stop]) for term, stop in zip(terms, stops, strict=True)]
    note = ", ".join(filter(None, remarks))
    if len(label) > limits.NAME_LENGTH:
        label, note = "", f"{label} {note}".strip()
    if not label and re.fullmatch(r"\([^\W\d][^()\[\]]{2,30}\)", note):
        label, note = note[1:-1], ""
    return Written(label, Damage(**_columns(terms)), note)


def _words(text: str) -> str:
    outside = _ASIDE.sub("", text)
    if "[" in outside or "]" in outside:
        raise BadInput(msg('"{text}": a column is written as in [F]PV', text=text.strip()[:40]))
    return _AND.sub("", text)
