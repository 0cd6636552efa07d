import type { Bytes } from '../download.ts';
import { MAX_CORNERS } from '../limits.ts';
import type { Pacer } from '../pacer.ts';
import type { Element, Header, NumberType, Property } from './header.ts';
import { type Column, cutOff, type Numbers, type Table } from './table.ts';

class BinaryNumbers implements Numbers {
  at = 0;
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

  /** Reads one number from each of some rows, into every `step`th place of `values`. The common types have tight loops. */
  copy(
    type: NumberType,
    at: number,
    stride: number,
    values: Column['values'],
    from: number,
    to: number,
    step: number,
  ): void {
    const { data, isLittle } = this;
    if (type.bytes === 4 && type.kind === 'float') {
      for (let i = from; i < to; i += step, at += stride) values[i] = data.getFloat32(at, isLittle);
    } else if (type.bytes === 4 && values instanceof Int32Array) {
      for (let i = from; i < to; i += step, at += stride) values[i] = data.getInt32(at, isLittle);
    } else if (type.bytes === 1 && type.kind === 'unsigned') {
      for (let i = from; i < to; i += step, at += stride) values[i] = data.getUint8(at);
    } else {
      for (let i = from; i < to; i += step, at += stride) {
        this.at = at;
        values[i] = this.next(type);
      }
    }
  }

  nextLength({ lengthType, type }: Property): number {
    const length = this.next(lengthType!);
    if (!(Number.isInteger(length) && length >= 0 && length * type.bytes <= this.left)) throw cutOff(this.element);
    return length;
  }
}

/** Rows are read in batches of this many. */
const BATCH = 4096;
const lengths = new Int32Array(BATCH);

/**
 * Most rows are laid out like the one before, and a batch of those is read a column at a time, which is several times
 * as quick. Returns false, having read nothing, for any other batch.
 */
function readAlike(table: Table, numbers: BinaryNumbers, from: number, to: number): boolean {
  const start = numbers.at;
  const room = numbers.left;
  const fields = table.element.properties.map((property) => {
    const { type, lengthType } = property;
    const at = numbers.at;
    const length = lengthType ? numbers.nextLength(property) : 1;
    const first = numbers.at;
    numbers.at += length * type.bytes;
    return { type, lengthType, at, first, length };
  });
  const stride = numbers.at - start;
  const rows = to - from;
  const isAlike =
    rows * stride <= room &&
    fields.every(({ lengthType, at, length }) => {
      if (!lengthType) return true;
      numbers.copy(lengthType, at, stride, lengths, 0, rows, 1);
      for (let row = 0; row < rows; row++) if (lengths[row] !== length) return false;
      return length <= MAX_CORNERS;
    });
  fields.forEach(({ type, first, length }, place) => {
    const column = isAlike && table.columns[place];
    if (!column) return;
    const offset = column.starts ? column.open(from, length, rows) : from;
    for (let i = 0; i < length; i++) {
      numbers.copy(type, first + i * type.bytes, stride, column.values, offset + i, offset + rows * length, length);
    }
  });
  numbers.at = isAlike ? start + rows * stride : start;
  return isAlike;
}

export async function readBinary(bytes: Bytes, header: Header, tables: Table[], pacer: Pacer): Promise<void> {
  const data = new DataView(bytes.buffer, bytes.byteOffset + header.length, bytes.length - header.length);
  const numbers = new BinaryNumbers(data, header.format === 'binary_little_endian');
  for (const table of tables) {
    numbers.element = table.element;
    const read = (from: number, to: number) => {
      if (!readAlike(table, numbers, from, to)) for (let row = from; row < to; row++) table.readRow(row, numbers);
    };
    await pacer.each(table.count, read, BATCH);
  }
}
