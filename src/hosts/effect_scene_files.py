"""What the MkDocs hook and the Sphinx extension share. scene-files.ts reads the same patterns."""

import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

DIST = Path(__file__).resolve().parent.parent
SCRIPT = "effect-scene.classic.js"
PATTERNS = json.loads(Path(__file__).with_name("patterns.json").read_text("utf-8"))

FENCE_OR_SCENE = re.compile(
    r"^[ \t]*(?:[-*+] +|\d+[.)] +)?(?P<fence>`{3,}(?=[^`\n]*$)|~{3,}).*?^[ \t]*(?P=fence)[`~]*[ \t]*$"
    r"|^[ \t]*<!--.*?-->"
    r"|^(?P<indent>[ \t]*)(?P<scene><effect-scene[\s>].*?</effect-scene>)",
    re.MULTILINE | re.DOTALL,
)


def replace_scenes(markdown, replace):
    """Calls `replace(html, indent)` for each scene that starts a line, outside fenced code and comments."""
    return FENCE_OR_SCENE.sub(
        lambda match: replace(match["scene"], match["indent"]) if match["scene"] else match[0], markdown
    )


def script_files():
    """The script and all that it may fetch, as paths from `DIST`."""
    fetched = [path for folder in ("chunks", "assets") for path in (DIST / folder).iterdir()]
    return [SCRIPT, "THIRD-PARTY-NOTICES.txt", *(path.relative_to(DIST).as_posix() for path in fetched)]


def file_at(folder, url):
    """The file at a relative URL, if there is one."""
    if re.match(r"/|[a-z]+:", url, re.IGNORECASE) or not os.path.splitext(url)[1]:
        return None
    path = os.path.normpath(os.path.join(folder, unquote(url).replace("\\", "/")))
    return Path(path) if os.path.isfile(path) else None


def map_urls(html, replace):
    """Replaces each attribute that `replace` gives a URL for. Any may be one: a shader names its own textures."""

    def map_url(text):
        return re.sub(r"[^\s?#][^?#]*", lambda url: replace(url[0].strip()) or url[0], text, count=1)

    def map_attribute(match):
        start, name, *values = match.groups()
        if name in PATTERNS["namesNoFile"]:
            return match[0]
        value = next(value for value in values if value is not None)
        mapped = ",".join(map(map_url, value.split(","))) if name == "uses" else map_url(value)
        return match[0] if mapped == value else f'{start}"{mapped}"'

    def map_tag(match):
        is_opaque = match[1]
        return match[0] if is_opaque else re.sub(PATTERNS["attribute"], map_attribute, match[0])

    return re.sub(PATTERNS["tag"], map_tag, html, flags=re.IGNORECASE)


def with_references(files):
    """The files, and those that they name in turn: buffers, textures, materials and includes."""
    found = list(dict.fromkeys(files))
    for file in found:
        pattern = PATTERNS["references"].get(file.suffix.lower())
        for url in re.findall(pattern, file.read_text("utf-8", "replace"), re.MULTILINE) if pattern else []:
            named = file_at(file.parent, url)
            if named and named not in found:
                found.append(named)
    return found
