// The rows of formats.ts for what we read. A sound file needs only these, so pages fetch the rest when one is in doubt.
/* oxlint-disable no-control-regex -- Signatures are bytes. */

/** A pattern is matched against the start of the file, as one character for each byte. */
type Test = RegExp | ((head: string, bytes: Uint8Array) => boolean);

export interface Format {
  name: string;
  /** In lower case, without the dot. */
  extensions?: string[];
  /** Proves the format, whatever the file is called. */
  signature?: Test;
  /** Only suggests it. */
  resembles?: Test;
  /** What to do with such a file. A format that has none is read. */
  advice?: string;
}

const latin1 = (bytes: Uint8Array) => String.fromCharCode(...bytes);

/** A zip lists its files at its end, though the first one's name is also at its start. */
export const zipWith = (entry: RegExp) => (head: string, bytes: Uint8Array) =>
  head.startsWith('PK\x03\x04') && entry.test(head + latin1(bytes.subarray(-32_768)));

/** Binary STL has no magic number, only a triangle count that agrees with its length. */
const isStl: Test = (head, { buffer, byteOffset, length }) =>
  /^\s*(solid|facet)/i.test(head) ||
  (length > 84 && new DataView(buffer, byteOffset).getUint32(80, true) * 50 + 84 === length);
/** If it has been padded or cut off, there is still a text header and a count of less than 2²⁴. */
const DAMAGED_STL = /^(?!PK\x03)[\0-\x7f]{80}(?!\0\0)[^]{3}\0/;

export const READABLE_MODELS: Format[] = [
  { name: 'STL', extensions: ['stl'], signature: isStl, resembles: DAMAGED_STL },
  { name: 'glTF', extensions: ['glb', 'gltf'], signature: /^(glTF|\s*\{)/ },
  {
    name: 'OBJ',
    extensions: ['obj'],
    resembles: (head) => /^\s*(#|([vog]|mtllib)\s)/m.test(head) && !head.includes('\0'),
  },
  { name: '3MF', extensions: ['3mf'], signature: zipWith(/3D\/[^\0]*\.model/i) },
  { name: 'PLY', extensions: ['ply'], signature: /^ply\s/i },
];

export const READABLE_IMAGES: Format[] = [
  { name: 'PNG', extensions: ['png'], signature: /^\x89PNG/ },
  { name: 'JPEG', extensions: ['jpg', 'jpeg'], signature: /^\xff\xd8\xff/ },
  { name: 'WebP', extensions: ['webp'], signature: /^RIFF.{4}WEBP/s },
  { name: 'AVIF', extensions: ['avif'], signature: /^.{4}ftyp(.{4}){0,8}avi[fs]/s },
  { name: 'GIF', extensions: ['gif'], signature: /^GIF8/ },
  { name: 'BMP', extensions: ['bmp'], signature: /^BM.{4}\0{4}/s },
  { name: 'KTX2', extensions: ['ktx2'], signature: /^\xabKTX 2/ },
  { name: 'SVG', extensions: ['svg'], signature: /^\s*<(!doctype )?svg/i, resembles: /^\s*<[?!][^]*<svg/i },
  { name: 'Radiance', extensions: ['hdr'], signature: /^#\?/ },
];

const READABLE = [...READABLE_MODELS, ...READABLE_IMAGES];

/** By the last known extension in a file's name or URL. A download link may have it in its query. */
export function findByName(name: string, formats = READABLE): Format | undefined {
  if (/^data:/i.test(name)) return undefined;
  const written = name.toLowerCase().match(/(?<=\.)\w+(?=$|[?#&])/g) ?? [];
  return written.flatMap((extension) => formats.find(({ extensions }) => extensions?.includes(extension)) ?? []).at(-1);
}

/** The first format whose test of this kind a file passes. */
export function findByContent(
  bytes: Uint8Array,
  kind: 'signature' | 'resembles' = 'signature',
  formats = READABLE,
): Format | undefined {
  const head = latin1(bytes.subarray(0, 4096)).replace(/^\xef\xbb\xbf/, '');
  return formats.find(({ [kind]: test }) => (test instanceof RegExp ? test.test(head) : test?.(head, bytes)));
}
