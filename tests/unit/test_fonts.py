"""Font fallback for other scripts, and the warning when no installed font covers a character."""

import gc
import io
from dataclasses import replace

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from matplotlib._text_helpers import layout
from matplotlib.font_manager import findfont, get_font
from PIL import Image, ImageChops
from pypdf import PdfReader

from cleansheet import charts
from cleansheet.charts import fonts
from cleansheet.cli.reports import configure_rendering
from cleansheet.reports.document import Chart, Report
from cleansheet.reports.pages import render_pdf, render_png
from cleansheet.reports.web import render_html
from support.figure_checks import create_test_axes, extract_page_texts

NAME = "川島"
ARABIC_SCORELINE = "الأهلي 2–1 Arsenal"
SHOT = {"provider": "opta", "is_on_target": True, "is_shootout": False, "is_goal": True, "psxg": 0.5}
CHART = Chart(lambda ax: charts.luck_histogram([SHOT], ax, subject=NAME))
REPORT = Report(NAME, "Subašić", "Data: Opta.", False, [], [], {"Shots": [[CHART]]})


@pytest.fixture
def font_directory(tmp_path, monkeypatch):
    """A directory that replaces the system's fonts, and contains one corrupt font."""
    (tmp_path / "corrupt.ttf").write_text("not a font")
    monkeypatch.setattr(fonts, "findSystemFonts", lambda: list(map(str, tmp_path.iterdir())))
    monkeypatch.setattr(fonts.fontManager, "ttflist", list(fonts.fontManager.ttflist))
    cached_functions = (fonts._load_system_fonts, fonts._select_fallbacks)
    for function in cached_functions:
        function.cache_clear()
    yield tmp_path
    for function in cached_functions:
        function.cache_clear()


def write_font(path):
    """Write an OpenType font with no bold, in which each character of NAME is a triangle."""
    pen = T2CharStringPen(1000, None)
    pen.moveTo((100, 0))
    pen.lineTo((900, 0))
    pen.lineTo((500, 700))
    pen.closePath()
    glyphs = [".notdef", "first", "second"]
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(glyphs)
    builder.setupCharacterMap(dict(zip(map(ord, NAME), glyphs[1:], strict=True)))
    builder.setupCFF("Triangles", {}, dict.fromkeys(glyphs, pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(path)


@pytest.mark.filterwarnings("error")
def test_font_missing_from_matplotlib_cache_is_used_for_title_and_chart(font_directory, caplog):
    write_font(font_directory / "triangles.otf")
    (page,) = PdfReader(io.BytesIO(render_pdf(REPORT))).pages
    runs = []
    text = page.extract_text(visitor_text=lambda text, _cm, _tm, font, _size: runs.append((text, font)))
    assert text.count(NAME) == 2 and fonts.PLACEHOLDER not in text
    name_fonts = [font["/DescendantFonts"][0].get_object() for text, font in runs if font and text.strip() == NAME]
    # Embedding CFF outlines as TrueType (CIDFontType2) would make the PDF invalid.
    assert {(font["/BaseFont"].partition("+")[2], font["/Subtype"]) for font in name_fonts} == {
        ("Triangles", "/CIDFontType0")
    }
    assert not caplog.records


def test_arabic_name_does_not_reverse_the_score_in_a_chart():
    ax = create_test_axes()
    charts.luck_histogram([], ax, subject=ARABIC_SCORELINE)
    glyphs = layout(ax.texts[0].get_text(), get_font(findfont(fonts.DEFAULT_FAMILY)))
    assert "".join(glyph.char for glyph in sorted(glyphs, key=lambda glyph: glyph.x)).endswith(" 2–1 Arsenal")


def test_arabic_name_does_not_reverse_the_score_in_a_title():
    def render_title(title):
        return Image.open(io.BytesIO(render_png(replace(REPORT, title=title, sections={}), dpi=50)))

    def find_right_edge(first_title, second_title):
        return ImageChops.difference(render_title(first_title), render_title(second_title)).getbbox()[2]

    name_edge = find_right_edge("الأهلي", "")
    home_goals_edge = find_right_edge(ARABIC_SCORELINE, ARABIC_SCORELINE.replace("2", "7"))
    away_goals_edge = find_right_edge(ARABIC_SCORELINE, ARABIC_SCORELINE.replace("1", "7"))
    assert name_edge < home_goals_edge < away_goals_edge


def test_missing_font_is_reported_in_terminal_pdf_and_html(font_directory, capsys, request):
    request.addfinalizer(gc.unfreeze)
    with configure_rendering():
        (page_text,) = extract_page_texts(render_pdf(REPORT))
        html = render_html(REPORT).decode()
    assert capsys.readouterr().err == f"Warning: {fonts.MISSING_FONT_MESSAGE}\n"
    assert page_text.count(fonts.PLACEHOLDER * 2) == 2 and fonts.MISSING_FONT_MESSAGE in page_text
    assert f"<p>{fonts.MISSING_FONT_MESSAGE}</p>" in html and f"<h1>{NAME}</h1>" in html
