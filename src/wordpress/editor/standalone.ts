// The media library renames files and has no folders, so one file there cannot name another.
import { fileName, typeOf } from '../../../docs/playground/work/file-kinds.ts';

/** Paths are resolved as URLs under this, which is never fetched. */
const ROOT = 'file:///';

const urlOf = (path: string) => new URL(path.split('/').map(encodeURIComponent).join('/'), ROOT);

/** Returns a function that finds which of `paths` a URL means, however it is spelt, in the file at `from`. */
export function pathFinder(paths: string[], from = ''): (url: string) => string | undefined {
  return (url) => {
    try {
      const wanted = decodeURIComponent(new URL(url, urlOf(from)).href);
      return paths.find((path) => ROOT + path === wanted);
    } catch {
      // It is no URL, or has a bare `%`.
      return paths.find((path) => path === url);
    }
  };
}

function dataUrlOf(file: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(file);
  return new Promise((resolve, reject) => {
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
  });
}

/** The file at `path`, with the files that it names inside it. */
export async function standalone(path: string, entries: Map<string, Blob>): Promise<Blob> {
  const [file, paths, name] = [entries.get(path)!, [...entries.keys()], `“${fileName(path)}”`];
  if (typeOf(path) === 'obj' && paths.some((other) => typeOf(other) === 'mtl')) {
    throw new Error(`${name} has an MTL file, which the media library cannot keep beside it. Export it as GLB.`);
  }
  if (typeOf(path) !== 'gltf') return file;

  const gltf = (await new Response(file).json().catch(() => {
    throw new Error(`${name} is not a whole glTF file. Export or download it again.`);
  })) as Partial<Record<'buffers' | 'images', { uri?: string }[]>>;
  const find = pathFinder(paths, path);
  for (const resource of [...(gltf.buffers ?? []), ...(gltf.images ?? [])]) {
    const { uri } = resource;
    if (!uri || /^(data|https?):/.test(uri)) continue;
    // Files that are chosen together have lost their folders.
    const found = find(uri) ?? find(fileName(uri));
    if (!found) throw new Error(`${name} needs “${uri}”. Choose them together, or in a zip.`);
    resource.uri = await dataUrlOf(entries.get(found)!);
  }
  return new Blob([JSON.stringify(gltf)]);
}
