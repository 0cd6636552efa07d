import { SLOW_FRAME } from '../../core/index.ts';

/** Counts the seconds of frames. */
export class Stopwatch {
  total = 0;
  private slow = 0;
  private longest = 0;

  /**
   * The seconds in frames that the reader would feel as slow. A display held to 30 frames a second has none. The longest
   * is left out too: it may have gone on a driver's first use of a program.
   */
  get strained(): number {
    return this.slow - this.longest;
  }

  add(seconds: number): void {
    this.total += seconds;
    if (seconds <= SLOW_FRAME) return;
    this.slow += seconds;
    this.longest = Math.max(this.longest, seconds);
  }

  reset(): void {
    this.total = this.slow = this.longest = 0;
  }
}
