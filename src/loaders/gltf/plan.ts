// The two messages between reading a file's JSON and building its model: what to fetch, and what came.
import type { Bytes } from '../download.ts';
import { type Failure, LoadError } from '../errors.ts';
import { orThrow } from '../failures.ts';
import { elementBytes } from './accessors.ts';
import { at, isCount } from './flaws.ts';
import type { Json, MeshoptView, PrimitiveJson, Span } from './json.ts';

/** Where an image is: at a URI, or in a buffer. */
export interface ImageSource {
  place: string | Span;
  isKtx2: boolean;
}

export interface DracoJob {
  span: Span;
  attributes: { id: number; componentType: number }[];
}

export interface Plan {
  /** `end` is how far into each one the uncompressed geometry and animation go. */
  buffers: { uri?: string; byteLength?: number; end: number }[];
  meshopt: MeshoptView[];
  draco: DracoJob[];
  /** For each image, the sources that may serve for it, best first. */
  images: ImageSource[][];
  /** Bytes of geometry and animation, once unpacked. */
  size: number;
}

/** In the plan's order. In place of what could not be had stands the reason. */
export interface FetchedData {
  buffers: (Bytes | Failure | undefined)[];
  meshopt: (Bytes[] | Failure)[];
  /** Indices, then each attribute. */
  draco: (Bytes[] | Failure)[];
}

export const meshoptOf = ({ extensions }: NonNullable<Json['bufferViews']>[number]): MeshoptView | undefined =>
  extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;

export const endOf = ({ byteOffset = 0, byteLength }: Span): number => byteOffset + byteLength! || 0;

export function cutSpan(buffer: Bytes, span: Span, name = 'a buffer view'): Bytes {
  const { byteOffset = 0, byteLength } = span;
  if (!isCount(byteOffset) || !isCount(byteLength) || byteOffset + byteLength > buffer.length) {
    throw new LoadError(`${name} is out of range: buffer ${span.buffer} is cut off or too short`);
  }
  return buffer.subarray(byteOffset, byteOffset + byteLength);
}

/** Lists the data that a file needs, and later finds each piece among what was fetched. */
export class Planner {
  readonly plan: Plan;
  private readonly meshoptJobs = new Map<number, number>();
  private readonly dracoJobs = new Map<string, number>();

  constructor(private readonly json: Json) {
    const buffers = (json.buffers ?? []).map(({ uri, byteLength }) => ({ uri, byteLength, end: 0 }));
    this.plan = { buffers, meshopt: [], draco: [], images: [], size: 0 };
    for (const accessor of json.accessors ?? []) {
      this.plan.size += accessor.count! * elementBytes(accessor) || 0;
      this.needView(accessor.bufferView);
      this.needView(accessor.sparse?.indices?.bufferView);
      this.needView(accessor.sparse?.values?.bufferView);
    }
  }

  /** A buffer that no view needs, such as meshopt's fallback, is never fetched. */
  private needView(index = -1): void {
    const view = this.json.bufferViews?.[index];
    if (!view || this.meshoptJobs.has(index)) return;
    const packed = meshoptOf(view);
    const buffer = this.plan.buffers[view.buffer!];
    if (packed) this.meshoptJobs.set(index, this.plan.meshopt.push(packed) - 1);
    else if (buffer) buffer.end = Math.max(buffer.end, endOf(view), 1);
  }

  viewAt(index: number | undefined, fetched: FetchedData): Bytes {
    const view = at(this.json.bufferViews, index, 'buffer view');
    const job = this.meshoptJobs.get(index!);
    if (job !== undefined) return orThrow(fetched.meshopt[job])[0];
    return cutSpan(orThrow(at(fetched.buffers, view.buffer, 'buffer'))!, view, `buffer view ${index}`);
  }

  /** The number of the job that decodes a primitive, and the names of the attributes that it gives. */
  dracoJob({ attributes, extensions }: PrimitiveJson): [job: number, names: string[]] | undefined {
    const compressed = extensions?.KHR_draco_mesh_compression;
    if (!compressed) return undefined;
    const span = at(this.json.bufferViews, compressed.bufferView, 'buffer view');
    const names = Object.keys(compressed.attributes ?? {}).filter((name) => attributes?.[name] !== undefined);
    const wanted = names.map((name) => {
      const accessor = at(this.json.accessors, attributes![name], 'accessor');
      if (!elementBytes(accessor)) throw new LoadError(`accessor ${attributes![name]} has no valid type`);
      return { id: compressed.attributes![name]!, componentType: accessor.componentType! };
    });
    // Primitives that differ only in material share their data.
    const key = compressed.bufferView + JSON.stringify(wanted);
    if (!this.dracoJobs.has(key)) this.dracoJobs.set(key, this.plan.draco.push({ span, attributes: wanted }) - 1);
    return [this.dracoJobs.get(key)!, names];
  }
}
