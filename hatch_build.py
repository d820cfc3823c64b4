"""Puts the site's sources, its built scripts and Python for the browser in the wheel, which then needs no checkout."""

import shutil
import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# What any course's site is built from, besides the scripts.
SITE_SOURCES = "docs/.nav.yml docs/index.md docs/assets docs/examples docs/guides docs/manual mkdocs.yml starter"


class BundleTheWeb(BuildHookInterface):
    def initialize(self, version, build_data):
        self.scratch = tempfile.TemporaryDirectory()
        start = shutil.copy(Path(self.root, "src/flowdeck/start.pth"), self.scratch.name)  # the package keeps its own
        build_data["force_include"][start] = "flowdeck.pth"
        if version == "editable":  # a checkout builds the rest when it needs them
            return
        for name in SITE_SOURCES.split():
            if Path(self.root, name).exists():
                build_data["force_include"][str(Path(self.root, name))] = f"flowdeck/bundled/{name}"
        build_data["force_include"] |= self.built_files()

    def built_files(self):
        sys.path.insert(0, str(Path(self.root, "src")))
        from flowdeck.algorithm.errors import FlowdeckError
        from flowdeck.publishing.bundling.built import SHIPPED
        from flowdeck.publishing.bundling.stages import IN_WHEEL, WHY_MISSING

        try:
            included = {stage.folder(): stage.name for stage in SHIPPED}
        except FlowdeckError as error:
            # Every other command works without them, and `flowdeck site` gives this reason.
            self.app.display_warning(f"This wheel can't build a site: {error.message}")
            note = Path(self.scratch.name, WHY_MISSING)
            note.write_text(error.message, "utf-8")
            included = {note: WHY_MISSING}
        return {str(path): f"flowdeck/{IN_WHEEL}/{name}" for path, name in included.items()}
