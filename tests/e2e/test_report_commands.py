"""`cleansheet report` and `cleansheet penalties`, from their arguments to the output file, and the penalties page."""

import html
import re

import pytest
from PIL import Image

from support.browser import open_browser_page, serve_app, visit_page
from support.figure_checks import extract_page_texts
from support.harness import FORMULA_NAME, MARKUP_NAME, run_program
from support.report_lakes import MARKUP_TAKER_NAME, get_penalty_lake, get_world_cup_lake


@pytest.fixture(scope="module")
def world_cup_lake(create_once, sample):
    return get_world_cup_lake(create_once, sample)


@pytest.fixture(scope="module")
def penalty_lake(create_once):
    return get_penalty_lake(create_once)


def test_report_defaults_to_a_two_page_pdf_named_after_the_keeper(world_cup_lake, tmp_path):
    run_program("cleansheet", "report", "COURTOIS", "--competition", "fifa", "--home", world_cup_lake, cwd=tmp_path)
    page_texts = extract_page_texts((tmp_path / "thibaut-courtois-report.pdf").read_bytes())
    assert len(page_texts) == 2
    assert "Thibaut Courtois faced 31 shots on target and conceded 6" in page_texts[0]
    assert all("Data: StatsBomb" in text for text in page_texts)


def test_keeper_under_two_providers_is_rejected_as_ambiguous(world_cup_lake, tmp_path):
    output = run_program("cleansheet", "report", "courtois", "--home", world_cup_lake, cwd=tmp_path, ok=False).stdout
    assert "7 matches, StatsBomb" in output and "7 matches, Wyscout" in output and "--provider" in output
    assert not list(tmp_path.iterdir())


def test_html_report_is_escaped_and_self_contained(odd_names_lake, tmp_path):
    path = tmp_path / "new" / "keeper.HTML"
    run_program("cleansheet", "report", MARKUP_NAME, "--home", odd_names_lake, "--out", path)
    document = path.read_text(encoding="utf-8")
    assert f"<h1>{MARKUP_NAME}</h1>" in html.unescape(document) and "<script" not in document
    url_prefixes = re.findall(r'(?:src|href)="(.{5})', document)
    assert len(url_prefixes) > 6 and set(url_prefixes) == {"data:"}


def test_png_report_has_both_pages_with_the_logo(odd_names_lake, tmp_path):
    Image.new("RGB", (400, 100), "#00ff00").save(tmp_path / "logo.jpg")
    options = ("--out", "keeper.png", "--logo", "logo.jpg", "--dpi", 100, "--home", odd_names_lake)
    run_program("cleansheet", "report", FORMULA_NAME, *options, cwd=tmp_path)
    with Image.open(tmp_path / "keeper.png") as image:
        assert image.size == (2 * 827, 1169)
        for page_left in (0, 827):
            red, green, blue = image.convert("RGB").getpixel((page_left + 750, 55))
            assert green > 200 and red + blue < 100


def test_penalties_writes_sheets_and_a_strip_that_fits_a_bottle(penalty_lake, tmp_path):
    def write_sheet(query, file_name, *options):
        run_program("cleansheet", "penalties", query, "--out", tmp_path / file_name, "--home", penalty_lake, *options)
        return tmp_path / file_name

    document = write_sheet("elm", "team.html").read_text(encoding="utf-8")
    assert "Ann Alder" in document
    assert "&lt;script&gt;" in document
    assert "<script>" not in document
    assert write_sheet("Birch, Alder", "takers.pdf").read_bytes().startswith(b"%PDF")
    with Image.open(write_sheet("Elm", "strip.png", "--strip")) as strip:
        width_mm, height_mm = (25.4 * pixels / strip.info["dpi"][0] for pixels in strip.size)
    assert width_mm < 200
    assert height_mm < 50
    (strip_text,) = extract_page_texts(write_sheet("Elm", "strip.pdf", "--strip").read_bytes())
    assert "Ann Alder" in strip_text and "Latest kicks" not in strip_text


def test_penalties_page_shows_the_sheet_and_the_keepers(penalty_lake):
    with serve_app(penalty_lake) as base_url, open_browser_page() as page:
        visit_page(page, f"{base_url}/penalties?takers=team:elm", "Ann Alder, left foot")
        assert MARKUP_TAKER_NAME in visit_page(
            page, f"{base_url}/penalties?takers=team:elm&view=Kicks", "Undated kicks"
        )
        assert "Kim Keep" in visit_page(page, f"{base_url}/penalties?view=All keepers", "faced most")
        visit_page(page, f"{base_url}/penalties?view=Tables", "Download forward test")
