import { rememberExtent } from '../../model/extent.ts';
import { FileLayout } from '../../model/file-layout.ts';
import { FilePose } from '../../model/file-pose.ts';
import { ask, startWorker } from '../decoders/workers.ts';
import type { Bytes } from '../download.ts';
import type { Failure } from '../errors.ts';
import { orThrow } from '../failures.ts';
import { Pacer } from '../pacer.ts';
import { type PackedMessage, unpack } from '../packed-message.ts';
// oxlint-disable-next-line import/default -- Vite supplies it.
import workerUrl from './reader-worker.ts?worker&url';
import type { Measured } from './reader-worker.ts';
import type { Planned, Reader } from './reader.ts';

/** About a millisecond's copying. */
const BYTES_AT_ONCE = 2 ** 21;

/** A reader in a worker of its own, unless the page allows none. The page's share of the work goes in short tasks. */
export async function startReader(signal: AbortSignal): Promise<Reader | undefined> {
  const worker = await startWorker(workerUrl, signal);
  if (!worker) return undefined;

  /** The file's own memory cannot be given away: images are read from it, and it may still be filling. */
  async function copyOf(bytes: Bytes): Promise<Bytes> {
    const copy = new Uint8Array(bytes.length);
    await new Pacer(signal).each(bytes.length, (from, to) => copy.set(bytes.subarray(from, to), from), BYTES_AT_ONCE);
    return copy;
  }

  async function send<Result>(message: unknown, given: Bytes[]): Promise<Result> {
    const reply = await ask<PackedMessage | Failure | Error>(worker!, message, given, signal);
    if (reply instanceof Error) throw reply;
    return (await unpack(orThrow(reply), new Pacer(signal))) as Result;
  }

  return {
    async plan(json) {
      const copy = await copyOf(json);
      return send<Planned>(copy, [copy]);
    },
    async build(fetched) {
      const buffers: typeof fetched.buffers = [];
      for (const buffer of fetched.buffers) buffers.push(buffer instanceof Uint8Array ? await copyOf(buffer) : buffer);
      const given = [buffers, fetched.meshopt, fetched.draco].flat(2).filter((each) => each instanceof Uint8Array);
      const { layout, maps, extents } = await send<Measured>({ ...fetched, buffers }, given);
      const pacer = new Pacer(signal);
      await pacer.each(extents.length, (from, to) => {
        for (let at = from; at < to; at++) rememberExtent(layout.parts[at].geometry, extents[at]);
      });
      const rest = new FilePose(layout.model);
      await pacer.pause();
      return { layout: new FileLayout({ ...layout, rest }), maps };
    },
  };
}
