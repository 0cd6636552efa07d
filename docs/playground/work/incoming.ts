// Reads what is dropped or chosen.
import { type Entry, fileName, isModel } from './files.ts';

const MAX_FILES = 5000;
const MAX_BYTES = 1e9;

const isHidden = (path: string) => /(^|\/)(\.|__MACOSX)/.test(path);
export const isPicture = (path: string): boolean => /\.(png|jpe?g|webp|avif|gif|svg|bmp)$/i.test(path);
const isUsable = (path: string) => isModel(path) || isPicture(path) || /\.(hdr|ktx2|bin|mtl|glsl|frag)$/i.test(path);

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
  const usable = entries.filter(([path]) => isUsable(path));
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
