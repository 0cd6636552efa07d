// The least that a regl page can do: fetch the model's bytes, and draw a square when they are there.
import createRegl from 'regl/dist/regl.unchecked.js';

const canvas = document.querySelector('canvas');
const bytes = fetch(canvas.dataset.model).then((response) => response.arrayBuffer());
const gl = Object.assign(canvas, { width: innerWidth, height: innerHeight }).getContext('webgl2');
const draw = createRegl({ gl })({
  vert: 'attribute vec2 point; void main() { gl_Position = vec4(point, 0, 1); }',
  frag: 'void main() { gl_FragColor = vec4(1, 0, 0, 1); }',
  attributes: { point: [-1, -1, 1, -1, -1, 1, 1, 1] },
  primitive: 'triangle strip',
  count: 4,
});
bytes.then(() => draw());
