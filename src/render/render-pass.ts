import type { Pass } from '../effect/effect.ts';
import type { RenderState } from '../gl/commands.ts';
import type { Drawable } from '../gl/framebuffer.ts';
import type { Clear, Draw, Rectangle } from '../gl/gpu.ts';
import type { Uniforms } from '../gl/program.ts';
import type { Format, Sampling } from '../gl/texture.ts';

// A frame is a list of passes. Each is data: what it draws, from which view, and what it reads and writes.

/**
 * What a mesh program writes. One program serves all, so that the first hover compiles nothing. For a `shadow` map, a
 * translucent surface covers as many texels as its alpha says. `surface` is its albedo, roughness and normals.
 */
export const Output = { color: 0, depth: 1, id: 2, shadow: 3, surface: 4 } as const;
export type Output = (typeof Output)[keyof typeof Output];

/** Where a scene is drawn. */
export interface Viewport extends Rectangle {
  /** The GL canvas, if there is none. */
  framebuffer?: Drawable;
  /** Device pixels to a CSS pixel. */
  pixelRatio: number;
}

/** What is looked through. Hooks see the scene's own camera in every view. */
export interface View {
  /** From the world to clip space. */
  readonly viewProjection: ArrayLike<number>;
}

/** One run through a scene's passes: for the picture, or for the pointer. */
export interface Frame {
  viewport: Viewport;
  view: View;
  output: typeof Output.color | typeof Output.id;
  /** Fainter fragments than this are passed over. */
  leastAlpha?: number;
  /** Whether ghosts take the pointer too. */
  ghosts?: boolean;
  /** Added to the level of detail of materials' maps. */
  lodBias?: number;
}

/** Describes textures to draw to. Scenes that use the same description share them. */
export interface Target {
  /** Colours first, then any depth. */
  formats: Format[];
  sampling?: Sampling;
  /** The viewport's by default. */
  size?(viewport: Viewport): [width: number, height: number];
  /**
   * Whether it keeps what it holds from frame to frame, and has exactly its size. Any other may be larger than asked
   * for, and reads as white after a pass that would have written it is skipped.
   */
  persists?: boolean;
}

/** The state of `Pass`, and what only built-in passes may set. Equal states should be one object. */
export type PassState = Pass & RenderState;

export interface RenderPass {
  name: string;
  draws: Draw[];
  state: PassState;
  /** Which frames it runs in; only the picture's by default. */
  serves?: 'picture' | 'pointer' | 'both';
  /** The frame's by default. */
  view?: View;
  output?: Output;
  /** The frame's viewport by default. */
  writes?: Target;
  /** By sampler: a target's first texture, or another of them. */
  reads?: Record<string, Target | [Target, number]>;
  uniforms?: Uniforms;
  /** A target that first gets a copy of what has been drawn so far. */
  copiesTo?: Target;
  clear?: Clear;
  /**
   * Keeps it to the surfaces within about a pixel of the one that `u_layer` holds: `any` of them, or the first, `once`
   * for each sample. `exactly` costs a second drawing, so that a surface close behind gets only what is left at edges.
   */
  nearest?: 'any' | 'once' | 'exactly';
  /** Draws in place of `draws`, with an author's own regl commands. */
  run?(frame: Frame): void;
  /** Asked in each frame, to skip it. */
  when?(frame: Frame): boolean;
  /** The part of what it writes that it may touch, measured from the viewport's corner. */
  scissor?(frame: Frame): Rectangle;
}

/** Passes that depend on where things are, such as sorted ones. */
export interface PassGroup {
  name: string;
  passes: RenderPass[];
  /** Called before each frame, while the data texture may still be written. */
  update?(): void;
}

export type Plan = (RenderPass | PassGroup)[];

/** Every pass of a plan, as it stands. */
export const flatten = (plan: Plan): RenderPass[] =>
  plan.flatMap((entry) => ('passes' in entry ? entry.passes : entry));
