// Every file format that we read or can name: how to tell it, and what to do if we don't read it.
/* oxlint-disable no-control-regex -- Signatures are bytes. */
import { LoadError } from './errors.ts';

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
const zipWith = (entry: RegExp) => (head: string, bytes: Uint8Array) =>
  head.startsWith('PK\x03\x04') && entry.test(head + latin1(bytes.subarray(-32_768)));

/** Binary STL has no magic number, only a triangle count that agrees with its length. */
const isStl: Test = (head, { buffer, byteOffset, length }) =>
  /^\s*(solid|facet)/i.test(head) ||
  (length > 84 && new DataView(buffer, byteOffset).getUint32(80, true) * 50 + 84 === length);
/** If it has been padded or cut off, there is still a text header and a count of less than 2²⁴. */
const DAMAGED_STL = /^(?!PK\x03)[\0-\x7f]{80}(?!\0\0)[^]{3}\0/;

const EXPORT = 'export it as GLB';
const VIA_STEP = `${EXPORT}, or as STEP for "npx effect-scene convert"`;
const CONVERT = 'convert it to GLB with "npx effect-scene convert", or in the playground';
const RESAVE = 'save it as PNG, JPEG, WebP or AVIF';

/** Where signatures overlap, the earlier row wins. */
export const MODEL_FORMATS: Format[] = [
  { name: 'STL', extensions: ['stl'], signature: isStl, resembles: DAMAGED_STL },
  { name: 'glTF', extensions: ['glb', 'gltf'], signature: /^(glTF|\s*\{)/ },
  {
    name: 'OBJ',
    extensions: ['obj'],
    resembles: (head) => /^\s*(#|([vog]|mtllib)\s)/m.test(head) && !head.includes('\0'),
  },
  { name: '3MF', extensions: ['3mf'], signature: zipWith(/3D\/[^\0]*\.model/i) },
  { name: 'PLY', extensions: ['ply'], signature: /^ply\s/i },
  { name: 'STEP', extensions: ['step', 'stp'], signature: /^\s*(\/\*[^]*?\*\/\s*)?ISO-10303-21/, advice: CONVERT },
  { name: 'compressed STEP', extensions: ['stpz'], advice: `unpack it, then ${CONVERT}` },
  { name: 'IGES', extensions: ['iges', 'igs'], signature: /^.{72}S[ 0]{6}1\s/, advice: VIA_STEP },
  { name: 'FreeCAD', extensions: ['fcstd'], signature: zipWith(/\0Document\.xml/), advice: VIA_STEP },
  { name: 'Open CASCADE', extensions: ['brep'], signature: /^(DBRep_\w+)?\s*CASCADE Topology/, advice: VIA_STEP },
  { name: 'Rhino', extensions: ['3dm'], signature: /^3D Geometry File Format/, advice: VIA_STEP },
  { name: 'Parasolid', extensions: ['x_t', 'x_b'], signature: /^\*\*ABCDEFGHIJKLM/, advice: VIA_STEP },
  { name: 'SolidWorks', extensions: ['sldprt', 'sldasm'], advice: VIA_STEP },
  { name: 'Inventor', extensions: ['ipt', 'iam'], advice: VIA_STEP },
  { name: 'Fusion', extensions: ['f3d', 'f3z'], advice: VIA_STEP },
  { name: 'CATIA', extensions: ['catpart', 'catproduct'], signature: /^V5_CFV2/, advice: VIA_STEP },
  { name: 'DWG', extensions: ['dwg'], signature: /^AC10\d\d\0/, advice: VIA_STEP },
  { name: 'DXF', extensions: ['dxf'], signature: /^(AutoCAD Binary|\s*(999\s.*\s+)?0\s+SECTION\s)/, advice: VIA_STEP },
  { name: 'OpenSCAD', extensions: ['scad'], advice: 'export it as STL' },
  { name: 'SketchUp', extensions: ['skp'], signature: /^\xff\xfe\xff.S\0k\0e\0t\0c\0h\0/s, advice: EXPORT },
  { name: 'VRML', extensions: ['wrl', 'vrml'], signature: /^\s*#VRML V\d/, advice: EXPORT },
  { name: 'Open Inventor', extensions: ['iv'], signature: /^#Inventor V\d/, advice: EXPORT },
  { name: 'X3D', extensions: ['x3d', 'x3dv'], signature: /^#X3D V\d|^\s*(<[^]*)?<X3D\s/, advice: EXPORT },
  { name: 'COLLADA', extensions: ['dae'], signature: /^\s*(<[^]*)?<COLLADA\s/, advice: EXPORT },
  { name: 'AMF', extensions: ['amf'], resembles: /^\s*(<[^]*)?<amf[\s>]/, advice: EXPORT },
  { name: 'OFF', extensions: ['off'], signature: /^C?N?OFF\s+[\d#]/, advice: EXPORT },
  { name: 'FBX', extensions: ['fbx'], signature: /^(Kaydara FBX|; FBX)/, advice: EXPORT },
  { name: '3ds Max', extensions: ['3ds', 'max'], advice: EXPORT },
  { name: 'Blender', extensions: ['blend'], resembles: /^BLENDER/, advice: EXPORT },
  { name: 'USDZ', extensions: ['usdz'], signature: zipWith(/^[^]{30}[ -~]*\.usd/), advice: EXPORT },
  { name: 'USD', extensions: ['usd', 'usda', 'usdc'], signature: /^(PXR-USDC|#usda)/, advice: EXPORT },
];

export const IMAGE_FORMATS: Format[] = [
  { name: 'PNG', extensions: ['png'], signature: /^\x89PNG/ },
  { name: 'JPEG', extensions: ['jpg', 'jpeg'], signature: /^\xff\xd8\xff/ },
  { name: 'WebP', extensions: ['webp'], signature: /^RIFF.{4}WEBP/s },
  { name: 'AVIF', extensions: ['avif'], signature: /^.{4}ftyp(.{4}){0,8}avi[fs]/s },
  { name: 'GIF', extensions: ['gif'], signature: /^GIF8/ },
  { name: 'BMP', extensions: ['bmp'], signature: /^BM.{4}\0{4}/s },
  { name: 'KTX2', extensions: ['ktx2'], signature: /^\xabKTX 2/ },
  { name: 'SVG', extensions: ['svg'], signature: /^\s*<(!doctype )?svg/i, resembles: /^\s*<[?!][^]*<svg/i },
  { name: 'Radiance', extensions: ['hdr'], signature: /^#\?/ },
  { name: 'OpenEXR', extensions: ['exr'], signature: /^v\/1\x01/, advice: 'save it as Radiance .hdr' },
  { name: 'TIFF', extensions: ['tif', 'tiff'], signature: /^(II\*\0|MM\0\*)/, advice: RESAVE },
  { name: 'Photoshop', extensions: ['psd'], signature: /^8BPS/, advice: RESAVE },
  { name: 'DDS', extensions: ['dds'], signature: /^DDS \|/, advice: RESAVE },
  { name: 'TGA', extensions: ['tga'], advice: RESAVE },
];

/** What comes in place of a file of any format. Each name continues "it is". */
export const WRAPPERS: Format[] = [
  {
    name: 'a Git LFS pointer, not the file itself',
    signature: /^version https:\/\/git-lfs/,
    advice: 'publish the file that it stands for',
  },
  {
    name: 'an HTML page, such as a share, sign-in or "not found" page',
    signature: /^\s*(<\?xml[^>]*>\s*)?(<!--[^]*?-->\s*)*<(!doctype html|html|head|body|meta|script|title)/i,
    advice: 'use a direct link to the file',
  },
  {
    name: 'a zip or other archive',
    resembles: /^(PK[\0-\x07]|Rar!|7z\xbc)/,
    advice: 'unpack it and use the file inside',
  },
  { name: 'gzipped', resembles: /^\x1f\x8b/, advice: 'have the server send "Content-Encoding: gzip" with it' },
  { name: 'saved as UTF-16', signature: /^(\xff\xfe|\xfe\xff)/, advice: 'save it as UTF-8' },
];

const FORMATS = [...MODEL_FORMATS, ...IMAGE_FORMATS, ...WRAPPERS];

/** By the last known extension in a file's name or URL. A download link may have it in its query. */
export function formatByName(name: string): Format | undefined {
  if (/^data:/i.test(name)) return undefined;
  const written = name.toLowerCase().match(/(?<=\.)\w+(?=$|[?#&])/g) ?? [];
  return written.flatMap((extension) => FORMATS.find(({ extensions }) => extensions?.includes(extension)) ?? []).at(-1);
}

/** A file's bytes decide. Its name counts where they leave doubt. */
export function identify(bytes: Uint8Array, name = ''): Format | undefined {
  const head = latin1(bytes.subarray(0, 4096)).replace(/^\xef\xbb\xbf/, '');
  const passes = (test?: Test) => (test instanceof RegExp ? test.test(head) : test?.(head, bytes));
  const named = formatByName(name);
  return (
    FORMATS.find(({ signature }) => passes(signature)) ??
    // Many programs save a zip, or text with comments, under an extension of their own.
    (named?.advice && !named.signature ? named : undefined) ??
    FORMATS.find(({ resembles }) => passes(resembles)) ??
    MODEL_FORMATS.find((format) => format === named && !format.advice)
  );
}

/** Names a format that has advice, and the way out. */
export const refusalOf = (format: Format): LoadError =>
  WRAPPERS.includes(format)
    ? new LoadError(`it is ${format.name}; ${format.advice}`)
    : new LoadError(`its format is ${format.name}, which is not supported; ${format.advice}`, 'unsupported');
