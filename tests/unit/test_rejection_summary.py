"""The list of rejected inputs that `build` and `load` print."""

from cleansheet.build.summary import describe_rejections


def test_rows_of_one_file_do_not_hide_another_file():
    rejections = [("a.csv", f"row {number}: outcome is empty", False) for number in range(2, 102)]
    lines = describe_rejections([*rejections, ("b.csv", "it holds no shots", False)])
    assert lines[4:] == ["  a.csv: and 97 more", "  b.csv: it holds no shots"]
