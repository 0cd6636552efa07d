// Runs GLSL in Chromium's WebGL, and reads floats back.

import assert from 'node:assert/strict';
import { after } from 'node:test';
import { launch } from '../tools/browser.mjs';
import { declareUniform, standalone } from './support.mjs';

const browser = await launch();
const page = await browser.newPage();
after(() => browser.close());

const TRIANGLE = 'vec4(gl_VertexID & 1, gl_VertexID >> 1, 0, 0) * 4.0 + vec4(-1, -1, 0, 1)';
export const PLAIN_VERTEX = `#version 300 es\nvoid main() { gl_Position = ${TRIANGLE}; }`;

/** Draws one triangle over a float target, and gives its pixels, row after row. */
export async function draw(vertex, fragment, width = 1, height = 1) {
  const numbers = await page.evaluate(drawInPage, vertex, fragment, width, height);
  return Array.from({ length: width * height }, (_, index) => numbers.slice(index * 4, index * 4 + 4).map(Number));
}

function drawInPage(vertex, fragment, width, height) {
  const gl = (window.gl ??= document.createElement('canvas').getContext('webgl2'));
  gl.getExtension('EXT_color_buffer_float');
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    const log = gl.getShaderInfoLog(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS))
      throw new Error(log + source.split('\n')[/0:(\d+)/.exec(log)?.[1] - 1]);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  if (!width) return [];
  const target = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, target);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA32F, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target);
  gl.viewport(0, 0, width, height);
  gl.useProgram(program);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Float32Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, pixels);
  // As text, since NaN doesn't survive the way out.
  return Array.from(pixels, String);
}

/**
 * Draws a compiled program over the target. `uniforms` and `inputs` are GLSL constructors' arguments, by name. A matrix
 * that isn't given is the identity, and anything else is 0. A width of 0 only links it.
 */
export function drawProgram(program, { uniforms = {}, inputs = {}, width, height, texel } = {}) {
  const values = { POSITION: TRIANGLE, FRAGCOORD: 'gl_FragCoord.xyz, 1.0 / gl_FragCoord.w', FACE: 1, ...inputs };
  const uniform = (declared) => {
    const { name, type, glsl, length } = declared;
    const value = uniforms[name] ?? +type.startsWith('mat');
    return length ? declareUniform(declared) : `${type} ${glsl} = ${type}(${value});`;
  };
  const source = (stage, result) => {
    const sets = stage.inputs.map((name) => `sl_in_${name} = vec4(${values[name] ?? 0});`);
    return standalone(stage, sets.join('') + result, { texel, uniform });
  };
  const vertex = source(program.vertex, 'gl_Position = sl_vertex();');
  return draw(vertex, source(program.fragment, 'color = sl_fragment();'), width, height);
}

export function assertNear(actual, expected, message = '', tolerance = 2e-3) {
  const isNear = (value, index) => Math.abs(actual[index] - value) <= tolerance * Math.max(1, Math.abs(value));
  assert(expected.every(isNear), `${message}\n  gave ${actual}\n  not  ${expected}`);
}
