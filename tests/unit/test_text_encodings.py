"""Decoding of tables that were saved in a legacy code page."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cleansheet.errors import UnreadableFileError
from cleansheet.tabular import read_table
from cleansheet.tabular.encoding import decode_text
from support.harness import ROOT

CASES = ROOT / "tests" / "cases" / "tabular"
NAMES = {
    "cp1252": ["Iñigo Muñoz", "Søren Kjær", "João Guimarães", "Hélène Loïc", "Jürgen Weiß", "Åsa Håland", "O’Neil"],
    "cp1250": ["Łukasz Żółwiński", "Jiří Dvořák", "Šime Kovačević", "Győző Szűcs", "Ştefan Bălţatu"],
    "cp1254": ["Uğurcan Çakır", "İrfan Yokuşlu", "Barış Yılmaz"],
    "cp1251": ["Игорь Петров", "Артём Сафонов", "Спартак Москва"],
    "cp1253": ["Γιώργος Σαμαράς", "Νίκος Παππάς"],
    "mac_roman": ["José Prüfer", "Søren Tést", "Iñigo Gómez"],
}


def read_names(content, column):
    return set(read_table(content, [column]).read_text(column).to_pylist())


@pytest.mark.parametrize(
    ("file_name", "column", "expected"),
    [
        ("cp1250.csv", "goalkeeper", {"Łukasz Żółwiński", "Jiří Křečský"}),
        ("macroman.csv", "goalkeeper", {"José Prüfer", "Søren Tést"}),
        ("mixed_encoding.csv", "goalkeeper", {"Iñigo Müllé", "Bob Mix"}),
        ("pens_cp1250.csv", "taker", {"Šime Kovačević-Test"}),
        ("pens_utf8.csv", "taker", {"Šime Kovačević-Test"}),
    ],
)
def test_saved_files_give_the_typed_names(file_name, column, expected):
    assert read_names((CASES / file_name).read_bytes(), column) == expected


@pytest.mark.parametrize("code_page", NAMES)
def test_code_page_is_detected_from_rows_beyond_the_prefix(code_page):
    text = "Keeper;x\n" + "Ann;1\n" * 20_000 + "".join(f"{name};1\n" for name in NAMES[code_page])
    assert read_names(text.encode(code_page), "keeper") == {"Ann", *NAMES[code_page]}


@pytest.mark.parametrize(
    "cell",
    [
        *("Lefèvre", "Niccolò", "Édouard", "Saint-Étienne", "Simões", "Sigurðsson", "Fàbregas", "Grêmio", "Ståle"),
        *("Forlì", "Lægaard", "Zaïre-Emery", "1ª División", "£5 fine", "20°", "Müller • 1½ yards"),
        *("Álvaro", "Alcalá", "Haïdara", "Eiður", "Dušan", "¡Golazo!"),
    ],
)
def test_one_western_cell_is_enough_for_windows_1252(cell):
    assert read_names(f"keeper,x\nAnn,1\n{cell},1\n".encode("cp1252"), "keeper") == {"Ann", cell}


@given(st.sampled_from(list(NAMES)), st.data())
def test_names_are_never_garbled(code_page, data):
    text = ",".join(data.draw(st.lists(st.sampled_from(NAMES[code_page]), min_size=1)))
    with suppress(UnreadableFileError):
        assert decode_text(f"{text}\n".encode(code_page)) == f"{text}\n"


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("keeper\nGergő\n".encode("cp1250"), "ambiguous: .*Gergő.*save it as CSV UTF-8"),
        ("keeper\nŁukasz\n".encode("cp1250") + "Игорь\n".encode("cp1251"), "no code page fits"),
        ("keeper\nAnn".encode("utf-16")[:-1], "UTF-16 text is damaged"),
    ],
)
def test_undecidable_encoding_is_rejected_with_the_cause(content, reason):
    with pytest.raises(UnreadableFileError, match=reason):
        read_names(content, "keeper")
