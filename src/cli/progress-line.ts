import type { Progress } from '../convert/conversion.ts';

/** In a log, a line is printed when the work has got this much further. */
const LOG_STEP = 0.1;
/** Goes to the start of the line, and erases it. */
const ERASE = '\r\x1b[K';

/** Progress on standard error: one line that changes in a terminal, and a few lines anywhere else. */
export class ProgressLine {
  private due = 0;

  readonly show = ({ stage, fraction }: Progress): void => {
    const line = `${String(Math.floor(fraction * 100)).padStart(3)}% ${stage}`;
    if (process.stderr.isTTY) process.stderr.write(ERASE + line);
    else if (fraction >= this.due) {
      process.stderr.write(`${line}\n`);
      this.due = fraction + LOG_STEP;
    }
  };

  clear(): void {
    if (process.stderr.isTTY) process.stderr.write(ERASE);
  }
}
