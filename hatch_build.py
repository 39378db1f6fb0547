"""Builds the browser client into a wheel. Without Node, the wheel says why it has none."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SOURCES = ("clients/web", "protos")
BUNDLE = "services/web/cardhall_web/static"
NO_NODE = (
    "Cardhall was installed without Node: install Node 20.19 or later, and then Cardhall again"
)
FAILED = (
    "npm could not build it when Cardhall was installed: it needs Node 20.19 or later and a "
    "package registry, and `pip install -v` shows its output"
)


class BuildClient(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # The build is in a copy, so that it leaves a checkout's own node_modules alone.
        self._scratch = tempfile.TemporaryDirectory()
        if version != "editable":  # `make play` must not wait for npm
            bundle = self._bundle(Path(self.root), Path(self._scratch.name))
            build_data["force_include"][str(bundle)] = "cardhall_web/static"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()

    def _bundle(self, root: Path, scratch: Path) -> Path:
        if not shutil.which("npm"):
            is_built = (root / BUNDLE / "index.html").exists()  # as in the image's build
            return root / BUNDLE if is_built else self._note(scratch, NO_NODE)
        for folder in SOURCES:
            leave_out = shutil.ignore_patterns("node_modules")
            shutil.copytree(root / folder, scratch / folder, ignore=leave_out)
        for words in (["ci", "--ignore-scripts", "--include=dev"], ["run", "build"]):
            if subprocess.call(["npm", *words], cwd=scratch / "clients/web"):
                return self._note(scratch, FAILED)
        return scratch / BUNDLE

    def _note(self, scratch: Path, reason: str) -> Path:
        self.app.display_warning(f"The browser client is left out, because {reason}.")
        folder = scratch / "note"
        folder.mkdir()
        (folder / "missing.txt").write_text(reason)
        return folder
