"""The site's words are macros in templates/. Python gives them the facts."""

import re
from html import escape
from typing import Any

import jinja2

from flowdeck.publishing.site import downloads, markup, workbench_links
from flowdeck.verification.reference import reference_run, run_of


def as_markdown(text: str) -> str:
    """A name or a title, with no character that Markdown or HTML would act on."""
    return re.sub(r"[\\`*_{}\[\]#|]", lambda mark: f"&#{ord(mark[0])};", escape(text, quote=False))


TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("flowdeck.publishing.site"),
    autoescape=jinja2.select_autoescape(),  # in HTML; a name in Markdown is given the filter `plain`
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters.update(plain=as_markdown, start_command=downloads.start_command)
TEMPLATES.globals.update(downloads=downloads, markup=markup, workbench=workbench_links)
TEMPLATES.globals.update(reference_run=reference_run, run_of=run_of)


def render(template: str, macro: str, **values: Any) -> str:
    return str(getattr(TEMPLATES.get_template(template).make_module(values), macro)())
