import { shareLayout, withMaterials } from '../model/share-layout.ts';
import type { Model } from '../model/model.ts';
import type { LoadOptions } from './source.ts';

/** In milliseconds. Files that come sooner are not worth a frame without them. */
const PATIENCE = 500;

/** A copy whose materials stay as they are now, while the reader fills in the original's. Geometry is shared. */
function freeze(model: Model): Model {
  const copies = new Map<object, object>();
  const once = <T extends object>(original: T, changes?: () => Partial<T>) =>
    (copies.get(original) ?? copies.set(original, { ...original, ...changes?.() }).get(original)) as T;
  const nodes = model.nodes.map(({ mesh, ...node }) => ({
    ...node,
    mesh: mesh && once(mesh, () => ({ primitives: mesh.primitives.map((each) => withMaterials(each, once)) })),
  }));
  const copy = { ...model, nodes };
  shareLayout(model, copy, once);
  return copy;
}

/** Passes on a model that still waits for files: after a moment, and again as they come. */
export class Sketcher {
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
    if (this.model && this.files.size) this.timer ??= setTimeout(() => this.send(), PATIENCE);
  }

  private send(): void {
    this.timer = undefined;
    const files = [...this.files];
    if (this.signal.aborted || !files.length) return;
    this.options.onSketch?.(freeze(this.model!));
    if (files.every(({ stalled }) => stalled)) this.options.onStall?.(files[0].stalled!);
  }
}
