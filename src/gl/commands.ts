// The regl commands that draw every pass. Whatever varies is a prop, so regl generates the same code on every page, and
// the build can record that code for pages whose Content-Security-Policy forbids generating it.
import type REGL from 'regl';

export type Comparison = REGL.ComparisonOperatorType;
export type StencilFunction = REGL.StencilFunction;
export type StencilOperation = REGL.StencilOperation;
export type Cull = 'none' | 'back' | 'front';

/** In device pixels from the lower left corner. */
export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The render state of a pass. The defaults are those of an opaque mesh. */
export interface RenderState {
  /** A full-screen pass ignores depth by default. */
  screen?: true | 'reads';
  depthTest?: Comparison;
  depthWrite?: boolean;
  colorWrite?: boolean;
  /** Red, green, blue and alpha, in place of `colorWrite`. */
  colorMask?: boolean[];
  /** Turns blending on. */
  blend?: 'over' | 'add';
  /** In place of the factors that `blend` names. */
  blendFunc?: REGL.BlendingOptions['func'];
  blendEquation?: REGL.BlendingOptions['equation'];
  stencil?: { func: StencilFunction; front?: StencilOperation; back?: StencilOperation };
  /** The bits that stencil operations may write. */
  stencilMask?: number;
  /** regl keeps only the whole part of each. */
  polygonOffset?: { factor: number; units: number };
  alphaToCoverage?: boolean;
}

export interface PassProps {
  state: RenderState;
  viewport: Rectangle;
  scissor: Rectangle | undefined;
  cull: Cull;
  /** Whether the transform reverses the winding. */
  mirrored: boolean;
  /** Whether it writes ids for picking, which must be neither blended nor masked. */
  picking: boolean;
  /** Unless 0, each sample is drawn once: it is marked with this stencil value, and skipped if it has it. */
  onceRef: number;
}

export interface DrawProps {
  /** Absent for triangles whose vertex shader makes its own vertices. */
  vao?: REGL.VertexArrayObject;
  /** The range of indices, or else of vertices. */
  offset: number;
  count: number;
  instances: number;
}

/** Colours are premultiplied. */
const BLEND_FUNCS = { over: { src: 'one', dst: 'one minus src alpha' }, add: { src: 'one', dst: 'one' } };
const KEEP = { fail: 'keep', zfail: 'keep', zpass: 'keep' };
const MARK = { ...KEEP, zpass: 'replace' };
const ALL_CHANNELS = [true, true, true, true];
const NO_CHANNELS = [false, false, false, false];
const NO_BOX = { x: 0, y: 0, width: 0, height: 0 };
const NO_OFFSET = { factor: 0, units: 0 };

/** regl's types allow functions in fewer places than regl does. */
type Dynamic<Props> = (context: unknown, props: Props) => unknown;
type Options<Props> = Record<string, string | Dynamic<Props> | Record<string, number | Dynamic<Props>>>;
const options = <Props>(all: Options<Props>) => all;

export interface Commands<Draw> {
  pass: (props: PassProps, body: () => void) => void;
  draw: (batch: Draw[]) => void;
}

/**
 * The two commands that draw every pass: `pass(props, () => draw(batch))`. `useProgram` is called before each draw of a
 * batch, to bind its program and send its uniforms.
 */
export function reglCommands<Draw extends DrawProps>(
  regl: REGL.Regl,
  useProgram: (draw: Draw) => void,
): Commands<Draw> {
  // A scope: the draws and clears inside it take a pass's state.
  const pass = regl(
    options<PassProps>({
      viewport: (_, { viewport }) => viewport,
      scissor: {
        enable: (_, { scissor }) => !!scissor,
        box: (_, { scissor }) => scissor ?? NO_BOX,
      },
      depth: {
        func: (_, { state }) => state.depthTest ?? (state.screen ? 'always' : 'lequal'),
        mask: (_, { state }) => state.depthWrite ?? !state.screen,
      },
      blend: {
        enable: (_, { state, picking }) => !!state.blend && !picking,
        func: (_, { state }) => state.blendFunc ?? BLEND_FUNCS[state.blend ?? 'over'],
        equation: (_, { state }) => state.blendEquation ?? 'add',
      },
      colorMask: (_, { state, picking }) =>
        picking && state.colorMask?.includes(true) !== false
          ? ALL_CHANNELS
          : (state.colorMask ?? (state.colorWrite === false ? NO_CHANNELS : ALL_CHANNELS)),
      stencil: {
        enable: (_, { state, onceRef }) => !!(state.stencil || onceRef),
        mask: (_, { state }) => state.stencilMask ?? 0xff,
        func: (_, { state, onceRef }) => state.stencil?.func ?? { cmp: 'notequal', ref: onceRef, mask: 0xff },
        opFront: (_, { state: { stencil } }) => (stencil ? (stencil.front ?? KEEP) : MARK),
        opBack: (_, { state: { stencil } }) => (stencil ? (stencil.back ?? stencil.front ?? KEEP) : MARK),
      },
      polygonOffset: {
        enable: (_, { state }) => !!state.polygonOffset,
        offset: (_, { state }) => state.polygonOffset ?? NO_OFFSET,
      },
      sample: { alpha: (_, { state }) => !!state.alphaToCoverage },
      cull: {
        enable: (_, { cull }) => cull !== 'none',
        face: (_, { cull }) => cull,
      },
      frontFace: (_, { mirrored }) => (mirrored ? 'cw' : 'ccw'),
    }),
  );
  const draw = regl<object, object, Draw>(
    options<Draw>({
      // Programs are not regl's: it would block while each links, and generate code for each one's uniforms.
      vert: '',
      frag: '',
      // Attributes given as locations have regl read them all from `vao`.
      attributes: { position: 0 },
      vao(_, props) {
        useProgram(props);
        return props.vao;
      },
      offset: (_, { offset }) => offset,
      count: (_, { count }) => count,
      instances: (_, { instances }) => instances,
    }),
  );
  return { pass, draw };
}
