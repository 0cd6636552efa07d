import type REGL from 'regl';
import { attributeNames } from './attribute-names.ts';

export type Comparison = REGL.ComparisonOperatorType;
export type StencilFunction = REGL.StencilFunction;
export type StencilOperation = REGL.StencilOperation;

/** Depth, stencil, blend and cull state, which neighbouring draws share. */
export interface State {
  depthFunc: Comparison;
  depthMask: boolean;
  blendEnable: boolean;
  blendFunc: REGL.BlendingOptions['func'];
  blendEquation: REGL.BlendingEquation;
  cullEnable: boolean;
  cullFace: REGL.FaceOrientationType;
  frontFace: REGL.FaceWindingType;
  colorMask: boolean[];
  alphaToCoverage: boolean;
  stencilEnable: boolean;
  stencilFunc: StencilFunction;
  stencilFront: StencilOperation;
  stencilBack: StencilOperation;
}

/** A geometry as the GPU holds it. */
export type Buffers = Record<(typeof attributeNames)[number], REGL.AttributeConfig | REGL.ConstantAttribute> & {
  elements: REGL.Elements | null;
  primitive: REGL.PrimitiveType;
};

export interface DrawProps {
  buffers: Buffers;
  /** The range of indices, or else of vertices. */
  offset: number;
  count: number;
  instances: number;
}

export interface Commands {
  withState: (state: State, body: () => void) => void;
  draw: (props: DrawProps) => void;
}

/** The page's only two regl commands. Everything that varies is a prop, so their code never does. */
export function createCommands(regl: REGL.Regl): Commands {
  // regl's types allow props in fewer places than regl does.
  const prop = (path: string) => regl.prop<Record<string, never>, string>(path) as never;
  const withState = regl({
    depth: { func: prop('depthFunc'), mask: prop('depthMask') },
    blend: { enable: prop('blendEnable'), func: prop('blendFunc'), equation: prop('blendEquation') },
    cull: { enable: prop('cullEnable'), face: prop('cullFace') },
    frontFace: prop('frontFace'),
    colorMask: prop('colorMask'),
    sample: { alpha: prop('alphaToCoverage') },
    stencil: {
      enable: prop('stencilEnable'),
      func: prop('stencilFunc'),
      opFront: prop('stencilFront'),
      opBack: prop('stencilBack'),
    },
  });
  const draw = regl({
    vert: 'stand-in',
    frag: 'stand-in',
    attributes: Object.fromEntries(attributeNames.map((name) => [name, prop(`buffers.${name}`)])),
    elements: prop('buffers.elements'),
    primitive: prop('buffers.primitive'),
    offset: prop('offset'),
    count: prop('count'),
    instances: prop('instances'),
  });
  return { withState, draw };
}
