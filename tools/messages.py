"""Keep the gettext catalogues in step with the source.

    python -m tools.messages [PACKAGE_FOLDER...]

Each package and each game has `locale/fr.po`. This adds new messages to it, compiles `fr.mo`,
and lists what is still to translate. A message that has left the source leaves the catalogue too:
a save keeps the translations that it uses.
"""

import ast
import io
import re
import sys
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
TRACKER = ROOT / "tracker"
MessageId = str | tuple[str, str]
TOML_KEYS = ("title", "chapter", "text", "label", "reminder")
"""The keys whose values are translated, in the TOML files of a game's folder and its `rules`."""


def packages() -> list[Path]:
    folders = (*TRACKER.glob("*/__init__.py"), *TRACKER.glob("systems/*/__init__.py"))
    return sorted(file.parent for file in folders if file.parent.name != "systems")


def messages_in(package: Path) -> list[MessageId]:
    found: list[MessageId] = []
    for file in sorted(package.rglob("*.py")):
        found += _in_python(file)
    for file in sorted((*package.glob("*.toml"), *package.glob("rules/*.toml"))):
        found += _in_toml(tomllib.loads(file.read_text(encoding="utf-8")))
    return list(dict.fromkeys(found))


def updated(package: Path) -> Catalog:
    old, new = stored(package), _parse(_HEADER.encode())
    for message_id in messages_in(package):
        known = old.get(message_id)
        blank = "" if isinstance(message_id, str) else ("", "")
        french = known.string if known and any(known.string or "") else None
        new.add(message_id, french or _translated().get(_first(message_id), blank)).flags.clear()
    return new


@cache
def _translated() -> dict[str, Any]:
    """What any catalogue already translates, so that one message gets one translation."""
    everything = (message for package in packages() for message in stored(package))
    return {_first(each.id): each.string for each in everything if any(each.string or "")}


def stored(package: Path) -> Catalog:
    file = package / "locale" / "fr.po"
    return _parse(file.read_bytes() if file.exists() else b"")


def faults(catalogue: Catalog) -> Iterator[str]:
    for message in (each for each in catalogue if each.id):
        french = [message.string] if isinstance(message.string, str) else message.string or [""]
        english = message.id if isinstance(message.id, str) else message.id[-1]
        if not all(french):
            yield f"not translated: {english}"
        elif _holes(french[-1]) != _holes(english):
            yield f"its holes differ: {english}"
        elif not _agreements("".join(french)) <= _holes(english)[0] | _agreements(english):
            yield f"it agrees with a hole that is not there: {english}"


def main(folders: list[str]) -> int:
    faulty = False
    for package in [Path(each).resolve() for each in folders] or packages():
        catalogue = updated(package)
        if not len(catalogue):
            continue
        (package / "locale").mkdir(exist_ok=True)
        with (package / "locale" / "fr.po").open("wb") as file:
            file.write(_HEADER.encode())
            write_po(file, catalogue, width=0, omit_header=True, no_location=True)
        with (package / "locale" / "fr.mo").open("wb") as file:
            write_mo(file, stored(package))
        for fault in faults(catalogue):
            faulty = True
            print(f"{package.name}: {fault}")
    return int(faulty)


# Fixed dates keep the compiled catalogue the same from one run to the next.
_HEADER = r"""msgid ""
msgstr ""
"POT-Creation-Date: 2026-12-25 00:00+0000\n"
"PO-Revision-Date: 2026-12-25 00:00+0000\n"
"Language: fr\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

"""


def _parse(po: bytes) -> Catalog:
    return read_po(io.BytesIO(po), locale="fr")


def _in_python(file: Path) -> Iterator[MessageId]:
    nodes = (n for n in ast.walk(ast.parse(file.read_bytes())) if hasattr(n, "lineno"))
    for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset)):
        if isinstance(node, ast.Call):
            yield from _in_call(node)
        if "cli" in file.relative_to(TRACKER).parts:
            yield from _click_help(node)


def _in_call(call: ast.Call) -> Iterator[MessageId]:
    name = getattr(call.func, "id", "")
    texts = [arg.value for arg in call.args[:2] if isinstance(arg, ast.Constant)]
    if name in ("msg", "_") and texts and isinstance(texts[0], str):
        yield texts[0]
    elif name == "plural" and len(texts) == 2:
        yield str(texts[0]), str(texts[1])


def _click_help(node: ast.AST) -> Iterator[str]:
    """Help is declared before the language is known, and translated when it is printed."""
    match node:
        case ast.keyword(arg="help", value=ast.Constant(value=str(text))):
            yield text
        case ast.FunctionDef(decorator_list=decorators):
            if any(ast.unparse(each).startswith("click.command(") for each in decorators):
                yield from filter(None, [ast.get_docstring(node)])


def _in_toml(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _in_toml(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from [item] if key in TOML_KEYS and isinstance(item, str) else _in_toml(item)


def _first(message_id: MessageId | list[str] | tuple[str, ...]) -> str:
    return message_id if isinstance(message_id, str) else message_id[0]


def _holes(text: str) -> tuple[set[str], int]:
    return set(re.findall(r"\{(\w+)\}", text)), text.count("[[")


def _agreements(text: str) -> set[str]:
    return set(re.findall(r"\{(\w+)\|", text))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
