import type REGL from 'regl';
import { attributeNames } from './attribute-names.ts';

const ACTIVE_ATTRIBUTES = 0x8b89;
const MAX_VERTEX_ATTRIBS = 0x8869;

const doNothing = () => {};

const answers = {
  canvas: null,
  getParameter: (name: number) => (name === MAX_VERTEX_ATTRIBS ? attributeNames.length : []),
  createShader: doNothing,
  shaderSource: doNothing,
  compileShader: doNothing,
  createProgram: doNothing,
  attachShader: doNothing,
  linkProgram: doNothing,
  getProgramParameter: (_: unknown, name: number) => (name === ACTIVE_ATTRIBUTES ? attributeNames.length : 0),
  getActiveAttrib: (_: unknown, index: number) => ({ name: attributeNames[index] }),
  getAttribLocation: (_: unknown, name: (typeof attributeNames)[number]) => attributeNames.indexOf(name),
};

/**
 * regl would wait for each program to link, generate code for it and keep it for ever. So wherever its code generator
 * runs, it is shown one stand-in with the attributes that all programs share. It takes the context of `adaptRegl()`.
 */
export const withStandIn =
  (createRegl: typeof REGL) =>
  (options: REGL.InitializationOptions): REGL.Regl => {
    const regl = createRegl({ ...options, gl: Object.assign(options.gl!, answers), pixelRatio: 1 });
    regl._refresh();
    return regl;
  };
