"""Printed reports.

`keeper`, `match` and `penalties` each build a `document.Report`. `pages` renders one as PDF or PNG, `web` renders it as
HTML, and `files` writes it in the format of a file's extension.
"""
