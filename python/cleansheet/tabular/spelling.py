"""Recognise text that was decoded with the wrong code page, by spellings that no language has."""

import re
import unicodedata
from itertools import pairwise

_VOWEL = "[aeiouyàáâãäåæèéêëìíîïòóôõöøùúûüýąęěăőűůıāēīūėįų]"
_CONSONANT = rf"(?:(?!{_VOWEL})[^\W\d_])"
# Most bytes that differ between the Latin code pages are a vowel in one and a consonant in another.
_IMPOSSIBLE_SPELLINGS = (
    # A consonant that leaves its syllable without a vowel, as in Sřren for Søren.
    rf"(?<!{_VOWEL})(?<![lr])[čňďđðž](?![lr]?{_VOWEL}|[ršžwjv])",
    rf"(?<!{_VOWEL})ř(?!{_VOWEL})|(?<!{_VOWEL})(?<![śrl])ć(?!{_VOWEL}|w)|(?<={_CONSONANT})(?<![rlż])[żź]{_CONSONANT}",
    # A consonant beside letters that it never has, as in Muńoz for Muñoz.
    rf"[ńņ]{_VOWEL}|ñ(?!{_VOWEL})|\b[ðğńĺŕ]|[ŕĺ]{_VOWEL}|{_VOWEL}[ŕĺ]|ţ{_CONSONANT}|\Bþ(?![oó])",
    r"č(s|[rln]e)\b|ď[cs]|řy|[đð]lu|ĺ(la|r)|\bÿ",
    # A vowel beside letters that it never has, as in Kovaèeviæ for Kovačević.
    rf"(?!y){_VOWEL}[æø]|[æø][aouáí]|[aeoá][èì]|è{_VOWEL}|(?<!{_VOWEL})ï|ă[eo]|ã[^\Woesi]",
    r"[ìù](\w\w|j)|ê\w*[kwz]|ęs\b|áò",
    # Another script, decoded as Latin.
    r"[^\W\x00-\x7f]{5}",
)
_IMPOSSIBLE_SPELLING_PATTERN = re.compile("|".join(_IMPOSSIBLE_SPELLINGS))
# The non-ASCII letters of each alphabet, or of a group of similar ones.
_ALPHABETS = (
    *("áàâãçéêíóôõúüñïèòºª", "àâæçéèêëîïôœùûüÿ", "àèéìòùó", "äöüßéåšžõ", "åæøéóü", "áðéíóúýþæöø"),
    *("ąćęłńóśźż", "áäčďéěíĺľňóôŕřšťúůýžöü", "čćđšž", "áéíóöőúüű", "ăâîşţ", "âçğıîöşûü", "āčēģīķļņšūž", "ąčęėįšųūž"),
)
_PUNCTUATION = frozenset("‘’“”„–—…´°·«»€£¼½¾×±•§©®²¡¿\xa0\xad、。・（）　")
_MISPLACED_PUNCTUATION_PATTERN = re.compile(
    r"[^\W\d][°“…€—]\w|[£»”][^\W\d]|[^\W\d][«„‘£]|[a-z]{2}’(?!s\b)[a-z]|[^\W\dl]·|·[^\W\dl]|«(?![^»]*»)"
    r"|(?<![^\W\d])…[a-z]|[^\W\d¼½¾][¼½¾×±•§©®¡¿]|[¼½¾×±•§©®][^\W\d]|(?<![m\d])²"
    r"|¡(?![^!\n]*!)|¿(?![^?\n]*\?)|\w·(?!l)"
)
# Spellings that are common in Western Europe, and whose bytes are possible but very rare in the other code pages.
_WESTERN_SPELLING_PATTERN = re.compile(
    rf"[àå]|è{_CONSONANT}{{1,2}}es?\b|[èê]s\b|[lr]ò|[clrsz]ì\b|õe|ê[amnv]|[lr]æ(?!w){_CONSONANT}|[ao]ï[cdglmnrst]"
    r"|œu|ðs[sd]|ðu?r\b|[aeiou]š|[aei]ž|\d\.?[ªº°½]|£\d|m²",
    re.IGNORECASE,
)


def is_plausible(text: str) -> bool:
    """Return whether `text` has only common punctuation, and words that are possible in some language."""
    has_symbol = any(not (char.isascii() or char in _PUNCTUATION or _is_letter(char)) for char in set(text))
    if has_symbol or _MISPLACED_PUNCTUATION_PATTERN.search(text) or mixes_scripts(text):
        return False
    return all(_is_plausible_word(word) for word in set(re.findall(r"[^\W\d_]+", text)) if not word.isascii())


def has_western_spelling(text: str) -> bool:
    """Return whether `text` has a spelling that is evidence for Windows-1252, such as Lefèvre against Lefčvre."""
    return _WESTERN_SPELLING_PATTERN.search(text) is not None


def mixes_scripts(text: str) -> bool:
    """Return whether a word of `text` has letters of more than one script."""
    return any(len(list_scripts(word)) > 1 for word in re.split(r"[\s|/()-]", text))


def list_scripts(text: str) -> set[str]:
    """Return the scripts of the letters in `text`, such as "LATIN". Japanese syllables count as "CJK"."""
    names = (unicodedata.name(char, "") for char in set(text) if _is_letter(char))
    scripts = {re.sub("^(HIRAGANA|KATAKANA|IDEOGRAPHIC).*", "CJK", name).partition(" ")[0] for name in names}
    return scripts - {"COMBINING", "MASCULINE", "FEMININE"}


def _is_letter(char: str) -> bool:
    return unicodedata.category(char)[0] in "LM"


def _is_plausible_word(word: str) -> bool:
    # A capital occurs inside a word only among ASCII letters, as in McLeod.
    has_inner_capital = not word.replace("ß", "").isupper() and any(
        second.isupper() and (not second.isascii() or (first.islower() and not first.isascii()))
        for first, second in pairwise(word)
    )
    if has_inner_capital or "ς" in word[:-1]:
        return False
    if list_scripts(word) != {"LATIN"}:
        return True
    word = word.replace("İ", "i").lower()
    letters = {char for char in word if not char.isascii()}
    return any(map(letters.issubset, _ALPHABETS)) and not _IMPOSSIBLE_SPELLING_PATTERN.search(word)
