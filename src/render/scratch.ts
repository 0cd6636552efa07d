import type { DataTexture } from '../gl/data-texture.ts';

/** A share of the data texture for tables that are written anew from time to time, while the draw list stays. */
export class Scratch {
  private readonly dataTexture: DataTexture;
  private start = 0;
  private end = 0;
  private next = 0;

  constructor(dataTexture: DataTexture) {
    this.dataTexture = dataTexture;
  }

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
    return (this.next += texels) - texels;
  };
}
