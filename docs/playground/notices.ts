export interface Notice {
  text: string;
  isError?: boolean;
  /** Of something that takes a while, from 0 to 1. */
  progress?: number;
  /** Buttons, by their labels. */
  actions?: Record<string, () => unknown>;
}

/** The outcome of the last action. It fades, unless it is an error, offers a choice or is still under way. */
export class Notices {
  current?: Notice;
  private fading?: ReturnType<typeof setTimeout>;

  /** In milliseconds: a notice stays for as long as it takes to notice it, and then to read it. */
  private static readonly STAY = { least: 3000, perLetter: 70 };

  constructor(private readonly onChange: () => void) {}

  tell(text: string, actions?: Notice['actions']): void {
    this.show({ text, actions });
    if (!actions)
      this.fading = setTimeout(() => this.clear(), Notices.STAY.least + text.length * Notices.STAY.perLetter);
  }

  /** For what takes a while. */
  busy(text: string, actions?: Notice['actions'], progress?: number): void {
    this.show({ text, actions, progress });
  }

  warn(text: string, actions?: Notice['actions']): void {
    this.show({ text, actions, isError: true });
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

export const formatList = (things: string[]): string =>
  new Intl.ListFormat('en-GB').format(
    things.length > 5 ? [...things.slice(0, 4), `${things.length - 4} more`] : things,
  );
