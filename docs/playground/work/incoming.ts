// Reads what is dropped or chosen.
import { type Entry, fileName, isModel, typeOf } from './files.ts';

const MAX_FILES = 5000;
const MAX_BYTES = 1e9;

const isHidden = (path: string) => /(^|\/)(\.|__MACOSX)/.test(path);
export const isPicture = (path: string): boolean => /\.(png|jpe?g|jfif|webp|avif|gif|svg|bmp)$/i.test(path);
export const isData = (path: string): boolean => /\.(bin|glbin|glbuf|dat|data)$/i.test(path);
const isUsable = (path: string) =>
  isModel(path) || isPicture(path) || isData(path) || /\.(hdr|ktx2|mtl|glsl|frag)$/i.test(path);

/** Of each file. A longer glTF file has its data inside. */
const TEXT_READ = 4e6;

/** The endings that the glTF and MTL files speak of. A `.tga` is kept, so as not to be called missing. */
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

function checkCount(count: number): void {
  if (count > MAX_FILES) throw new Error(`That is more than ${MAX_FILES} files. Choose the model's own folder.`);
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

/** The usable files, copied: a `File` can no longer be read once its model has been exported again. */
async function copyUsable(entries: Entry[]): Promise<Entry[]> {
  checkCount(entries.length);
  if (!entries.length) throw new Error('There are no files in that.');
  const named = await typesNamedBy(entries);
  const usable = entries.filter(([path]) => isUsable(path) || named.has(typeOf(path)));
  if (!usable.length) {
    const name = fileName(entries[0][0]);
    if (/\.exr$/i.test(name)) throw new Error(`“${name}” is an EXR picture. Save it as .hdr to light the scene.`);
    throw new Error(`“${name}” is not a GLB, glTF, OBJ or STL model. Unpack it, or export it as GLB.`);
  }
  if (usable.reduce((sum, [, { size }]) => sum + size, 0) > MAX_BYTES) {
    throw new Error(`That is more than ${MAX_BYTES / 1e9} GB of files. Choose one model, with its textures.`);
  }
  const copies: Entry[] = [];
  // With no type, so that no browser would open an SVG file as a page of this site and run its script.
  for (const [path, file] of usable) copies.push([path.normalize(), new Blob([await file.arrayBuffer()])]);
  return copies;
}

export const readChosen = (files: Iterable<File>): Promise<Entry[]> =>
  copyUsable(
    [...files].map((file): Entry => [file.webkitRelativePath || file.name, file]).filter(([path]) => !isHidden(path)),
  );

/** It must be called during the event, after which the browser empties `transfer`. */
export async function readDrop(transfer: DataTransfer): Promise<Entry[]> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter((entry) => !!entry);
  if (!entries.some((entry) => entry.isDirectory)) return readChosen(transfer.files);
  const found: Entry[] = [];
  for (const entry of entries) await readEntry(entry, found);
  return copyUsable(found);
}
