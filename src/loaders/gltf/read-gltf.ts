import { scriptFailed } from '../errors.ts';
import type { ModelReader } from '../source.ts';
import { Buffers } from './buffers.ts';
import { openContainer } from './container.ts';
import { fillMaps, loadImages } from './images.ts';
import { createReader } from './reader.ts';

/** Up to these sizes a file is read in the page, in about the time that a worker would take to start. */
const SMALL_JSON = 300_000;
const SMALL_GEOMETRY = 8_000_000;

export const readGltf: ModelReader = async (_, source) => {
  const { signal } = source;
  const container = await openContainer((length) => source.arrived(length));
  const inPage = createReader(async () => (await import('./rare-extensions.ts').catch(scriptFailed)).RareExtensions);
  const inWorker = async () =>
    (await (await import('./remote-reader.ts').catch(scriptFailed)).startReader(signal)) ?? inPage;

  const isLong = container.jsonLength > SMALL_JSON;
  const [planner, json] = await Promise.all([isLong ? inWorker() : inPage, container.json()]);
  const { plan, placeholder, maps: placeholderMaps } = await planner.plan(json);
  signal.throwIfAborted();

  // Buffers, decoders and images all start now. Images decode on other threads while the geometry is read.
  const buffers = new Buffers(plan, container, source);
  const fetching = buffers.fetchAll();
  const images = loadImages(plan.images, buffers, source);
  // Meanwhile the programs compile, and each image goes to the GPU once it is decoded.
  void fillMaps(placeholderMaps, images, () => source.offerPlaceholder(placeholder));
  source.offerPlaceholder(placeholder);
  const handOver = async () => {
    const reader = await inWorker();
    // A short JSON is parsed again sooner than the result could be sent.
    await reader.plan(json);
    return reader;
  };
  const [builder, fetched] = await Promise.all([isLong || plan.size < SMALL_GEOMETRY ? planner : handOver(), fetching]);
  signal.throwIfAborted();

  const {
    layout: { model },
    maps,
  } = await builder.build(fetched);
  const filling = fillMaps(maps, images);
  source.offerPartial(model);
  await container.finish();
  model.warnings.push(...(await filling));
  signal.throwIfAborted();
  return model;
};
