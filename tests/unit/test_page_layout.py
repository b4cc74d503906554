"""The Typst page template: page size, pagination, truncation and literal text."""

import io
from dataclasses import replace

import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader

from cleansheet.charts.typography import draw_text
from cleansheet.errors import CleansheetError
from cleansheet.reports.document import Chart, KeyMetric, Report, TableBlock
from cleansheet.reports.files import write_report
from cleansheet.reports.pages import compute_chart_heights_in, render_chart_pdf, render_pdf, render_png
from support.figure_checks import extract_page_texts

REPORT = Report("Title", "Subtitle", "Data: Opta.", False, ["Summary."], [], {})
MM_PER_POINT = 25.4 / 72


def build_text_chart(text, height_in=1.0):
    def draw(ax):
        ax.set_axis_off()
        draw_text(ax, 0, 0.5, text)

    return Chart(draw, height_in)


def build_report_with_text(text):
    """Return a report that has `text` in ten fields, one of which is a chart."""
    table = TableBlock(text, text, [text, "Goals"], [[text, "1"]])
    metrics = [KeyMetric(text, "1")] + [KeyMetric("Saves", "2")] * 2
    return Report(text, text, "Data: Opta.", False, [text], metrics, {"": [[table], [build_text_chart(text)]]}, [text])


def read_page_sizes_mm(pdf):
    boxes = [page.mediabox for page in PdfReader(io.BytesIO(pdf)).pages]
    return [(round(box.width * MM_PER_POINT), round(box.height * MM_PER_POINT)) for box in boxes]


@pytest.mark.parametrize("text", ['#panic("x") *a* _b_ $c$ @d <e> // f', '= "g" -- `h` \\n ] &amp; {{ i }}'])
def test_markup_is_printed_literally(text):
    (page_text,) = extract_page_texts(render_pdf(build_report_with_text(text)))
    assert page_text.count(text) == 10


def test_report_without_blocks_is_one_a4_page():
    assert read_page_sizes_mm(render_pdf(REPORT)) == [(210, 297)]


def test_chart_pdf_has_the_printed_size_plus_padding():
    pdf = render_chart_pdf(build_text_chart("Strip", 1.64))
    assert read_page_sizes_mm(pdf) == [(190, 44)]
    assert extract_page_texts(pdf) == ["Strip"]


@pytest.mark.parametrize(("height_in", "is_shrunk", "page_count"), [(3.0, False, 1), (3.5, True, 1), (4.0, False, 2)])
def test_charts_shrink_slightly_before_a_row_moves_to_the_next_page(height_in, is_shrunk, page_count):
    report = replace(REPORT, sections={"": [[build_text_chart("Chart", height_in)]] * 3})
    heights_in = compute_chart_heights_in(report)
    assert all(0.86 * height_in <= height <= height_in + 1e-6 for height in heights_in)
    assert [height < height_in - 1e-6 for height in heights_in] == [is_shrunk] * 3
    assert len(extract_page_texts(render_pdf(report))) == page_count


def test_long_table_repeats_its_headings_and_keeps_every_row():
    table = TableBlock("Shots", "", ["Shooter", "Goals"], [[f"Player{index:03}", "1"] for index in range(100)])
    first_page, second_page = extract_page_texts(render_pdf(replace(REPORT, sections={"": [[table]]})))
    assert "continued" not in first_page and "Shots, continued Shooter Goals" in second_page
    assert (first_page + second_page).count("Player") == 100
    assert "Data: Opta. 1 of 2" in first_page and "Data: Opta. 2 of 2" in second_page


@pytest.mark.parametrize("name", ["W" * 200, "Long Name " * 30], ids=["one word", "many words"])
def test_long_name_is_truncated_or_wrapped_inside_the_margins(name):
    table = TableBlock(name, name, ["Keeper", "Team", "Goals"], [[name, name, "123"]], text_column_count=2)
    report = Report(name, name, "Data: Opta.", False, [name], [KeyMetric(name, name, name)], {"": [[table]]})
    (page_text,) = extract_page_texts(render_pdf(report))
    assert page_text.count("…") == 7 and "123" in page_text
    left, _, right, _ = ImageOps.invert(Image.open(io.BytesIO(render_png(report, dpi=50)))).getbbox()
    assert left >= 21 and right <= 392


def test_title_shrinks_before_it_is_truncated():
    title = "Borussia Mönchengladbach 2–1 Wolverhampton Wanderers"
    (page_text,) = extract_page_texts(render_pdf(replace(REPORT, title=title)))
    assert title in page_text


def test_unknown_extension_is_rejected(tmp_path):
    with pytest.raises(CleansheetError, match=r"report\.docx must end in \.pdf, \.png or \.html"):
        write_report(REPORT, tmp_path / "report.docx")
    assert not list(tmp_path.iterdir())
