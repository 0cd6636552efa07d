"""A hook for MkDocs: keeps scenes from Markdown, points their URLs at the site's files, and adds the script."""

import posixpath
import re
from urllib.parse import unquote

from effect_scene_files import DIST, SCRIPT, map_urls, replace_scenes, script_files
from markdown import Extension
from markdown.preprocessors import Preprocessor
from mkdocs.structure.files import File
from mkdocs.utils import get_relative_url

FOLDER = "assets/effect-scene"
# After snippets are included (32) and fences set aside (25), and before HTML blocks are parsed (20).
PRIORITY = 22


class StashScenes(Preprocessor):
    def run(self, lines):
        def stash(html, indent):
            return f"\n{indent}{self.md.htmlStash.store(html)}\n"

        return replace_scenes("\n".join(lines), stash).split("\n")


class Scenes(Extension):
    def extendMarkdown(self, md):
        md.block_level_elements.append("effect-scene")
        md.preprocessors.register(StashScenes(md), "effect_scene", PRIORITY)


def on_config(config):
    config.markdown_extensions.append(Scenes())


def on_files(files, config):
    for path in script_files():
        files.append(File.generated(config, f"{FOLDER}/{path}", abs_src_path=str(DIST / path)))


def on_page_content(html, page, config, files):
    def place(url):
        path = posixpath.join(posixpath.dirname(page.file.src_uri), unquote(url))
        file = files.get_file_from_path(posixpath.normpath(path))
        return file and file.url_relative_to(page.file)

    def mend(scene):
        # Material's instant navigation runs every <script> as JavaScript, whatever its type.
        shader = r"<script\b([^>]*x-shader[^>]*>.*?)</script>"
        return re.sub(shader, r"<style\1</style>", map_urls(scene[0], place), flags=re.DOTALL | re.IGNORECASE)

    html, count = re.subn(r"<effect-scene[\s>].*?</effect-scene>", mend, html, flags=re.DOTALL)
    script = get_relative_url(f"{FOLDER}/{SCRIPT}", page.url)
    return f'{html}\n<script src="{script}" defer></script>' if count else html
