import type { DataTexture } from '../gl/data-texture.ts';

/** An arena in the data texture, for tables that are rewritten while the draw list stays the same. */
export class Scratch {
  private start = 0;
  private end = 0;
  private next = 0;

  constructor(private readonly dataTexture: DataTexture) {}

  /** Frees all that it has given out. */
  reset(): void {
    this.next = this.start;
  }

  readonly allocate = (texels: number): number => {
    if (this.next + texels > this.end) {
      const size = (this.end - this.start + texels) * 2;
      this.start = this.next = this.dataTexture.allocate(size);
      this.end = this.start + size;
    }
    this.next += texels;
    return this.next - texels;
  };
}
