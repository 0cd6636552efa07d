import type { Material } from '../../model/model.ts';
import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import { checkLimit, MAX_TEXTURES } from '../limits.ts';
import { codecOf } from '../image-codec.ts';
import type { Pacer } from '../pacer.ts';
import { escapeBytes, isUtf8, nameOf, rawText, readable } from '../raw-text.ts';
import type { Source } from '../source.ts';
import { indexByName } from './material-names.ts';
import { type Definition, readMaterial } from './obj-materials.ts';
import { parseMtl } from './parse-mtl.ts';

/** The URIs to try for a path as an exporter wrote it. Files often end up side by side, wherever they once were. */
function toUris(written: string, folder: string): string[] {
  const path = written.replace(/^"(.*)"$/, '$1');
  if (/^(https?|data):/i.test(path)) return [readable(path)];
  // A path is plain text, but a "%20" in one may have been meant as an escape.
  const steps = path.split(/[\\/]+/).map((step) =>
    step
      .split(/(%[\da-f]{2})/i)
      .map((piece, i) => (i % 2 ? piece : escapeBytes(piece)))
      .join(''),
  );
  const isAbsolute = /^([\\/]|\w+:)/.test(path);
  const beside = folder + steps.at(-1);
  return isAbsolute ? [beside] : [...new Set([folder + steps.filter((step) => step !== '.').join('/'), beside])];
}

const WRONG_ENCODING = ' Its name is written in an encoding other than UTF-8: save the OBJ and MTL files as UTF-8.';

/** An OBJ file's MTL files and their images. Whatever cannot be had becomes a warning. Names and paths are raw text. */
export class Libraries {
  readonly warnings = new Set<string>();
  private readonly files = new Map<string, Promise<unknown>>();
  private readonly libraries = new Set<Promise<[string, Definition][] | undefined>>();

  constructor(
    private readonly source: Source,
    private readonly pacer: Pacer,
  ) {}

  /** Starts on the files of an `mtllib` line, where a space may part two names or lie inside one. */
  add(names: string): void {
    for (const [place, path] of names.split(/(?<=\.mtl"?)\s+/i).entries()) {
      if (!path || (place ? /^#/ : /^#(\s|$)/).test(path)) return;
      this.libraries.add(this.load('Material file', path, '', (bytes, uri) => this.read(bytes, uri)));
    }
  }

  /** Hands over each material that is defined as soon as it is, and resolves once they have their images too. */
  async define(names: string[], use: (name: string, material: Material) => void): Promise<void> {
    const libraries = await Promise.all(this.libraries);
    const definitions = libraries.flatMap((library) => library ?? []);
    const find = indexByName(definitions);
    // With one material and no `usemtl`, there is no doubt what was meant.
    const only = definitions.length === 1 && names.length === 1 && !names[0] ? definitions[0] : undefined;
    const loading: Promise<unknown>[] = [];
    for (const name of names) {
      const definition = only?.[1] ?? find(name);
      if (definition) {
        const { material, loaded } = readMaterial(nameOf(only?.[0] ?? name), definition);
        // A failure is reported below, after the last pause.
        loaded.catch(() => {});
        loading.push(loaded);
        use(name, material);
      } else if (libraries.length && libraries.every(Boolean) && !/^(|none|default|\(null\))$/i.test(nameOf(name))) {
        const isGarbled = !isUtf8(name) || (/[^ -~]/.test(name) && !definitions.every(([other]) => isUtf8(other)));
        this.warnings.add(`No material file defines "${nameOf(name)}".${isGarbled ? WRONG_ENCODING : ''}`);
      }
      await this.pacer.pause();
    }
    await Promise.all(loading);
  }

  private read(bytes: Bytes, uri: string): [string, Definition][] {
    const { materials, isFromBlender } = parseMtl(rawText(bytes));
    if (!materials.size) throw new LoadError('it defines no material');
    const folder = uri.startsWith('data:') ? '' : uri.replace(/[^/]*$/, '');
    const codec = codecOf(this.source);
    const loadImage = (path: string) => this.load('Texture', path, folder, (image) => codec.decode(image, this.source));
    return [...materials].map(([name, statements]) => [name, { statements, isFromBlender, codec, loadImage }]);
  }

  private load<T>(kind: string, path: string, folder: string, read: (bytes: Bytes, uri: string) => T | Promise<T>) {
    const [first, second] = toUris(path, folder);
    const key = kind + first;
    const attempt = (uri: string) => this.source.load(uri, (bytes) => read(bytes, uri));
    if (!this.files.has(key)) {
      checkLimit(this.files.size + 1, MAX_TEXTURES, 'textures and material files');
      const loading = attempt(first).catch(async (error: Error) => {
        const found = second ? await attempt(second).catch(() => {}) : undefined;
        if (!found) this.warnings.add(`${kind} left out: ${error.message}${isUtf8(path) ? '' : WRONG_ENCODING}`);
        return found;
      });
      this.files.set(key, loading);
    }
    return this.files.get(key) as Promise<T | undefined>;
  }
}
