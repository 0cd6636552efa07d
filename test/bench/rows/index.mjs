// Each row is a function of a `Bench`. They run in this order.
import { assembly, partsList, step } from './assembly.mjs';
import { calls, hover, idle } from './events.mjs';
import { exported } from './exports.mjs';
import { assemblyFeatures, effects, features, materials } from './features.mjs';
import { attributes, boxes, crowd, crowdApart, mixed, properties, scenes } from './frames.mjs';
import { shadows, stack, textureMemory } from './gpu.mjs';
import { deep, manyBoxes, manyParts, manyScenes } from './growth.mjs';
import { loader } from './loading.mjs';
import { memory } from './memory.mjs';
import { requests } from './requests.mjs';
import { shaderLab } from './shader-lab.mjs';
import { bytes, startAssembly, startKind, startSmall } from './start.mjs';

export const mainRows = {
  bytes,
  assembly,
  step,
  'start-assembly': startAssembly,
  'start-network': startSmall({ megabits: 10, latency: 40 }),
  'start-product': startKind('product', 'five JPEG maps'),
  'start-draco': startKind('draco', 'Draco'),
  'start-ktx2': startKind('ktx2', 'Draco and KTX2'),
  shadows,
  memory,
  'texture-memory': textureMemory,
  scenes,
  'crowd-apart': crowdApart,
  properties,
  glb: loader('glb', [100_000]),
  features,
  materials,
  'many-parts': manyParts,
};

export const furtherRows = {
  'start-loopback': startSmall(),
  'assembly-features': assemblyFeatures,
  'parts-list': partsList,
  effects,
  'shader-lab': shaderLab,
  stack,
  boxes,
  attributes,
  mixed,
  crowd,
  hover,
  idle,
  'large-glb': loader('glb'),
  stl: loader('stl'),
  obj: loader('obj'),
  ply: loader('ply'),
  'text-ply': loader('text.ply'),
  '3mf': loader('3mf'),
  calls,
  requests,
  export: exported,
  'many-boxes': manyBoxes,
  'many-scenes': manyScenes,
  deep,
};

export const rows = { ...mainRows, ...furtherRows };
