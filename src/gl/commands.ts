import type REGL from 'regl';
import { attributeNames, uniforms, type mapNames, type Output } from './interface.ts';

/** Depth, stencil, blend and cull state, which neighbouring draws share. */
export interface State {
  depthFunc: REGL.ComparisonOperatorType;
  depthMask: boolean;
  blendEnable: boolean;
  blendFunc: REGL.BlendingOptions['func'];
  cullEnable: boolean;
  cullFace: REGL.FaceOrientationType;
  frontFace: REGL.FaceWindingType;
  colorMask: boolean[];
  stencilEnable: boolean;
  stencilFunc: REGL.StencilFunction;
  stencilFront: REGL.StencilOperation;
  stencilBack: REGL.StencilOperation;
}

/** A geometry as the GPU holds it. */
export type GeometryProps = Record<(typeof attributeNames)[number], REGL.AttributeConfig | REGL.ConstantAttribute> & {
  elements: REGL.Elements | null;
  primitive: REGL.PrimitiveType;
  count: number;
  morphs: REGL.Texture2D;
};

/** A material as the GPU holds it. */
export type MaterialProps = Record<(typeof mapNames)[number], REGL.Texture2D> & { material: Float32Array };

export interface DrawProps {
  programKey: string;
  geometry: GeometryProps;
  look: MaterialProps;
  instances: number;
  draw: Float32Array;
}

/** What stays the same over many draws. It is the `this` of the draw command. */
export interface Target {
  store: REGL.Texture2D;
  layer: REGL.Texture2D;
  output: Output;
}

export interface Commands {
  withState: (state: State, body: () => void) => void;
  draw: (this: Target, props: DrawProps) => void;
}

const uniformOwners: Record<string, string> = { draw: '', morphs: 'geometry.' };

/** The page's only two regl commands. Everything that varies is a prop, so their code never does. */
export function createCommands(regl: REGL.Regl): Commands {
  // regl's types allow props in fewer places than regl does.
  const prop = (path: string) => regl.prop<Record<string, never>, string>(path) as never;
  const uniformSource = (name: string) =>
    /store|layer|output/.test(name)
      ? regl.this<Record<string, never>, string>(name)
      : prop((uniformOwners[name] ?? 'look.') + name);

  const withState = regl({
    depth: { func: prop('depthFunc'), mask: prop('depthMask') },
    blend: { enable: prop('blendEnable'), func: prop('blendFunc') },
    cull: { enable: prop('cullEnable'), face: prop('cullFace') },
    frontFace: prop('frontFace'),
    colorMask: prop('colorMask'),
    stencil: {
      enable: prop('stencilEnable'),
      func: prop('stencilFunc'),
      opFront: prop('stencilFront'),
      opBack: prop('stencilBack'),
    },
  });
  const draw = regl({
    vert: prop('programKey'),
    frag: prop('programKey'),
    attributes: Object.fromEntries(attributeNames.map((name) => [name, prop(`geometry.${name}`)])),
    uniforms: Object.fromEntries(uniforms.map(({ name }) => [name, uniformSource(name)])),
    elements: prop('geometry.elements'),
    primitive: prop('geometry.primitive'),
    count: prop('geometry.count'),
    instances: prop('instances'),
  });
  return { withState, draw };
}
