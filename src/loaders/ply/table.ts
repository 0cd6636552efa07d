import { LoadError } from '../errors.ts';
import { checkLimit, MAX_CORNERS, MAX_VERTICES } from '../limits.ts';
import type { Element, NumberType, Property } from './header.ts';

/** A triangle strip is one list, and may hold the whole model. */
const MAX_LIST_VALUES = MAX_VERTICES * 6;

export const cutOff = ({ name, count }: Element) =>
  new LoadError(
    `it is cut off, or holds less than the ${count.toLocaleString('en')} "${name}" rows that its header states`,
  );

/** One property's values, for all of an element's rows. */
export class Column {
  values: Float32Array | Float64Array | Int32Array;
  /** Of a list: where each row's values start, and then where the last ones end. */
  readonly starts?: Uint32Array;

  constructor(
    readonly property: Property,
    rows: number,
    needsDoubles: boolean,
  ) {
    const { type, lengthType } = property;
    if (lengthType) this.starts = new Uint32Array(rows + 1);
    const Type = lengthType && type.kind !== 'float' ? Int32Array : needsDoubles ? Float64Array : Float32Array;
    // Most lists are triangles.
    this.values = new Type(lengthType ? rows * 3 : rows);
  }

  /** Makes room for rows of a list that have the same length, and gives the place of the first value. */
  open(row: number, length: number, rows = 1): number {
    const starts = this.starts!;
    const start = starts[row];
    for (let i = 1; i <= rows; i++) starts[row + i] = start + i * length;
    const end = start + rows * length;
    if (end > this.values.length) {
      checkLimit(end, MAX_LIST_VALUES, 'corners');
      const larger = new (this.values.constructor as Int32ArrayConstructor)(end * 2);
      larger.set(this.values);
      this.values = larger;
    }
    return start;
  }
}

/** Gives the file's numbers in turn, whether it is text or binary. */
export interface Numbers {
  next(type: NumberType): number;
  /** The length of a list. Throws if the file can't hold that many. */
  nextLength(property: Property): number;
}

/** One element's data. */
export class Table {
  readonly count: number;
  /** By place among the properties. Those that nothing will use have none. */
  readonly columns: (Column | undefined)[];

  constructor(
    readonly element: Element,
    isWanted: (property: Property) => boolean,
    isText: boolean,
  ) {
    this.count = element.count;
    this.columns = element.properties.map((property) => {
      // Map coordinates need doubles until they are measured from a near origin. Text has any number of digits.
      const needsDoubles = /^[xyz]$/.test(property.name) && (isText || property.type.bytes > 4);
      return isWanted(property) ? new Column(property, this.count, needsDoubles) : undefined;
    });
  }

  readRow(row: number, numbers: Numbers): void {
    const { properties } = this.element;
    for (let i = 0; i < properties.length; i++) {
      const property = properties[i];
      const column = this.columns[i];
      const length = property.lengthType ? numbers.nextLength(property) : 1;
      if (length > MAX_CORNERS && this.element.name === 'face') checkLimit(length, MAX_CORNERS, 'corners in one face');
      const start = column?.starts ? column.open(row, length) : row;
      for (let at = start; at < start + length; at++) {
        const value = numbers.next(property.type);
        if (column) column.values[at] = value;
      }
    }
  }

  get scalars(): Column[] {
    return this.columns.filter((column): column is Column => !!column && !column.starts);
  }

  list(...names: string[]): Column | undefined {
    return this.columns.find((column) => column?.starts && names.includes(column.property.name));
  }

  /** The first of these sets that is complete. Each is written as names with spaces between. */
  find(...sets: string[]): Column[] | undefined {
    const named = (name: string) => this.scalars.find(({ property }) => property.name === name);
    return sets.map((set) => set.split(' ').map(named)).find((set): set is Column[] => set.every(Boolean));
  }
}
