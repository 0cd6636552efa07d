// Tags for the tests of defineDrawing(), written as regl's users write commands.
import { color, defineDrawing } from '../../elements/index.ts';

export const VERT = `
  attribute vec2 position;
  uniform mat4 model, view, projection;
  varying vec2 uv;
  void main() {
    uv = position + 0.5;
    gl_Position = projection * view * model * vec4(position, 0, 1);
  }`;

/** A fragment shader whose colour is this expression. */
export const frag = (color, declarations = '') =>
  `precision mediump float; varying vec2 uv; ${declarations} void main() { gl_FragColor = ${color}; }`;

export const camera = (regl) => ({
  model: regl.context('model'),
  view: regl.context('view'),
  projection: regl.context('projection'),
});

/** A command that draws a square of side 1. */
export const square = (regl, { uniforms, attributes, ...options }) =>
  regl({
    vert: VERT,
    frag: frag('vec4(1, 0, 0, 1)'),
    attributes: { position: [-0.5, -0.5, 0.5, -0.5, 0.5, 0.5, -0.5, 0.5], ...attributes },
    elements: [0, 1, 2, 0, 2, 3],
    uniforms: { ...camera(regl), ...uniforms },
    ...options,
  });

/** A command that covers its whole framebuffer. */
export const fill = (regl, options) =>
  regl({
    vert: 'attribute vec2 corner; varying vec2 uv; void main() { uv = corner / 2.0 + 0.5; gl_Position = vec4(corner, 0, 1); }',
    attributes: { corner: [-1, -1, 3, -1, -1, 3] },
    count: 3,
    depth: { enable: false },
    ...options,
  });

/** A square that shows a texture or a framebuffer. */
export const textured = (regl, texture, color = 'texture2D(texture, uv)') =>
  square(regl, { frag: frag(color, 'uniform sampler2D texture;'), uniforms: { texture } });

let count = 0;

/** Defines a new tag, and returns a function that writes an element of it. Its `tag` is the name. */
export function drawing(create, definition) {
  const tag = `test-drawing-${++count}`;
  defineDrawing(tag, { create, ...definition });
  return Object.assign((attributes = '', content = '') => `<${tag} ${attributes}>${content}</${tag}>`, { tag });
}

export const BOUNDS = [
  [-0.5, -0.5, 0],
  [0.5, 0.5, 0],
];

export const tinted = drawing(
  (regl) => square(regl, { frag: frag('tint', 'uniform vec4 tint;'), uniforms: { tint: regl.prop('tint') } }),
  { attributes: { tint: color('red') }, bounds: BOUNDS },
);
export const wall = (attributes) => `<effect-mesh shape="box" scale="1 1 0.01" ${attributes}></effect-mesh>`;
