"""Files that the user chose, in any encoding or as a Word file, as one program."""

import base64
import re
from pathlib import Path

from flowdeck.algorithm.errors import FlowdeckError
from flowdeck.intake.texts import Files
from flowdeck.languages.registry import by_suffix, text_of
from flowdeck.workbench.programs import Json, require_plain_names


def open_files(files: list[Json]) -> Json:
    contents = {file["name"]: base64.b64decode(file["data"]) for file in files}
    if not contents:
        raise FlowdeckError("no file was chosen")
    require_plain_names(contents)
    texts = {re.sub(r"(?i)\.docx$", ".pseudo", name): editor_text(Path(name), Files(contents)) for name in contents}
    main = max(texts, key=lambda name: _claim_to_start(name, texts))
    if not by_suffix(main):
        hint = "Choose a .py, .pseudo, .txt or .docx file."
        raise FlowdeckError(f"{main} is neither Python nor pseudocode", hint=hint)
    return {"main": main, "files": texts}


def editor_text(path: Path, files: Files) -> str:
    return re.sub(r"\r\n?", "\n", text_of(path, files))


def _claim_to_start(name: str, texts: dict[str, str]) -> tuple[bool, ...]:
    """Code comes before data, and a file that starts things before one that is imported."""
    stem, is_text = Path(name).stem, Path(name).suffix.lower() == ".txt"
    imports_it = re.compile(rf"^\s*(from|import) .*\b{re.escape(stem)}\b", re.MULTILINE)
    is_imported = stem == "__init__" or any(imports_it.search(text) for own, text in texts.items() if own != name)
    is_code = by_suffix(name) is not None and not is_text
    return is_code, stem in ("__main__", "main"), not is_imported, is_text, "__main__" in texts[name]
