"""Decode a text file that may be in a legacy code page.

charset-normalizer proposes the code pages. It scores several equally on a table of names, so a proposal in which a name
has an impossible spelling is discarded, and the file is rejected unless one reading remains.
"""

import json
import re
from contextlib import suppress

from cleansheet.errors import UnreadableFileError
from cleansheet.tabular import spelling

# The code pages in which Excel saves "CSV" on Windows and macOS.
_MULTIBYTE_CODE_PAGES = ("cp932", "gb18030", "cp949", "cp950")
_CODE_PAGES = [*(f"cp125{digit}" for digit in "01234567"), "cp874", "mac_roman", *_MULTIBYTE_CODE_PAGES]
# None of these separators is part of a character in any of the code pages.
_CELL_PATTERN = re.compile(rb'[^,;\t\r\n"]+')
_MAX_SAMPLE_CELLS = 500
# The margins by which charset-normalizer must prefer one non-Latin reading to the next.
_MIN_CHAOS_MARGIN, _MIN_COHERENCE_MARGIN = 0.1, 0.15


def decode_unicode(content: bytes, errors: str = "strict") -> str:
    """Decode `content` as UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    return content.decode(json.detect_encoding(content), errors)


def decode_text(content: bytes) -> str:
    """Decode `content` as Unicode or in a legacy code page. Cells in UTF-8 may be mixed with those of one code page.

    Raises
    ------
    UnreadableFileError
        If no code page fits, or if several fit and give different text.
    """
    with suppress(UnicodeDecodeError):
        return decode_unicode(content)
    if not json.detect_encoding(content).startswith("utf-8"):
        raise UnreadableFileError("its UTF-16 text is damaged or truncated")
    content = content.removeprefix(b"\xef\xbb\xbf")
    cells = dict.fromkeys(cell for cell in _CELL_PATTERN.findall(content) if not cell.isascii())
    utf8_cells = set(filter(_is_utf8, cells))
    code_page = _detect_code_page([cell for cell in cells if cell not in utf8_cells][:_MAX_SAMPLE_CELLS])
    try:
        if not utf8_cells or code_page in _MULTIBYTE_CODE_PAGES:
            return content.decode(code_page)
        return _CELL_PATTERN.sub(
            lambda cell: cell[0] if cell[0] in utf8_cells else cell[0].decode(code_page).encode(), content
        ).decode()
    except UnicodeDecodeError as error:
        raise UnreadableFileError("it mixes several text encodings: save it as CSV UTF-8") from error


def _detect_code_page(cells: list[bytes]) -> str:
    from charset_normalizer import from_bytes

    proposals = from_bytes(b"\n".join(cells), cp_isolation=_CODE_PAGES, threshold=10, preemptive_behaviour=False)
    plausible = [proposal for proposal in proposals if spelling.is_plausible(str(proposal))]
    # Nearly all Western European text is also possible Baltic text, which is far rarer.
    plausible = [proposal for proposal in plausible if proposal.encoding != "cp1257"] or plausible
    if not plausible:
        example = cells[0].decode("ascii", "replace")[:40]
        raise UnreadableFileError(
            f"its text encoding is not UTF-8, and no code page fits cells such as '{example}': save it as CSV UTF-8"
        )
    for western in (proposal for proposal in plausible if "cp1252" in proposal.could_be_from_charset):
        plausible = [proposal for proposal in plausible if not _is_less_likely(str(proposal), str(western))]
    best, *others = plausible
    is_latin = "LATIN" in spelling.list_scripts(re.sub(r"[\x00-\x7f]", "", str(best)))
    for other in others:
        is_worse = other.chaos > best.chaos + _MIN_CHAOS_MARGIN
        is_worse |= other.coherence < best.coherence - _MIN_COHERENCE_MARGIN
        differences = _list_differing_words(str(best), str(other))
        if differences and (is_latin or not is_worse):
            raise UnreadableFileError(
                f"its text encoding is not UTF-8 and is ambiguous: '{differences[0][0][:40]}' in {best.encoding} is "
                f"'{differences[0][1][:40]}' in {other.encoding}; save it as CSV UTF-8"
            )
    return best.encoding


def _is_less_likely(text: str, western_text: str) -> bool:
    """Return whether `text` differs from the Windows-1252 reading `western_text` in a typically Western word."""
    return any(spelling.has_western_spelling(word) for word, _ in _list_differing_words(western_text, text))


def _list_differing_words(text: str, other_text: str) -> list[tuple[str, str]]:
    return [pair for pair in zip(text.split(), other_text.split(), strict=False) if pair[0] != pair[1]]


def _is_utf8(cell: bytes) -> bool:
    try:
        return not spelling.mixes_scripts(cell.decode())
    except UnicodeDecodeError:
        return False
