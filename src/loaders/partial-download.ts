import type { Bytes } from './download.ts';

interface Waiter {
  length: number;
  resolve: (bytes: Bytes) => void;
  onStall: (url: string) => void;
}

/** A file that is still downloading, for a reader that can start on its first bytes. */
export class PartialDownload {
  private bytes = new Uint8Array();
  private hasEnded = false;
  private waiters: Waiter[] = [];

  /** Takes all that has come so far. */
  update(bytes: Bytes, hasEnded = false): void {
    this.bytes = bytes;
    this.hasEnded = hasEnded;
    this.waiters = this.waiters.filter(({ length, resolve }) => !this.has(length) || resolve(bytes));
  }

  stall(url: string): void {
    for (const { onStall } of this.waiters) onStall(url);
  }

  upTo(length: number, onStall: (url: string) => void): Promise<Bytes> {
    return new Promise((resolve) =>
      this.has(length) ? resolve(this.bytes) : this.waiters.push({ length, resolve, onStall }),
    );
  }

  private has(length: number): boolean {
    return this.hasEnded || length <= this.bytes.length;
  }
}
