// The files that a shader asks for by `#include`, `UsePass` and `Fallback`.
import { AssetCache, LoadError, loadFile } from '../../core/index.ts';
import { MissingInclude, type ShaderError } from '../../shaderlab/error.ts';
import { decodeShader } from '../../shaderlab/lab/decode.ts';
import { MissingShader } from '../../shaderlab/lab/select.ts';
import { type LibraryPart, loadLibrary, MissingLibrary } from '../../shaderlab/library/files.ts';
import type { Source } from '../../shaderlab/program.ts';

/** A part of the compiler's own library is waited for as a file is, under a URL that starts with this. */
const LIBRARY = 'library:';

async function loadLibraryAt(url: string): Promise<{ text: string }> {
  await loadLibrary(url.slice(LIBRARY.length) as LibraryPart).catch((cause: Error) => {
    throw new LoadError(`Could not load Unity's shader library (${cause.message})`, 'script', { cause });
  });
  return { text: '' };
}

function readText(bytes: Uint8Array): { text: string } {
  const text = decodeShader(bytes);
  if (text.includes('\0')) throw new LoadError('it is not text in UTF-8');
  if (/^\s*</.test(text)) throw new LoadError('it is a web page, not a shader');
  return { text };
}

export const shaderFiles = new AssetCache<{ text: string }>((url, signal, { credentials }) =>
  url.startsWith(LIBRARY) ? loadLibraryAt(url) : loadFile(url, signal, readText, { credentials }),
);

const baseName = (path: string) => path.split(/[/\\]/).at(-1)!;

/** The files that one element has so far. */
export class Folder {
  /** Those that are written in the page, by their `name`. */
  written = new Map<string, string>();
  /** By URL. One that could not be fetched has no text. */
  readonly fetched = new Map<string, string | undefined>();
  /** The URL that paths in the page's own scripts start from. */
  base = '';

  readonly include = (path: string, from: string): Source | undefined => {
    const names = [...this.written.keys()];
    const isSame = (one: string, other: string) => one.toLowerCase() === other.toLowerCase();
    const name = names.find((it) => isSame(it, path)) ?? names.find((it) => isSame(baseName(it), baseName(path)));
    if (name !== undefined) return { file: name, line: 1, text: this.written.get(name)! };
    const url = this.placesOf(path, from).find((place) => this.fetched.get(place) !== undefined);
    return url ? { file: url, line: 1, text: this.fetched.get(url)! } : undefined;
  };

  /** The first file that has a shader of this name. */
  readonly shader = (name: string): Source | undefined => {
    const namesIn = (text: string) =>
      Array.from(text.matchAll(/\bshader\s*"(.*?)"/gi), ([, found]) => found.toLowerCase());
    const [file, text] =
      [...this.written, ...this.fetched].find(([, it]) => it && namesIn(it).includes(name.toLowerCase())) ?? [];
    return text ? { file: file!, line: 1, text } : undefined;
  };

  /** The next URL at which to look for what an error says is missing. */
  nextPlace(error: ShaderError): string | undefined {
    if (error instanceof MissingLibrary)
      return this.fetched.has(LIBRARY + error.part) ? undefined : LIBRARY + error.part;
    // A shader's file is most often called after the last part of its name.
    const guesses = (name: string) => [name, name.replaceAll(' ', '')].map((it) => `${baseName(it)}.shader`);
    const paths =
      error instanceof MissingInclude ? [error.path] : error instanceof MissingShader ? guesses(error.shader) : [];
    return paths.flatMap((path) => this.placesOf(path, error.file)).find((url) => !this.fetched.has(url));
  }

  /** A path from the root of a Unity project means nothing here, so its file may also lie beside the one that names it. */
  private placesOf(path: string, from: string): string[] {
    const base = /^https?:/.test(from) ? from : this.base;
    // Unity's packages are not on the page's host, and a shader has no say in which host is asked.
    if (/^(Packages\/com\.unity\.|[/\\\s]|[^/]*:)/i.test(path) || /^(data|blob|about):/.test(base)) return [];
    const escaped = (text: string) => text.split(/[/\\]/).map(encodeURIComponent).join('/');
    return [...new Set([path, baseName(path)].map((each) => new URL(escaped(each), base).href))];
  }
}
