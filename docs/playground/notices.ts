export interface Notice {
  text: string;
  isError?: boolean;
  /** Buttons, by their words. */
  offers?: Record<string, () => unknown>;
}

/** The outcome of the last action. It fades, unless it is an error, offers a choice or is still under way. */
export class Notices {
  current?: Notice;
  private fading?: ReturnType<typeof setTimeout>;

  constructor(private readonly onChange: () => void) {}

  tell(text: string, offers?: Notice['offers']): void {
    this.show({ text, offers });
    if (!offers) this.fading = setTimeout(() => this.clear(), 3000 + text.length * 70);
  }

  /** For what takes a while. */
  busy(text: string): void {
    this.show({ text });
  }

  warn(text: string): void {
    this.show({ text, isError: true });
  }

  clear(): void {
    this.show();
  }

  /** Runs an action, and shows why if it fails. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      this.warn((error as Error).message);
    }
  }

  private show(notice?: Notice): void {
    clearTimeout(this.fading);
    this.current = notice;
    this.onChange();
  }
}

export const inWords = (things: string[]): string =>
  new Intl.ListFormat('en-GB').format(
    things.length > 5 ? [...things.slice(0, 4), `${things.length - 4} more`] : things,
  );
