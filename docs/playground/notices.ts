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
  private isTracking = false;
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

  /** Runs a long job, with a progress bar and Cancel. Resolves to nothing if it is cancelled. */
  async track<T>(
    text: string,
    job: (signal: AbortSignal, onprogress: (done: number) => void) => Promise<T>,
  ): Promise<T | undefined> {
    // There is one notice, so an earlier job could no longer be followed or cancelled.
    if (this.isTracking) throw new Error('Wait for what is under way to finish, or cancel it.');
    const controller = new AbortController();
    const { signal } = controller;
    const cancel = () => {
      controller.abort();
      this.isTracking = false;
      this.tell('Cancelled. Your work is as it was.');
    };
    const onprogress = (done: number) => signal.aborted || this.busy(text, { Cancel: cancel }, done);
    this.isTracking = true;
    onprogress(0);
    try {
      const result = await job(signal, onprogress);
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (!signal.aborted) throw error;
      return undefined;
    } finally {
      if (!signal.aborted) this.isTracking = false;
    }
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
