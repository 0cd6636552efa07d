// Reads what is dropped or chosen: files, folders and zips.
import { unzip, type UnzipFileInfo, type Unzipped } from 'fflate';
import { readPage } from '../markup/page.ts';
import {
  explainRefusal,
  fileName,
  isForeignModel,
  isModel,
  isPage,
  isStep,
  isUsable,
  isZip,
  typeOf,
} from './file-kinds.ts';
import type { Entry } from './files.ts';

const MAX_FILES = 5000;
const MAX_BYTES = 1e9;
/** How much of a glTF or MTL file is searched for file names. A longer glTF file has its data inside. */
const TEXT_READ = 4e6;

export interface Incoming {
  entries: Entry[];
  /** The files that are of no use here. */
  ignored: Entry[];
  /** A page with a scene, such as a download's. The entries' paths are then relative to it. */
  page?: { name: string; text: string };
}

/** What systems keep beside people's files: dot files, a Mac's resource forks, and Unity's `.meta` files. */
const isHidden = (path: string) => /(^|\/)(\.|__MACOSX)|\.meta$/.test(path);
const depthOf = ([path]: Entry) => path.split('/').length;

function checkCount(count: number): void {
  if (count > MAX_FILES) throw new Error(`That is more than ${MAX_FILES} files. Choose the model's own folder.`);
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) {
    throw new Error(`That is more than ${MAX_BYTES / 1e9} GB of files. Choose one model, with its textures.`);
  }
}

/** The extensions that the glTF and MTL files mention. A `.tga` is kept, so as not to be called missing. */
async function typesNamedBy(entries: Entry[]): Promise<Set<string>> {
  const types = new Set<string>();
  for (const [path, file] of entries) {
    if (!/\.(gltf|mtl)$/i.test(path)) continue;
    const text = await file.slice(0, TEXT_READ).text();
    for (const [, type] of text.matchAll(/(?:"uri"\s*:\s*"|^[ \t]*(?:map_\w+|bump|norm)\s)[^"\n]{0,300}\.(\w+)/gim))
      types.add(type.toLowerCase());
  }
  return types;
}

async function readEntry(entry: FileSystemEntry, found: Entry[]): Promise<void> {
  if (isHidden(entry.name)) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return checkCount(found.push([entry.fullPath.slice(1), file]));
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readSome = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some; (some = await readSome()).length;) for (const child of some) await readEntry(child, found);
}

async function unpack([path, zip]: Entry): Promise<Entry[]> {
  checkSize(zip.size);
  const bytes = new Uint8Array(await zip.arrayBuffer());
  const extract = (filter: (file: UnzipFileInfo) => boolean) =>
    new Promise<Unzipped>((resolve, reject) =>
      unzip(bytes, { filter }, (error, files) => (error ? reject(error) : resolve(files))),
    ).catch(() => {
      throw new Error(`“${fileName(path)}” is damaged, cut short or locked with a password.`);
    });
  const isWanted = ({ name }: UnzipFileInfo) => !/[/\\]$/.test(name) && !isHidden(name);
  // The limits are checked against the zip's directory, before anything is inflated.
  const listed: UnzipFileInfo[] = [];
  await extract((file) => (isWanted(file) && listed.push(file), false));
  checkCount(listed.length);
  checkSize(listed.reduce((sum, { size, originalSize }) => sum + Math.max(size, originalSize), 0));
  const files = Object.entries(await extract(isWanted));
  return files.map(([name, content]) => [name.replaceAll('\\', '/'), new Blob([content as BlobPart])]);
}

/** A `File` can no longer be read once its model has been exported again, so each is copied. */
async function copy(entries: Entry[]): Promise<Entry[]> {
  checkSize(entries.reduce((sum, [, { size }]) => sum + size, 0));
  const copies: Entry[] = [];
  // With no type, so that no browser would open an SVG file as a page of this site and run its script.
  for (const [path, file] of entries) copies.push([path.normalize(), new Blob([await file.arrayBuffer()])]);
  return copies;
}

/** The outermost page with a scene, and the files in its folder, less those that each download makes afresh. */
async function findPage(entries: Entry[]): Promise<Incoming | undefined> {
  const pages = entries.filter(([path]) => isPage(path)).sort((a, b) => depthOf(a) - depthOf(b));
  for (const [path, file] of pages) {
    checkSize(file.size);
    const page = readPage(await file.text());
    if (!page) continue;
    const name = fileName(path);
    const folder = path.slice(0, -name.length);
    // A model's folder may have an earlier download in it.
    if (entries.some(([other]) => isModel(other) && !other.startsWith(folder))) continue;
    const own = entries
      .map(([other, content]): Entry => [other.startsWith(folder) ? other.slice(folder.length) : other, content])
      .filter(([other]) => other !== name && other !== page.poster && !other.startsWith('dist/') && !isZip(other));
    return { entries: await copy(own), ignored: [], page: { name, text: page.text } };
  }
  return undefined;
}

async function sort(dropped: Entry[]): Promise<Incoming> {
  checkCount(dropped.length);
  // A zip beside a model or a page is most likely what they were unpacked from.
  const zips = dropped.some(([path]) => isModel(path) || isStep(path) || isPage(path))
    ? []
    : dropped.filter(([path]) => isZip(path));
  const entries = dropped.filter((entry) => !zips.includes(entry));
  for (const zip of zips) {
    checkCount(entries.push(...(await unpack(zip))));
    checkSize(entries.reduce((sum, [, { size }]) => sum + size, 0));
  }
  if (!entries.length) throw new Error('There are no files in that.');
  const page = await findPage(entries);
  if (page) return page;

  const named = await typesNamedBy(entries);
  const isWanted = ([path]: Entry) => isUsable(path) || named.has(typeOf(path));
  const ignored = entries.filter((entry) => !isWanted(entry));
  if (ignored.length === entries.length) {
    throw new Error(await explainRefusal(ignored.find(([path]) => isForeignModel(path)) ?? ignored[0]));
  }
  return { entries: await copy(entries.filter(isWanted)), ignored };
}

export const readChosen = (files: Iterable<File>): Promise<Incoming> =>
  sort(
    [...files].map((file): Entry => [file.webkitRelativePath || file.name, file]).filter(([path]) => !isHidden(path)),
  );

/** It must be called during the event, after which the browser empties `transfer`. */
export async function readDrop(transfer: DataTransfer): Promise<Incoming> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => !!entry);
  if (!entries.some((entry) => entry.isDirectory)) return readChosen(transfer.files);
  const found: Entry[] = [];
  for (const entry of entries) await readEntry(entry, found);
  return sort(found);
}
