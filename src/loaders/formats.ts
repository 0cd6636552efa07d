// Every file format that we read or can name: how to tell it, and what to do if we don't read it.
/* oxlint-disable no-control-regex -- Signatures are bytes. */
import { LoadError } from './errors.ts';
import {
  findByContent,
  findByName,
  type Format,
  READABLE_IMAGES,
  READABLE_MODELS,
  zipWith,
} from './readable-formats.ts';

const EXPORT = 'export it as GLB';
const VIA_STEP = `${EXPORT}, or as STEP for "npx effect-scene convert"`;
const CONVERT = 'convert it to GLB with "npx effect-scene convert", or in the playground';
const RESAVE = 'save it as PNG, JPEG, WebP or AVIF';

/** Where signatures overlap, the earlier row wins. */
export const MODEL_FORMATS: Format[] = [
  ...READABLE_MODELS,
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
  ...READABLE_IMAGES,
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

export const formatByName = (name: string): Format | undefined => findByName(name, FORMATS);

/** A file's bytes decide. Its name counts where they leave doubt. */
export function identify(bytes: Uint8Array, name = ''): Format | undefined {
  const named = formatByName(name);
  return (
    findByContent(bytes, 'signature', FORMATS) ??
    // Many programs save a zip, or text with comments, under an extension of their own.
    (named?.advice && !named.signature ? named : undefined) ??
    findByContent(bytes, 'resembles', FORMATS) ??
    MODEL_FORMATS.find((format) => format === named && !format.advice)
  );
}

/** Names a format that has advice, and the way out. */
export const refusalOf = (format: Format): LoadError =>
  WRAPPERS.includes(format)
    ? new LoadError(`it is ${format.name}; ${format.advice}`)
    : new LoadError(`its format is ${format.name}, which is not supported; ${format.advice}`, 'unsupported');

/** The format of a model that we read. Throws what the file is instead, and what to do about it. */
export function modelFormatOf(bytes: Uint8Array, name?: string): Format {
  const format = identify(bytes, name);
  const known = READABLE_MODELS.map((each) => each.name).join(', ');
  if (!format) throw new LoadError(`it is not a model in a format that is supported (${known})`, 'unsupported');
  if (IMAGE_FORMATS.includes(format)) throw new LoadError('it is an image, not a model');
  if (format.advice) throw refusalOf(format);
  return format;
}
