// Files that the reader dropped on the page have no folder to be relative to. Their URL carries one instead:
//
//   `${URL.createObjectURL(model)}#${new URLSearchParams({ name, files: JSON.stringify(files) })}`
//
// `name` is the model's own path, such as "robot/scene.gltf", and `files` maps the path of each other file to its
// blob: URL. Only a model that is itself a blob: URL is read in this way.
import { LoadError } from './errors.ts';

export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** People drop from disks that ignore case, and that compose accents in different ways. */
const comparable = (path: string) => path.replace(/^\//, '').normalize().toLowerCase();

/** The path of the dropped file that `url` stands for, if it does. */
export const droppedName = (url: string): string | null =>
  url.startsWith('blob:') ? new URLSearchParams(url.split('#')[1]).get('name') : null;

/** A URI's escapes as text. Bytes that are not UTF-8 become U+FFFD, where `decodeURIComponent` would throw. */
const decodePath = (path: string) => new URLSearchParams(`p=${path.replace(/[+&]/g, encodeURIComponent)}`).get('p')!;

/** `uris` are spellings of one name. */
export function findDropped(uris: string[], modelUrl: string): string {
  const settings = new URLSearchParams(new URL(modelUrl).hash.slice(1));
  const files = Object.entries(JSON.parse(settings.get('files') ?? '{}') as Record<string, string>);
  const folder = (droppedName(modelUrl) ?? '').split('/').map(encodeURIComponent).join('/');
  const wanted = uris.map((uri) => comparable(decodePath(new URL(uri, new URL(folder, 'file:///')).pathname)));
  // Files picked one by one have lost their folders.
  const found =
    files.find(([path]) => wanted.includes(comparable(path))) ??
    files.find(([path]) => wanted.map(fileName).includes(fileName(comparable(path))));
  if (found?.[1].startsWith('blob:')) return found[1];
  throw new LoadError(`"${decodePath(uris[0])}" is not among the files that came with the model`);
}
