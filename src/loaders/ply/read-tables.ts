import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import type { Flaws } from '../flaws.ts';
import { checkLimit, MAX_VERTICES } from '../limits.ts';
import type { Pacer } from '../pacer.ts';
import { keyword, Scanner } from '../scanner.ts';
import type { Element, Header, NumberType, Property } from './header.ts';
import { type Numbers, Table } from './table.ts';

const USED_ELEMENTS = ['vertex', 'face', 'tristrips', 'edge'];
/** An element's later properties are passed over. A Gaussian splat has 62, most of them its view-dependent colour. */
const MAX_KEPT_PROPERTIES = 32;
const COMMENT = keyword('comment');

const cutOff = ({ name, count }: Element) =>
  new LoadError(
    `it is cut off, or holds less than the ${count.toLocaleString('en')} "${name}" rows that its header states`,
  );

class BinaryNumbers implements Numbers {
  private at = 0;
  element!: Element;

  constructor(
    private readonly data: DataView,
    private readonly isLittle: boolean,
  ) {}

  get left(): number {
    return this.data.byteLength - this.at;
  }

  next({ bytes, kind }: NumberType): number {
    const { data, at, isLittle } = this;
    if ((this.at += bytes) > data.byteLength) throw cutOff(this.element);
    if (kind === 'float') return bytes === 4 ? data.getFloat32(at, isLittle) : data.getFloat64(at, isLittle);
    const isSigned = kind === 'signed';
    if (bytes === 1) return isSigned ? data.getInt8(at) : data.getUint8(at);
    if (bytes === 4) return isSigned ? data.getInt32(at, isLittle) : data.getUint32(at, isLittle);
    if (bytes === 2) return isSigned ? data.getInt16(at, isLittle) : data.getUint16(at, isLittle);
    return Number(isSigned ? data.getBigInt64(at, isLittle) : data.getBigUint64(at, isLittle));
  }

  nextLength({ lengthType, type }: Property): number {
    const length = this.next(lengthType!);
    if (!(Number.isInteger(length) && length >= 0 && length * type.bytes <= this.left)) throw cutOff(this.element);
    return length;
  }
}

class TextNumbers implements Numbers {
  constructor(
    private readonly scanner: Scanner,
    private readonly size: number,
  ) {}

  next(): number {
    if (!this.scanner.hasMore()) throw new LoadError(this.scanner.describe('has fewer numbers than the header states'));
    return this.scanner.number();
  }

  nextLength(): number {
    const length = this.next();
    if (Number.isInteger(length) && length >= 0 && length < this.size) return length;
    throw new LoadError(this.scanner.describe('should have the length of a list; the header may state a wrong count'));
  }
}

async function readBinary(bytes: Bytes, header: Header, tables: Table[], pacer: Pacer): Promise<void> {
  const data = new DataView(bytes.buffer, bytes.byteOffset + header.length, bytes.length - header.length);
  const numbers = new BinaryNumbers(data, header.format === 'binary_little_endian');
  for (const table of tables) {
    numbers.element = table.element;
    await pacer.each(table.count, (from, to) => {
      for (let row = from; row < to; row++) table.readRow(row, numbers);
    });
  }
}

async function readText(bytes: Bytes, header: Header, tables: Table[], pacer: Pacer, flaws: Flaws): Promise<void> {
  const scanner = new Scanner(bytes);
  const numbers = new TextNumbers(scanner, bytes.length);
  let headerLines = header.lines;
  let current = 0;
  let row = 0;
  const step = () => {
    if (headerLines) headerLines--;
    else if (!scanner.hasMore() || scanner.isAt(COMMENT)) {
      // A comment.
    } else if (current === tables.length) {
      flaws.note('The model may be incomplete', () =>
        scanner.describe('comes after all the rows that the header states'),
      );
    } else {
      tables[current].readRow(row++, numbers);
      if (scanner.hasMore())
        flaws.note('Some numbers are ignored', () => scanner.describe('has more than the header states'));
      if (row === tables[current].count) [current, row] = [current + 1, 0];
    }
    scanner.skipLine();
  };
  await scanner.run(step, pacer);
  if (current < tables.length) throw cutOff(tables[current].element);
}

/** Reads every element that has data. */
export async function readTables(bytes: Bytes, header: Header, pacer: Pacer, flaws: Flaws): Promise<Table[]> {
  const isText = header.format === 'ascii';
  // The last number of a text file needs no blank after it.
  let room = bytes.length - header.length + Number(isText);
  const tables = header.elements
    .filter(({ count, properties }) => count && properties.length)
    .map((element) => {
      const { name, count, properties } = element;
      if (name === 'vertex') checkLimit(count, MAX_VERTICES, 'vertices');
      if (name === 'face') checkLimit(count, MAX_VERTICES * 2, 'faces');
      // No memory is taken on the header's word alone.
      room -=
        count * properties.reduce((sum, { type, lengthType }) => sum + (isText ? 2 : (lengthType ?? type).bytes), 0);
      if (room < 0) throw cutOff(element);
      const kept = properties
        .filter((each) =>
          each.lengthType ? /^(vertex_ind|texcoord)/.test(each.name) : !each.name.startsWith('f_rest_'),
        )
        .slice(0, USED_ELEMENTS.includes(name) ? MAX_KEPT_PROPERTIES : 0);
      return new Table(element, (property) => kept.includes(property), isText);
    });
  await (isText ? readText(bytes, header, tables, pacer, flaws) : readBinary(bytes, header, tables, pacer));
  return tables;
}
