// Each row is a function of a `Bench`. They run in this order.
import { calls, hover, idle } from './events.mjs';
import { attributes, boxes, crowd, crowdApart, mixed, properties, scenes } from './frames.mjs';
import { elements, shapes, stack } from './gpu.mjs';
import { deep, manyBoxes, manyScenes } from './growth.mjs';
import { loader } from './loading.mjs';
import { bytes, start } from './start.mjs';

export const rows = {
  bytes,
  'start-network': start({ megabits: 10, latency: 40 }),
  'start-loopback': start(),
  scenes,
  boxes,
  properties,
  attributes,
  mixed,
  crowd,
  'crowd-apart': crowdApart,
  hover,
  stack,
  idle,
  glb: loader('glb'),
  stl: loader('stl'),
  obj: loader('obj'),
  elements,
  shapes,
  calls,
  'many-boxes': manyBoxes,
  'many-scenes': manyScenes,
  deep,
};
