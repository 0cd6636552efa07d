import { extentOf } from '../../model/extent.ts';
import type { Bytes } from '../download.ts';
import { LoadError } from '../errors.ts';
import { toFailure } from '../failures.ts';
import { pack } from '../packed-message.ts';
import { RareExtensions } from './rare-extensions.ts';
import type { FetchedData } from './plan.ts';
import { createReader } from './reader.ts';

const reader = createReader(async () => RareExtensions);

/** The page makes its own pose, which is a class, and takes the measures that would cost it a look at each vertex. */
async function buildAndMeasure(fetched: FetchedData) {
  const { layout, maps } = await reader.build(fetched);
  const { rest: _, ...plain } = layout;
  return { layout: plain, maps, extents: layout.parts.map(({ geometry }) => extentOf(geometry)) };
}

export type Measured = Awaited<ReturnType<typeof buildAndMeasure>>;

addEventListener('message', ({ data }: MessageEvent<Bytes | FetchedData>) => {
  (data instanceof Uint8Array ? reader.plan(data) : buildAndMeasure(data))
    .then((result) => {
      const packed = pack(result);
      postMessage(packed, { transfer: [packed.steps.buffer, ...packed.buffers] });
    })
    .catch((error: unknown) => postMessage(error instanceof LoadError ? toFailure(error) : error));
});
postMessage('ready');
