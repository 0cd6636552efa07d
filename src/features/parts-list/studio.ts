import creases from '../../../shaders/parts-creases.frag.glsl?raw';
import {
  clearAll,
  DataTexture,
  DrawList,
  emptyBox,
  type Gpu,
  GpuRefs,
  halfDiagonal,
  includeItem,
  Item,
  NO_MARGINS,
  Output,
  paintOf,
  PartStyle,
  type Piece,
  Placement,
  type Readback,
  type RenderHooks,
  resolveMaterials,
  Scene,
  type Stack,
  type Target,
} from '../../core/index.ts';
import { depthPasses, SHAPES } from './depth-passes.ts';

/** The side of a drawing. Scaling it down to a picture smooths its edges. */
export const SIDE = 320;
/** How many drawings are read back at once. They stand one above another, within the least texture size of WebGL 2. */
export const BATCH = 6;

/** Every picture has the same three-quarter view and plain light, whatever the scene has. */
const VIEW = {
  cameraOrbit: [35, 28, 1],
  projection: 'orthographic',
  fov: 30,
  lightColor: [1, 1, 1],
  environmentRotation: 0,
  exposure: 1,
};

/** Parts from CAD are often all one grey, and only their edges tell their shapes. */
const LINES: RenderHooks = {
  addPasses(maker) {
    const postprocess = depthPasses(maker, 'creases', creases);
    postprocess[0].draws = maker.meshes(maker.records.items, SHAPES);
    return { postprocess };
  },
};

/** The piece alone and at rest, with none of the scene's effects. */
function isolate({ placement: { node, layout }, items }: Piece): [Placement, Item[]] {
  const placement = new Placement(Object.create(node, { opacity: { value: 1 } }), layout.model);
  placement.update();
  // One of the GPU's copies stands for all. A node's mirrored copies are parts of their own.
  const { copies, node: repeated } = items[0].part;
  const isAlone = items.every(({ part }) => part.node === repeated);
  const one = isAlone ? copies?.slice(0, 16) : undefined;
  const stack: Stack = { effects: [], groups: [], shading: items[0].stack.shading };
  const own = items
    .filter(({ part }) => !one || part.copies === copies)
    .map((shown, at) => {
      const part = one ? { ...shown.part, copies: one } : shown.part;
      const item = new Item(at, placement, part, stack, node.values.variant);
      const paint = paintOf(shown);
      if (paint) (item.style = new PartStyle()).color.splice(0, 4, ...paint.slice(0, 3), 1);
      item.listedPresence = item.presence;
      item.listedMirrored = item.mirrored;
      return item;
    });
  placement.endItem = own.length;
  resolveMaterials(own, []);
  return [placement, own];
}

/** A scene that is in no page, and draws one piece at a time. It shares the buffers and textures of the pieces' own. */
export class Studio extends Scene {
  readonly plugins = { all: [] };
  private readonly dataTexture = new DataTexture();
  private readonly target: Target = { formats: ['rgba8', 'depthStencil'] };
  private readonly refs: GpuRefs;
  private list?: DrawList;
  private drawn = 0;

  constructor(readonly gpu: Gpu) {
    super(VIEW);
    this.refs = new GpuRefs(gpu);
  }

  reaim(): void {}

  /** Makes a piece the next to be drawn. The GPU may have to compile a program for the list that this returns. */
  stage(piece: Piece): DrawList {
    const [placement, items] = isolate(piece);
    [this.placements, this.items] = [[placement], items];
    const box = emptyBox();
    for (const item of items) includeItem(box, item, true);
    const subject = { box, radius: halfDiagonal(box) };
    this.camera.aim(VIEW, { subject, margins: NO_MARGINS }, SIDE, SIDE);
    this.camera.update(VIEW, subject, this.clock, true);
    const before = this.list;
    this.list = new DrawList(this.dataTexture, this, [LINES], new GpuRefs(this.gpu, undefined, { side: SIDE }));
    before?.release();
    return this.list;
  }

  draw(): void {
    const { gpu, list } = this;
    const framebuffer = this.refs.framebufferOf(this.target).fit(SIDE, SIDE * BATCH);
    const viewport = { framebuffer, x: 0, y: SIDE * this.drawn, width: SIDE, height: SIDE, pixelRatio: 1 };
    gpu.bind(framebuffer, viewport);
    if (!this.drawn++) clearAll(gpu);
    list!.update();
    list!.draw({ viewport, view: this.camera, output: Output.color });
  }

  /** The pixels of each drawing since the last call: premultiplied, from the bottom row up. */
  *collect(): Readback<Uint32Array[]> {
    const { gpu, drawn } = this;
    this.drawn = 0;
    const from = this.refs.framebufferOf(this.target);
    const pixels = yield { gpu, from, colors: 1, pixels: [[0, 0]], width: SIDE, height: SIDE * drawn };
    return Array.from({ length: drawn }, (_, at) => pixels.subarray(at * SIDE ** 2, (at + 1) * SIDE ** 2));
  }

  release(): void {
    this.list?.release();
    this.refs.release();
    this.dataTexture.texture?.destroy();
  }
}
