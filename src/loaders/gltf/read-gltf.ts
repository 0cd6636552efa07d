import { scriptFailed } from '../errors.ts';
import type { ModelReader } from '../source.ts';
import { Buffers } from './buffers.ts';
import { openContainer } from './container.ts';
import { fillMaps, loadPictures } from './pictures.ts';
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
  const { plan, placeholder, maps: foretold } = await planner.plan(json);
  signal.throwIfAborted();

  // Buffers, decoders and pictures all start now. Pictures decode on other threads while the geometry is read.
  const buffers = new Buffers(plan, container, source);
  const supplying = buffers.supplies();
  const pictures = loadPictures(plan.pictures, buffers, source);
  // Meanwhile the programs compile, and each picture goes to the GPU once it is decoded.
  void fillMaps(foretold, pictures, () => source.foretell(placeholder));
  source.foretell(placeholder);
  const handOver = async () => {
    const reader = await inWorker();
    // A short JSON is read again sooner than its outline could be sent.
    await reader.plan(json);
    return reader;
  };
  const [builder, supplies] = await Promise.all([
    isLong || plan.size < SMALL_GEOMETRY ? planner : handOver(),
    supplying,
  ]);
  signal.throwIfAborted();

  const {
    layout: { model },
    maps,
  } = await builder.build(supplies);
  const filling = fillMaps(maps, pictures);
  source.sketch(model);
  await container.finish();
  model.warnings.push(...(await filling));
  signal.throwIfAborted();
  return model;
};
