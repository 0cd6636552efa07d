import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import type { Flaws } from '../flaws.ts';
import type { Pacer } from '../pacer.ts';
import { keyword, Scanner } from '../scanner.ts';
import type { Header } from './header.ts';
import { cutOff, type Numbers, type Table } from './table.ts';

const COMMENT = keyword('comment');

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

export async function readText(
  bytes: Bytes,
  header: Header,
  tables: Table[],
  pacer: Pacer,
  flaws: Flaws,
): Promise<void> {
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
