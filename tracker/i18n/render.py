"""A message as plain text, with the numbers that its reader may not see left out."""

import re
from collections.abc import Callable

from tracker.i18n.catalogue import catalogue, is_plural, language, translate
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.text import Arg, Joined, Msg, Num, Sum, Who, Wording, msg, parts

MaySee = Callable[[str | None], bool]
"""Whether the reader may see a number, given its owner: a fighter's id, or None if unstated."""

# Not str.format: a template can come from a save, and must not reach into attributes.
_HOLE = re.compile(r"\{(\w+)\}")
_OPTIONAL_OR_HOLE = re.compile(r"\[\[(.*?)\]\]|(\bde )?\{(\w+)(\|[^{}]*)?\}")
# A y is a vowel before a consonant: d'Yves, but de Yann. An h depends on the name, and is left out.
_VOWEL = re.compile(r"[aàâæeéèêëiîïoôœuùû]|y[b-df-hj-np-tv-xz]", re.IGNORECASE)


def _(text: str, /, **args: Arg | Fighter) -> str:
    """Translate now, for words that are shown at once and never saved."""
    return render(msg(text, **args))


def render(
    arg: Arg,
    lang: str | None = None,
    may_see: MaySee | None = None,
    wording: Wording | None = None,
) -> str:
    """`wording` holds the translations that a fight has kept, which win over the catalogues."""
    lang = lang or language()
    match arg:
        case Msg():
            return _message(arg, lang, may_see, wording)
        case str():
            return arg
        case Who():
            return arg.name
        case Joined():
            return arg.separator.join(render(item, lang, may_see, wording) for item in arg.items)
        case _ if _veiled(arg, may_see):
            return "?"
        case Sum():
            return _arithmetic(arg, lang, may_see, wording)
        case _:
            return str(arg.value if isinstance(arg, Num) else arg).replace("-", "−")


def explain(error: BadInput, lang: str | None = None) -> str:
    """One line: the place, then the cause."""
    cause = render(error.cause, lang)
    if not (place := error.place):
        return cause
    file = f"{place.file}:{place.line}" if place.line else place.file
    return ": ".join(filter(None, (file, place.key, cause)))


def _message(message: Msg, lang: str, may_see: MaySee | None, wording: Wording | None) -> str:
    args, template = message.args, _template(message, lang, may_see, wording)
    if not args:
        return template

    def fill(found: re.Match[str]) -> str:
        optional, de, name, forms = found.groups()
        if name:
            if name not in args:
                return found[0]
            if forms:
                value = _agreeing(args[name], forms[1:].split("|"))
            else:
                value = render(args[name], lang, may_see, wording)
            elided = de and lang == "fr" and _VOWEL.match(value)
            return ("d'" if elided else de or "") + value
        inside = (part for name in _HOLE.findall(optional) for part in parts(args.get(name, "")))
        if may_see and any(_veiled(part, may_see) for part in inside):
            return ""
        return _OPTIONAL_OR_HOLE.sub(fill, optional)

    return _OPTIONAL_OR_HOLE.sub(fill, template)


def _template(message: Msg, lang: str, may_see: MaySee | None, wording: Wording | None) -> str:
    kept = wording[lang].get(message.text, ()) if wording and lang in wording else ()
    if not message.many:
        return kept[0] if kept else translate(message.text, lang)
    n = message.args.get("n")
    count = n.value if isinstance(n, Num) else n
    # The singular would give a hidden number away.
    if not isinstance(count, int) or (n is not None and _veiled(n, may_see)):
        count = 2
    if len(kept) == 2:
        return kept[is_plural(abs(count), lang)]
    return catalogue(lang).ngettext(message.text, message.many, abs(count))


def _agreeing(arg: Arg, forms: list[str]) -> str:
    """`forms` are the masculine and the feminine, then perhaps the plural of each."""
    genders = [part.gender for part in parts(arg) if isinstance(part, Who)]
    if len(genders) > 1 and len(forms) > 2:
        forms = forms[2:]
    return forms[len(forms) > 1 and set(genders) == {"f"}]


def _veiled(arg: Arg, may_see: MaySee | None) -> bool:
    if may_see is None:
        return False
    if isinstance(arg, Num | Sum):
        return not may_see(arg.owner)
    return isinstance(arg, int) and not may_see(None)


def _arithmetic(total: Sum, lang: str, may_see: MaySee | None, wording: Wording | None) -> str:
    terms = [term for index, term in enumerate(total.terms) if term.value or index == 0]
    if not terms or (may_see and not all(may_see(term.owner) for term in terms)):
        return render(total.total)
    words = []
    for index, term in enumerate(terms):
        sign = "−" if term.value < 0 else "+"
        words.append(f"{sign} {abs(term.value)}" if index else render(term.value))
        if term.label:
            words.append(render(term.label, lang, may_see, wording))
    return " ".join(words if len(terms) == 1 else [*words, "=", render(total.total)])
