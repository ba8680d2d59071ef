"""Filling in the instructor's pages, which are Jinja2 templates. Every value is escaped."""

from functools import cache
from pathlib import Path

import jinja2

from labkit.paths import PACKAGE
from labkit.text import counted


def render(template: Path, **values: object) -> str:
    """Return a filled template. It names the files that it includes from the package's folder."""
    name = template.resolve().relative_to(PACKAGE).as_posix()
    return _environment().get_template(name).render(values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(PACKAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["counted"] = counted
    environment.filters["number"] = lambda number: "" if number is None else f"{number:g}"
    # A style sheet or a script of the kit's own, as it is: {{ inline("page.css") }}
    environment.globals["inline"] = lambda name: environment.filters["safe"](
        (PACKAGE / name).read_text(encoding="utf-8")
    )
    return environment
