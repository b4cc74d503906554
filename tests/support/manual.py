"""Extract the commands, queries and scripts from a page of the manual."""

import re
import shlex
from typing import NamedTuple

from support.harness import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_CODE = re.compile(r"^```(?P<language>\w*)\n(?P<block>.*?)^```|`(?P<inline>[^`]+)`", re.DOTALL | re.MULTILINE)
_COMMAND = re.compile(r"(?:^|&& )(?:\w+=\S+ )*(?:\.venv/bin/)?cleansheet ([^&\n]*)", re.MULTILINE)


class Example(NamedTuple):
    """One example. A command's `code` is its arguments after `cleansheet`, and `block` is the enclosing code block."""

    language: str
    code: str
    block: str
    is_inline: bool = False


def iter_examples(page):
    """Yield the examples of `page` in order."""
    for match in _CODE.finditer(page.read_text(encoding="utf-8")):
        block = match["block"] or " ".join(match["inline"].split())
        if match["language"] in (None, "", "sh", "text", "bash", "console"):
            for line in _COMMAND.findall(block.replace("\\\n", " ")):
                words = shlex.split(re.sub(r"[][]", "", line), comments=True)
                yield Example("command", shlex.join(words), block, is_inline=not match["block"])
        else:
            yield Example(match["language"], block, block)
