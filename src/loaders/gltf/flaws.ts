import { LoadError } from '../errors.ts';

/** A file with thousands of like flaws would flood the console. */
const MOST_WARNINGS = 20;

/** What is wrong with a file that can be shown all the same. */
export class Flaws {
  readonly warnings: string[] = [];

  readonly warn = (warning: string): void => {
    if (this.warnings.length < MOST_WARNINGS && !this.warnings.includes(warning)) this.warnings.push(warning);
  };

  /** Reads a piece that the model can do without. If that fails, it warns and tells `onFlaw`. */
  attempt<T>(piece: string, read: () => T, onFlaw?: (error: Error) => void): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      this.warn(`${piece} is left out: ${error.message.replace(/\.$/, '')}.`);
      onFlaw?.(error);
      return undefined;
    }
  }
}

/** Follows one of the file's references. */
export function at<T>(list: T[] | undefined, index: number | undefined, kind: string): T {
  const item = list?.[index!];
  if (item === undefined) throw new LoadError(`it refers to ${kind} ${index}, which is out of range`);
  return item;
}

export const isCount = (value: number | undefined): value is number => Number.isInteger(value) && value! >= 0;

export function areFinite(values: ArrayLike<number>, from = 0, to = values.length): boolean {
  for (let i = from; i < to; i++) if (!Number.isFinite(values[i])) return false;
  return true;
}

export function checkFinite<T extends ArrayLike<number>>(values: T, what: string): T {
  if (!areFinite(values)) throw new LoadError(`${what} is not a finite number`);
  return values;
}
