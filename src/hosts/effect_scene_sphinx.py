"""An extension for Sphinx: keeps scenes from MyST, publishes the files that they name, and adds the script."""

from pathlib import Path
from urllib.parse import quote

from docutils import nodes
from effect_scene_files import DIST, SCRIPT, file_at, map_urls, replace_scenes, script_files, with_references
from sphinx.util.osutil import copyfile, relative_uri

FOLDER = "effect-scene"
STYLES = "hosts/furo.css"


def scenes_in(doctree):
    return [node for node in doctree.findall(nodes.raw) if "<effect-scene" in node.astext()]


def fence_scenes(app, docname, source):
    """Markdown would end a scene at its first blank line."""
    if Path(app.env.doc2path(docname)).suffix == ".md":
        source[0] = replace_scenes(source[0], lambda html, at: f"{at}~~~{{raw}} html\n{at}{html}\n{at}~~~\n")


def published_path(app, file):
    """Files keep their names and folders, so that a model finds its buffers and textures."""
    root = Path(app.srcdir)
    folders = [root, *root.parents]
    common = next(folder for folder in folders if folder in file.parents)
    return "_scenes/" + "_/" * folders.index(common) + file.relative_to(common).as_posix()


def find_files(app, doctree):
    """Notes on each scene the file for each of its URLs. The page is built again when one changes."""
    folder = Path(app.env.doc2path(app.env.docname)).parent
    for scene in scenes_in(doctree):
        urls = []
        map_urls(scene.astext(), urls.append)
        scene["files"] = {url: file for url in urls if (file := file_at(folder, url))}
        for file in with_references(scene["files"].values()):
            app.env.note_dependency(str(file))


def copy(source, target):
    target.parent.mkdir(parents=True, exist_ok=True)
    copyfile(source, target, force=True)


def publish_files(app, doctree, docname):
    if app.builder.format != "html":
        return
    page = app.builder.get_target_uri(docname)
    for scene in scenes_in(doctree):
        files = scene.get("files", {})
        for file in with_references(files.values()):
            copy(file, Path(app.outdir, published_path(app, file)))
        urls = {url: relative_uri(page, quote(published_path(app, file))) for url, file in files.items()}
        scene[:] = [nodes.Text(map_urls(scene.astext(), urls.get))]


def add_script(app, pagename, template, context, doctree):
    if doctree and scenes_in(doctree):
        app.add_js_file(f"{FOLDER}/{SCRIPT}", loading_method="defer")
        app.add_css_file(f"{FOLDER}/{STYLES}")


def publish_script(app):
    if app.builder.format == "html":
        for path in [*script_files(), STYLES]:
            copy(DIST / path, Path(app.outdir, "_static", FOLDER, path))


def setup(app):
    app.require_sphinx("8.0")
    app.connect("builder-inited", publish_script)
    app.connect("source-read", fence_scenes)
    app.connect("doctree-read", find_files)
    app.connect("doctree-resolved", publish_files)
    app.connect("html-page-context", add_script)
    return {"env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
