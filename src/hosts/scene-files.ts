// Finds the files that a scene names. effect_scene_files.py does the same for Python, from the same patterns.
import { readFileSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { unescape } from 'node:querystring';
import patterns from './patterns.json' with { type: 'json' };

const references: Record<string, string | undefined> = patterns.references;

/** The file at a relative URL, if there is one. */
export function fileAt(folder: string, url: string): string | undefined {
  if (/^(\/|[a-z]+:)/i.test(url) || !extname(url)) return undefined;
  const path = resolve(folder, unescape(url).replaceAll('\\', '/'));
  try {
    return statSync(path).isFile() ? path : undefined;
  } catch {
    // It is missing, or the value is text that no file could be named by.
    return undefined;
  }
}

/** Replaces each attribute that `replace` gives a URL for. Any may be one: a shader's textures have names of their own. */
export function mapUrls(html: string, replace: (url: string) => string | undefined): string {
  const mapUrl = (text: string) => text.replace(/[^\s?#][^?#]*/, (url) => replace(url.trim()) ?? url);
  const mapAttribute = (whole: string, start: string, name: string, ...values: (string | undefined)[]) => {
    if (patterns.namesNoFile.includes(name)) return whole;
    const value = values[0] ?? values[1] ?? values[2]!;
    const mapped = name === 'uses' ? value.split(',').map(mapUrl).join() : mapUrl(value);
    return mapped === value ? whole : `${start}"${mapped}"`;
  };
  return html.replace(RegExp(patterns.tag, 'gi'), (tag, isOpaque) =>
    isOpaque ? tag : tag.replace(RegExp(patterns.attribute, 'g'), mapAttribute),
  );
}

/** The files, and those that they name in turn: buffers, textures, materials and includes. */
export function withReferences(files: Iterable<string>): string[] {
  const found = new Set(files);
  for (const file of found) {
    const pattern = references[extname(file).toLowerCase()];
    if (!pattern) continue;
    for (const [, url] of readFileSync(file, 'utf8').matchAll(RegExp(pattern, 'gm'))) {
      const named = fileAt(dirname(file), url);
      if (named) found.add(named);
    }
  }
  return [...found];
}

export const urlOfPath = (path: string): string => path.split(/[\\/]/).map(encodeURIComponent).join('/');
