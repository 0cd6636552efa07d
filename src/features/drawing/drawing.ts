import {
  type DrawFunction,
  type DrawingContext,
  type DrawingDefinition,
  type Gpu,
  GuestRegl,
  type Screen,
  type Values,
} from '../../core/index.ts';

/** What `create` has made. */
interface Instance {
  guest: GuestRegl;
  withContext: (context: DrawingContext, body: (context: DrawingContext) => void) => void;
  draw: DrawFunction;
}

const CONTEXT: (keyof DrawingContext)[] = ['model', 'view', 'projection', 'eye', 'time', 'pixelRatio'];
const WHITE = [255, 255, 255, 255];

const isPowerOfTwo = (size: number) => (size & (size - 1)) === 0;

/** A texture whose v points up the image. regl allows mipmaps and repeats only where its sides are powers of two. */
function createTexture({ regl }: GuestRegl, image?: ImageBitmap) {
  if (!image) return regl.texture({ data: WHITE, width: 1, height: 1 });
  const { width, height } = image;
  // WebGL ignores `flipY` for a bitmap, but not for a canvas.
  const data = Object.assign(document.createElement('canvas'), { width, height });
  data.getContext('2d')!.drawImage(image, 0, 0);
  const tiles = isPowerOfTwo(width) && isPowerOfTwo(height);
  return regl.texture({
    data,
    flipY: true,
    mag: 'linear',
    min: tiles ? 'mipmap' : 'linear',
    wrap: tiles ? 'repeat' : 'clamp',
  });
}

/** One tag's regl and commands, which all of its elements on the page share. */
export class Drawing {
  /** Called when the author has changed a buffer or a texture between frames. */
  readonly listeners = new Set<() => void>();
  private instance?: Instance;

  constructor(
    private readonly gpu: Gpu,
    private readonly definition: DrawingDefinition,
  ) {}

  /** Draws one element. `images` become props too, as textures. Each is kept for as long as its `owner` is retained. */
  draw(
    screen: Screen,
    context: DrawingContext,
    values: Values,
    images: [name: string, image: ImageBitmap | undefined, owner: object][],
  ): void {
    const { guest, withContext, draw } = (this.instance ??= this.create(screen));
    try {
      guest.draw(screen, () => {
        const props = { ...values };
        for (const [name, image, owner] of images) props[name] = this.textureOf(guest, image, owner);
        withContext(context, (whole) => draw(props, whole));
      });
    } catch (error) {
      // regl doesn't unwind its scopes after an exception, so the tag's other elements need a new one.
      this.destroy();
      throw error;
    }
  }

  destroy(): void {
    this.instance?.guest.destroy();
    this.instance = undefined;
  }

  private create(screen: Screen): Instance {
    const guest = new GuestRegl(this.gpu, screen, () => this.listeners.forEach((listener) => listener()));
    const { regl } = guest;
    try {
      const draw = guest.use(() => this.definition.create(regl)) as DrawFunction;
      if (typeof draw !== 'function') throw new TypeError('create() must return a function, such as a regl command');
      const context = CONTEXT.map((name) => [name, (_: unknown, props: DrawingContext) => props[name]]);
      return { guest, draw, withContext: regl({ context: Object.fromEntries(context) }) as never };
    } catch (error) {
      guest.destroy();
      throw error;
    }
  }

  private textureOf(guest: GuestRegl, image: ImageBitmap | undefined, owner: object) {
    return this.gpu.resources.get(owner, guest, () => {
      const texture = createTexture(guest, image);
      return { texture, destroy: () => guest.isDestroyed || guest.use(() => texture.destroy()) };
    }).texture;
  }
}
