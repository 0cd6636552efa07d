import { memoize } from '../../util/cached.ts';
import type { Bytes } from '../download.ts';
import { LoadError, scriptFailed } from '../errors.ts';
import { isFailure, toFailure } from '../failures.ts';
import { checkLimit, MAX_DATA_BYTES } from '../limits.ts';
import type { Source } from '../source.ts';
import type { Container } from './container.ts';
import { at } from './flaws.ts';
import type { Span } from './json.ts';
import { cutSpan, endOf, type Plan, type FetchedData } from './plan.ts';

/** A file's buffers, fetched as they are asked for. Each span comes as soon as its own bytes have. */
export class Buffers {
  constructor(
    private readonly plan: Plan,
    private readonly container: Container,
    private readonly source: Source,
  ) {}

  private readonly download = memoize((index: number) => {
    const { uri, byteLength = 0 } = this.plan.buffers[index];
    const check = (bytes: Bytes) => {
      // Exporters disagree on whether the last padding counts.
      if (bytes.length + 3 < byteLength)
        throw new LoadError(`it is cut off after ${bytes.length} of ${byteLength} bytes`);
      return bytes;
    };
    return this.source.load(uri!, check).catch((error: unknown) => {
      const { message, kind } = toFailure(error);
      throw new LoadError(`buffer ${index} is missing. ${message}`, kind);
    });
  });

  private async upTo(index: number | undefined, end: number): Promise<Bytes> {
    const bytes = await (at(this.plan.buffers, index, 'buffer').uri
      ? this.download(index!)
      : this.container.binary(end));
    if (!bytes) throw new LoadError(`buffer ${index} is missing: it has no URI and the file has no binary chunk`);
    return bytes;
  }

  async span(span: Span): Promise<Bytes> {
    return cutSpan(await this.upTo(span.buffer, endOf(span)), span);
  }

  /** Fetches and decodes the geometry and animation. A decoder starts at once, while its data still downloads. */
  async fetchAll(): Promise<FetchedData> {
    const { plan, source } = this;
    let total = 0;
    const decodeAll = async <Job>(
      jobs: Job[],
      spanOf: (job: Job) => Span,
      open: () => Promise<(bytes: Bytes, job: Job) => Promise<Bytes[]>>,
    ) => {
      if (!jobs.length) return [];
      const opening = open();
      const decodeOne = async (job: Job) => {
        const [decode, bytes] = await Promise.all([opening, this.span(spanOf(job))]);
        return decode(bytes, job);
      };
      return Promise.all(
        jobs.map(async (job) => {
          const results = await decodeOne(job).catch(toFailure);
          if (!isFailure(results)) for (const { length } of results) total += length;
          checkLimit(total, MAX_DATA_BYTES, 'bytes of geometry');
          return results;
        }),
      );
    };
    const [buffers, meshopt, draco] = await Promise.all([
      Promise.all(
        plan.buffers.map(async ({ end }, index) =>
          end ? this.upTo(index, end).then((bytes) => bytes.subarray(0, end), toFailure) : undefined,
        ),
      ),
      decodeAll(
        plan.meshopt,
        (view) => view,
        async () => (await import('../decoders/meshopt.ts').catch(scriptFailed)).meshopt.open(source.signal),
      ),
      decodeAll(
        plan.draco,
        ({ span }) => span,
        async () => (await import('../decoders/draco.ts').catch(scriptFailed)).draco.open(source.signal),
      ),
    ]);
    return { buffers, meshopt, draco };
  }
}
