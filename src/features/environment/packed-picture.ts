import { type Gpu, LINEAR, REPEAT, Texture } from '../../core/index.ts';

const BRIGHTEST = 65_000;
/** How many are uploaded in one step. */
const STRIP_TEXELS = 2 ** 19;
const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);
/** By the shared exponent: what turns light into nine bits. */
const SCALES = Float32Array.from({ length: 32 }, (_, exponent) => 2 ** (24 - exponent));

function pack(red: number, green: number, blue: number): number {
  // A little more than the largest, or rounding could carry it into a tenth bit.
  float[0] = Math.max(red, green, blue) * (1 + 1 / 1000);
  const exponent = Math.max((floatBits[0] >> 23) - 111, 0);
  const scale = SCALES[exponent];
  return (red * scale + 0.5) | ((green * scale + 0.5) << 9) | ((blue * scale + 0.5) << 18) | (exponent << 27);
}

/** Linear light in RGB9_E5, which every GPU can filter, at four bytes a texel. */
export class PackedPicture {
  private readonly texels: Uint32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.texels = new Uint32Array(width * height);
  }

  /** A row that is narrower than the picture is followed by its first texel again, for filtering across the seam. */
  setRow(y: number, row: Float32Array): void {
    const { texels, width } = this;
    const count = row.length / 3;
    for (let x = 0; x < count; x++) {
      texels[y * width + x] = pack(
        Math.min(row[x * 3], BRIGHTEST),
        Math.min(row[x * 3 + 1], BRIGHTEST),
        Math.min(row[x * 3 + 2], BRIGHTEST),
      );
    }
    if (count < width) texels[y * width + count] = texels[y * width];
  }

  /** It must be held. Its uploads fill it. */
  textureOn({ resources, bindings }: Gpu): Texture {
    const { width, height, texels } = this;
    return resources.get(this, this, () => {
      const texture = new Texture(bindings, 'rgb9e5', { wrapS: REPEAT, minFilter: LINEAR, magFilter: LINEAR });
      const rows = Math.ceil(STRIP_TEXELS / width);
      for (let top = 0; top < height; top += rows) {
        resources.defer(this, { run: () => texture.fillRows(top, Math.min(rows, height - top), texels) });
      }
      return texture.fill(width, height);
    });
  }
}
