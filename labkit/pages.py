"""Making one self-contained web page from an HTML file and the styles and scripts beside it.

It needs no package, so students' pages are made with it. The instructor's use `templates`.
"""

import json
import re
from pathlib import Path
from string import Template


def build_page(template: Path, **html: str) -> str:
    """Return the page with its files inlined and each $name replaced by HTML, already escaped."""
    page = Template(template.read_text(encoding="utf-8"))
    for pattern, tag in (
        (r'<link rel="stylesheet" href="(.+?)">', "style"),
        (r'<script src="(.+?)"></script>', "script"),
    ):
        for link in re.finditer(pattern, page.template):
            text = (template.parent / link[1]).read_text(encoding="utf-8").replace("$", "$$")
            page.template = page.template.replace(link[0], f"<{tag}>\n{text}</{tag}>")
    return page.substitute(html)


def script_json(data: object) -> str:
    """Return data, dataclasses included, as JSON with no "<" that could close a script element."""
    return json.dumps(data, separators=(",", ":"), default=vars).replace("<", "\\u003c")
