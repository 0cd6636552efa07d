/** Counts the seconds of frames, but for the longest: that one may have gone on a driver's first use of a program. */
export class Stopwatch {
  /** With the longest. */
  total = 0;
  private longest = 0;

  get worked(): number {
    return this.total - this.longest;
  }

  add(seconds: number): void {
    this.total += seconds;
    this.longest = Math.max(this.longest, seconds);
  }

  reset(): void {
    this.total = this.longest = 0;
  }
}
