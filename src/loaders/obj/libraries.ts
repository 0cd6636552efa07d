import type { Material } from '../../model/model.ts';
import type { Bytes } from '../download.ts';
import { checkLimit, MAX_TEXTURES } from '../limits.ts';
import { decodePicture } from '../load-picture.ts';
import type { Source } from '../source.ts';
import { readMaterial } from './obj-materials.ts';
import { parseMtl } from './parse-mtl.ts';

/** The URIs to try for a path as an exporter wrote it. Files often end up side by side, wherever they once were. */
function toUris(written: string, folder: string): string[] {
  const path = written.replace(/^"(.*)"$/, '$1');
  if (/^(https?|data):/i.test(path)) return [path];
  // A path is plain text, but a "%20" in one was meant as an escape.
  const steps = path.split(/[\\/]+/).map((step) => encodeURIComponent(step).replaceAll('%2520', '%20'));
  const isAbsolute = /^([\\/]|\w+:)/.test(path);
  const beside = folder + steps.at(-1);
  return isAbsolute ? [beside] : [...new Set([folder + steps.filter((step) => step !== '.').join('/'), beside])];
}

/** An OBJ file's MTL files and their pictures. Whatever cannot be had becomes a warning. */
export class Libraries {
  readonly warnings = new Set<string>();
  private readonly files = new Map<string, Promise<unknown>>();
  private readonly libraries = new Set<
    Promise<{ folder: string; materials: ReturnType<typeof parseMtl> } | undefined>
  >();

  constructor(private readonly source: Source) {}

  /** Starts on the files of an `mtllib` line, where a space may part two names or lie inside one. */
  add(names: string): void {
    for (const path of names.split(/(?<=\.mtl"?)\s+/i)) {
      if (!path || path.startsWith('#')) return;
      this.libraries.add(
        this.load('Material file', toUris(path, ''), (bytes, uri) => {
          const materials = parseMtl(new TextDecoder().decode(bytes));
          if (!materials.size) throw new Error('it defines no material');
          return { folder: uri.startsWith('data:') ? '' : uri.replace(/[^/]*$/, ''), materials };
        }),
      );
    }
  }

  async find(name: string): Promise<Material | undefined> {
    const libraries = await Promise.all(this.libraries);
    const library = libraries.find((each) => each?.materials.has(name));
    if (library) {
      const loadPicture = (path: string) =>
        this.load('Texture', toUris(path, library.folder), (bytes) => decodePicture(bytes, this.source));
      return readMaterial(name, library.materials.get(name)!, loadPicture);
    }
    const isStandIn = /^(|none|default|\(null\))$/i.test(name);
    if (!isStandIn && libraries.length && libraries.every(Boolean))
      this.warnings.add(`No material file defines "${name}".`);
    return undefined;
  }

  private load<T>(kind: string, uris: string[], read: (bytes: Bytes, uri: string) => T | Promise<T>) {
    const [first, second] = uris;
    const key = kind + first;
    const attempt = (uri: string) => this.source.load(uri, (bytes) => read(bytes, uri));
    if (!this.files.has(key)) {
      checkLimit(this.files.size + 1, MAX_TEXTURES, 'textures and material files');
      const loading = attempt(first).catch(async (error: Error) => {
        const found = second ? await attempt(second).catch(() => {}) : undefined;
        if (!found) this.warnings.add(`${kind} left out: ${error.message}`);
        return found;
      });
      this.files.set(key, loading);
    }
    return this.files.get(key) as Promise<T | undefined>;
  }
}
