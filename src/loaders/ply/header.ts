import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';

export interface NumberType {
  bytes: number;
  kind: 'signed' | 'unsigned' | 'float';
}

export interface Property {
  /** In lower case. */
  name: string;
  type: NumberType;
  /** Makes it a list, which starts with its length. */
  lengthType?: NumberType;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

export interface Header {
  format: 'ascii' | 'binary_little_endian' | 'binary_big_endian';
  elements: Element[];
  /** From MeshLab's `comment TextureFile` lines. */
  textures: string[];
  /** How many lines and bytes come before the data. */
  lines: number;
  length: number;
}

/** A header is a few hundred bytes, or a few thousand with comments. */
const MAX_HEADER_BYTES = 2 ** 16;
const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;

const TYPES = new Map(
  (
    [
      ['char int8', 1, 'signed'],
      ['uchar uint8', 1, 'unsigned'],
      ['short int16', 2, 'signed'],
      ['ushort uint16', 2, 'unsigned'],
      ['int int32', 4, 'signed'],
      ['uint uint32', 4, 'unsigned'],
      ['int64', 8, 'signed'],
      ['uint64', 8, 'unsigned'],
      ['float float32', 4, 'float'],
      ['double float64', 8, 'float'],
    ] as const
  ).flatMap(([names, bytes, kind]) => names.split(' ').map((name): [string, NumberType] => [name, { bytes, kind }])),
);

function readProperty(words: string[]): Property | undefined {
  const isList = words[0] === 'list';
  const [lengthType, type] = isList ? [TYPES.get(words[1]), TYPES.get(words[2])] : [undefined, TYPES.get(words[0])];
  const name = words.slice(isList ? 3 : 1).join('_');
  return type && name && (lengthType || !isList) ? { name, type, lengthType } : undefined;
}

/** Binary data may start with a line feed, so the last line ends just as the first does. */
function measure(bytes: Bytes): number {
  // This encoding has one character for each byte.
  const head = new TextDecoder('latin1').decode(bytes.subarray(0, MAX_HEADER_BYTES));
  if (!/^[^a-z]*ply\s/i.test(head)) throw new LoadError('it is not a PLY file, which starts with "ply"');
  const end = (
    head.includes('ply\r\n') || !head.includes('ply\r') ? /^[ \t]*end_header[^\n]*(\n|$)/im : /end_header *\r/i
  ).exec(head);
  if (!end) throw new LoadError('its header is cut off: there is no "end_header"');
  return end.index + end[0].length;
}

export function readHeader(bytes: Bytes): Header {
  const length = measure(bytes);
  const lines = new TextDecoder()
    .decode(bytes.subarray(0, length))
    .trim()
    .split(/\r\n|\r|\n/);
  const elements: Element[] = [];
  const textures: string[] = [];
  let format: Header['format'] | undefined;
  lines.forEach((line, at) => {
    const [keyword, ...words] = line.trim().toLowerCase().split(/\s+/);
    const refuse = (problem: string): never => {
      throw new LoadError(`line ${at + 1} ("${line.trim().slice(0, 60)}") ${problem}`);
    };
    if (keyword === 'format') format = FORMATS.find((each) => each === words[0]) ?? refuse('names an unknown format');
    else if (keyword === 'element') {
      if (!/^\d+$/.test(words[1])) refuse('has no count');
      elements.push({ name: words[0], count: Number(words[1]), properties: [] });
    } else if (keyword === 'property') {
      const element = elements.at(-1) ?? refuse('comes before any element');
      element.properties.push(readProperty(words) ?? refuse('has an unknown type or no name'));
    } else if (keyword === 'comment' && words[0] === 'texturefile')
      textures.push(line.trim().replace(/^\S+\s+\S+\s*/, ''));
  });
  if (!format) throw new LoadError('its header has no "format" line');
  return { format, elements, textures, lines: lines.filter((line) => line.trim()).length, length };
}
