// What all rows share: the servers, the model, and a browser for rows that don't need a cold one.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { launch, launchOptions } from '../tools/browser.mjs';
import { serve } from '../tools/serve.mjs';
import { Bench } from './bench.mjs';
import { hostPages } from './html.mjs';
import { assembly } from './models/assembly.mjs';
import { bigModel } from './models/balls.mjs';
import { readGlb } from './models/glb.mjs';
import { withMaterial } from './models/materials.mjs';

/** Files zipped once, at their first use, so that no timed request waits for the server to compress. */
const zipOnce = (read) =>
  new Proxy({}, { get: (zipped, path) => (zipped[path] ??= read(path) && gzipSync(read(path), { level: 9 })) });

export class Lab {
  #browser;

  static async open(site, options) {
    const lab = new Lab();
    const { model } = options;
    const given = model && `/given/${encodeURIComponent(basename(model))}`;
    const mounts = { ...(model && { '/given/': dirname(model) }), '/': site };
    const files = hostPages(options.profile ? 'readable' : 'dist');
    lab.read = (path) => {
      const prefix = Object.keys(mounts).find((prefix) => path.startsWith(prefix));
      const file = join(mounts[prefix], path.slice(prefix.length));
      return files[path] ?? (existsSync(file) ? readFileSync(file) : undefined);
    };
    // An isolated page has a clock that is 20 times finer.
    const isolated = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
    return Object.assign(lab, {
      site,
      options,
      files,
      model: given ?? '/models/robot.glb',
      given,
      probe: `${lab.read('/probe.js')}\n//# sourceURL=probe.js`,
      plain: await serve({ mounts, files, headers: isolated }),
      zipped: await serve({ files: zipOnce(lab.read), headers: { 'content-encoding': 'gzip' } }),
    });
  }

  /** A new profile has no caches. The driver's own shader cache would outlive it, so that is turned off. */
  launch() {
    return launch({
      args: ['--enable-webgl-developer-extensions', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
      env: { ...(launchOptions.env ?? process.env), __GL_SHADER_DISK_CACHE: '0', MESA_SHADER_CACHE_DISABLE: 'true' },
      defaultViewport: this.options.quick ? { width: 420, height: 360 } : { width: 1280, height: 720 },
    });
  }

  browser() {
    return (this.#browser ??= this.launch());
  }

  /** After a failure, since a page may have hung or taken the GPU down with it. */
  async discardBrowser() {
    const browser = await this.#browser?.catch(() => {});
    this.#browser = undefined;
    await browser?.close();
  }

  /** Zips what a start-up page may ask for. A model's further files are zipped in its first run. */
  zipAhead(model) {
    const scripts = readdirSync(this.site, { recursive: true }).filter((file) =>
      /^(dist|pages|peers).[^/]+\.js$|chunks.+\.js$/.test(file),
    );
    const paths = [...scripts.map((file) => `/${file.replaceAll(sep, '/')}`), decodeURIComponent(model)];
    for (const path of paths) void this.zipped.files[path];
  }

  /** Serves a file that is made at its first use. */
  #made(path, make) {
    this.files[path] ??= make();
    return path;
  }

  bigModel(format, triangles) {
    return this.#made(`/ball-${triangles}.${format}`, () => bigModel(format, triangles));
  }

  withMaterial(model, name) {
    return this.#made(`/${name}.glb`, () => withMaterial(this.read(decodeURIComponent(model)), name));
  }

  /** One of the models in models/kinds.mjs, which come packed. */
  kind(name) {
    return `/models/${name}${this.options.quick ? '-quick' : ''}.glb`;
  }

  generatedAssembly(total) {
    return this.#made(`/assembly-${total}.glb`, () => assembly(total));
  }

  assembly() {
    const model = this.given ?? this.generatedAssembly(this.options.quick ? 50 : 5000);
    return { model, total: this.countParts(model) };
  }

  countParts(model) {
    if (!/\.gl(b|tf)$/i.test(model)) throw new Error('This row needs a glTF model.');
    const bytes = this.read(decodeURIComponent(model));
    const { nodes } = /\.glb$/i.test(model) ? readGlb(bytes).json : JSON.parse(bytes);
    return nodes.filter((node) => 'mesh' in node).length;
  }

  bench() {
    return new Bench(this);
  }

  async describe() {
    const browser = await this.browser();
    const page = await browser.newPage();
    const gpu = await page.evaluate(() => {
      const gl = document.createElement('canvas').getContext('webgl2');
      if (!gl) throw new Error('This browser has no WebGL 2.');
      return {
        renderer: gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL),
        gpuClock: gl.getExtension('EXT_disjoint_timer_query_webgl2') ? 'timer query' : 'waiting for each frame',
      };
    });
    await page.close();
    return { browser: await browser.version(), ...gpu };
  }

  async close() {
    await Promise.all([this.discardBrowser(), this.plain.close(), this.zipped.close()]);
  }
}
