"""`.xlsx` and `.ods` files, through python-calamine.

Calamine lays each sheet out whole in memory, so a small file with one cell far away could take
all of it. The archive is therefore unpacked within a limit, and measured, before calamine sees it.
"""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook

from tracker.importing.grid import Worksheet, check_size
from tracker.model import limits
from tracker.model.errors import BadInput, Place
from tracker.model.names import clean
from tracker.model.text import msg

_REFERENCE = re.compile(r"\$?([A-Z]{1,7})\$?([0-9]{1,9})", re.IGNORECASE)
_ERROR = re.compile(rb'(<c [^<>]{0,200})t="e"')
_NO_RESULT = re.compile(rb'(<c r="\w+"(?: s="\d+")?)><f>[^<]*</f>(?:<v ?/>|<v></v>)?(?=</c>)')
_UNREADABLE = (
    CalamineError,
    EOFError,
    NotImplementedError,
    RuntimeError,
    ValueError,
    expat.ExpatError,
    zipfile.BadZipFile,
    zlib.error,
)


def sheets(data: bytes, source: str) -> list[Worksheet]:
    try:
        book = CalamineWorkbook.from_filelike(_measured(data, source))
        names = book.sheet_names
        return [
            Worksheet(
                f"{source} [{clean(name)}]" if len(names) > 1 else source,
                book.get_sheet_by_name(name).to_python(skip_empty_area=False),
            )
            for name in names
        ]
    except _UNREADABLE:
        cause = msg("this is not a workbook that can be read; save it as .xlsx, .ods or CSV")
        raise BadInput(cause, Place(source)) from None


def _measured(data: bytes, source: str) -> io.BytesIO:
    """A copy with no compression and no pictures, which holds just what has been measured."""
    copy, extent = io.BytesIO(), _Extent(source)
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        parts = {each.filename: each for each in packed.infolist()}
        wanted = [e for name, e in parts.items() if name.endswith((".xml", ".rels", "mimetype"))]
        if sum(each.file_size for each in wanted) > limits.IMPORT_BYTES:
            raise _too_big(source)
        for part in wanted:
            with packed.open(part) as stream:
                content = stream.read(part.file_size)
            if part.filename.endswith(".xml") and content.strip():
                extent.measure(content)
            plain.writestr(part.filename, _with_errors_as_text(content))
    copy.seek(0)
    return copy


def _with_errors_as_text(xml: bytes) -> bytes:
    """Calamine reads a formula that failed, or that has no saved result, as an empty cell."""
    return _NO_RESULT.sub(rb'\1 t="str"><v>#?</v>', _ERROR.sub(rb'\1t="str"', xml))


def _too_big(source: str) -> BadInput:
    cause = msg(
        "unpacked, this file is too big: the limit is {most} bytes", most=limits.IMPORT_BYTES
    )
    return BadInput(cause, Place(source))


class _Extent:
    """Follows the rows and cells of either format, and refuses a sheet that reaches too far."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._row = self._column = self._rows_repeated = self._width = self._height = 0
        self._other_sheets = self._filled = self._text = self._longest_text = self._elements = 0

    def measure(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._grow_text(len(text))
        parser.StartDoctypeDeclHandler = self._refuse
        parser.Parse(xml, True)

    def _start(self, element: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > 4 * limits.SHEET_CELLS:
            raise _too_big(self._source)
        values = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        match element.rpartition(":")[2]:
            case "sheetData" | "table":
                self._other_sheets += self._width * self._height
                self._row = self._width = self._height = 0
            case "row":
                self._row, self._column = int(values.get("r", self._row + 1)), 0
                self._rows_repeated = 1
            case "table-row":
                self._rows_repeated = abs(int(values.get("number-rows-repeated", 1)))
                self._row, self._column = self._row + self._rows_repeated, 0
            case "c":
                self._go_to(values.get("r", ""))
            case "v" | "is" | "f":
                self._fill(1)
            case "table-cell" | "covered-table-cell":
                repeated = abs(int(values.get("number-columns-repeated", 1)))
                self._column, self._text = self._column + repeated, 0
                if any("value" in key or key == "formula" for key in values):
                    self._fill(repeated * self._rows_repeated)
                    self._grow_text(sum(map(len, values.values())))
            case "si":
                self._text = 0
            case "s":  # a run of spaces
                self._grow_text(abs(int(values.get("c", 1))))

    def _go_to(self, reference: str) -> None:
        self._column, self._text = self._column + 1, 0
        if found := _REFERENCE.fullmatch(reference):
            self._row, self._column = int(found[2]), 0
            for letter in found[1].upper():
                self._column = 26 * self._column + ord(letter) - ord("A") + 1
        elif reference:
            self._refuse()

    def _fill(self, cells: int) -> None:
        self._filled += cells
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        check_size(self._height, self._width, self._source)
        check_size(1, self._other_sheets + self._height * self._width, self._source)
        self._grow_text(0)

    def _grow_text(self, length: int) -> None:
        """One text can stand in many cells, and calamine copies it into each."""
        self._text += length
        self._longest_text = max(self._longest_text, self._text)
        if self._longest_text * max(1, self._filled) > 20 * limits.IMPORT_BYTES:
            raise _too_big(self._source)

    def _refuse(self, *details: object) -> None:
        raise ValueError("no spreadsheet writes this")
