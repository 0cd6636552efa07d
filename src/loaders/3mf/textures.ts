import { CLAMP_TO_EDGE, type Material, type StoredImage } from '../../model/model.ts';
import { toFailure } from '../failures.ts';
import type { Flaws } from '../flaws.ts';
import { codecOf } from '../image-codec.ts';
import { checkLimit, MAX_TEXTURES } from '../limits.ts';
import type { Pacer } from '../pacer.ts';
import type { Source } from '../source.ts';
import { plainMaterial } from '../surface.ts';
import { type Layer, stackColors, stackImages } from './layers.ts';
import { type Package, partName } from './package.ts';
import type { Rgba, TextureResource } from './resources.ts';

const [MIRRORED_REPEAT, NEAREST] = [0x8370, 0x2600];
/** Each stack of layers costs a pass over all its pixels, and a small file can ask for any number. */
const MAX_STACKS = 64;

const toWrap = (style?: string) =>
  style === 'mirror' ? MIRRORED_REPEAT : style === 'clamp' || style === 'none' ? CLAMP_TO_EDGE : undefined;

/** Hands out textured materials at once, and fills in their images in `load()`. */
export class Textures {
  private readonly images = new Map<string, StoredImage | undefined>();
  private readonly wanted = new Map<Material, Layer<Rgba | TextureResource>[]>();
  private stacks = 0;

  constructor(
    private readonly archive: Package,
    private readonly source: Source,
    private readonly pacer: Pacer,
    private readonly flaws: Flaws,
  ) {}

  /** At least one layer is a texture. */
  materialFor(layers: Layer<Rgba | TextureResource>[]): Material {
    checkLimit(this.wanted.size + 1, MAX_TEXTURES, 'textures');
    if (layers.length > 1) checkLimit(++this.stacks, MAX_STACKS, 'different stacks of layered textures');
    const material = plainMaterial(true);
    this.wanted.set(material, layers);
    return material;
  }

  async load(): Promise<void> {
    for (const [material, written] of this.wanted) {
      await this.pacer.pause();
      const layers: Layer<Rgba | StoredImage>[] = [];
      let top: TextureResource | undefined;
      for (const { content, multiplies } of written) {
        const loaded = Array.isArray(content) ? content : await this.image(content.path);
        if (loaded) layers.push({ content: loaded, multiplies });
        if (loaded && !Array.isArray(content)) top = content;
      }
      if (!top) {
        material.baseColor = layers.length ? stackColors(layers as Layer<Rgba>[]) : plainMaterial(false).baseColor;
        continue;
      }
      const image = layers.length > 1 ? await stackImages(layers, this.source) : (layers[0].content as StoredImage);
      const magFilter = top.filter === 'nearest' ? NEAREST : undefined;
      material.baseMap = { image, wrapS: toWrap(top.tileU), wrapT: toWrap(top.tileV), magFilter };
    }
  }

  private async image(path: string): Promise<StoredImage | undefined> {
    const name = partName(path);
    if (!this.images.has(name)) {
      const decoding = this.archive.bytes(path).then((bytes) => codecOf(this.source).decode(bytes, this.source));
      const leaveOut = (error: unknown) => {
        const { message } = toFailure(error);
        this.flaws.note('Textures are left out', () => `"${path}" could not be read (${message})`);
        return undefined;
      };
      this.images.set(name, await decoding.catch(leaveOut));
    }
    return this.images.get(name);
  }
}
