import { LoadError } from './errors.ts';

/** What is wrong with a file that can be shown all the same. Each kind gives one warning, however often it occurs. */
export class Flaws {
  private readonly kinds = new Map<string, { first: string; count: number }>();

  /** `outcome` says what was done about it, and `describe` what and where it is. */
  note(outcome: string, describe: () => string): void {
    const kind = this.kinds.get(outcome);
    if (kind) kind.count++;
    else this.kinds.set(outcome, { first: describe(), count: 1 });
  }

  get warnings(): string[] {
    return [...this.kinds].map(
      ([outcome, { first, count }]) => `${outcome}: ${first}${count > 1 ? `, and ${count - 1} more` : ''}.`,
    );
  }

  /** For a file of which nothing is left. */
  toError(otherwise: string): Error {
    const [kind] = this.kinds.values();
    return new LoadError(kind?.first ?? otherwise);
  }
}
