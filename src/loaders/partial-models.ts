import { FileLayout, layOut } from '../model/file-layout.ts';
import type { Material, Mesh, Model, Primitive } from '../model/model.ts';
import { layoutCache } from '../model/part.ts';
import { FilePose } from '../model/file-pose.ts';
import { memoize } from '../util/cached.ts';
import { runSteps } from '../util/steps.ts';
import type { LoadOptions } from './source.ts';

/** In milliseconds. Files that come sooner are not worth a frame without them. */
const DELAY = 500;

/** A copy whose materials stay as they are now, while the reader fills in the original's. Geometry is shared. */
function freeze(model: Model): Model {
  const copyOf = memoize((material: Material) => ({ ...material }));
  const withCopies = <T extends Primitive>(primitive: T): T => ({
    ...primitive,
    material: copyOf(primitive.material),
    variants: primitive.variants && new Map([...primitive.variants].map(([name, other]) => [name, copyOf(other)])),
  });
  const copyMesh = memoize((mesh?: Mesh) => mesh && { ...mesh, primitives: mesh.primitives.map(withCopies) });
  const copy = { ...model, nodes: model.nodes.map((node) => ({ ...node, mesh: copyMesh(node.mesh) })) };
  const layout = layoutCache.get(model);
  if (!layout) return runSteps(layOut(copy)).model;
  return new FileLayout({ ...layout, model: copy, rest: new FilePose(copy), parts: layout.parts.map(withCopies) })
    .model;
}

/** Passes on a model that still waits for files: after a moment, and again as they come. */
export class PartialModels {
  private model?: Model;
  /** The files under way, each with its URL once it has stalled. */
  private readonly files = new Set<{ stalled?: string }>();
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly options: LoadOptions<Model>,
    private readonly signal: AbortSignal,
  ) {}

  offer(model: Model): void {
    this.model = model;
    this.schedule();
  }

  async track<T>(load: (onStall: (url: string) => void) => Promise<T>): Promise<T> {
    const file: { stalled?: string } = {};
    this.files.add(file);
    try {
      return await load((url) => {
        file.stalled = url;
        this.schedule();
      });
    } finally {
      this.files.delete(file);
      this.schedule();
    }
  }

  private schedule(): void {
    if (this.model && this.files.size) this.timer ??= setTimeout(() => this.send(), DELAY);
  }

  private send(): void {
    this.timer = undefined;
    const files = [...this.files];
    if (this.signal.aborted || !files.length) return;
    this.options.onPartial?.(freeze(this.model!));
    if (files.every(({ stalled }) => stalled)) this.options.onStall?.(files[0].stalled!);
  }
}
