// Glass shows a copy of what has been drawn behind it. So that glass shows through glass, even within one mesh, its
// nearest few surfaces under each pixel are found by depth peeling and drawn from the back, with a new copy for each.
import backdropGlsl from '../../../shaders/backdrop.glsl?raw';
import bicubic from '../../../shaders/bicubic.glsl?raw';
import glsl from '../../../shaders/transmission.glsl?raw';
import {
  type Blended,
  canOverlap,
  type DrawMaker,
  FRAME_COPY,
  INVISIBLE,
  type Item,
  type Job,
  LINEAR,
  Output,
  type Pass,
  type Plugin,
  type ProgramKey,
  type RenderPass,
  type ShaderModule,
  type Target,
  TRILINEAR,
} from '../../core/index.ts';
import { layerFields } from './layer-fields.ts';
import { addLayer } from './layer.ts';

/** Up to this many parts of glass are sorted one by one among other translucent things. More go as one. */
const MOST_SORTED = 4;

const TRANSMISSION: ShaderModule = {
  name: 'TRANSMISSION',
  glsl: bicubic + glsl,
  fields: {
    // These undo the plain translucency that glass has everywhere else.
    m_alphaCutoff: [1, ({ alphaCutoff }) => alphaCutoff],
    m_blends: [1, ({ transmission }) => transmission!.alphaMode === 'BLEND'],
  },
};

// transmission.glsl has their code, which thin glass does not compile.
const VOLUME: ShaderModule = { name: 'VOLUME' };
const DISPERSION: ShaderModule = { name: 'DISPERSION' };

/** The depths of the nearest surface of glass, of the next, and of the one behind that. */
const PEELS: Target[] = Array.from({ length: 3 }, () => ({ formats: ['depth'] }));

// Glass takes the place of what it covers, so it does not blend.
const GLASS: Pass = { depthWrite: false, alphaRange: [INVISIBLE, Infinity] };
const PEEL: Pass = { alphaRange: GLASS.alphaRange };
const SCREEN: Pass = { screen: true };

const isGlass = ({ material, stack }: Item) => material.transmission && !material.unlit && stack.shading === 'pbr';

const SHEET_JOB: Job = { pass: GLASS };
// A volume's thickness already reaches to its far side.
const VOLUME_JOB: Job = { pass: { ...GLASS, cull: 'back' } };

export default class Transmission implements Plugin {
  readonly layerFields = layerFields;
  /** It has the size of the scene, so that its mipmaps hold nothing else. */
  private readonly backdrop: Target = {
    formats: ['srgb8'],
    sampling: { minFilter: TRILINEAR, magFilter: LINEAR },
    persists: true,
  };

  private passesFor(items: Item[], maker: DrawMaker): RenderPass[] {
    const { backdrop } = this;
    const [volumes, sheets] = [true, false].map((wanted) =>
      items.filter(({ material }) => !!material.volume === wanted),
    );
    const draws = [...maker.meshes(volumes, VOLUME_JOB), ...maker.meshes(sheets, SHEET_JOB)];
    const count = canOverlap(items) ? PEELS.length : sheets[0]?.material.twoSided ? 2 : 1;
    const beyond = (layer: number) => ({
      draws,
      uniforms: { u_isPeeled: +!!layer },
      reads: { ...(layer && { u_peeled: PEELS[layer - 1] }) },
    });
    const copy: RenderPass = {
      name: 'behind glass',
      state: SCREEN,
      draws: maker.fullScreen(backdropGlsl),
      copiesTo: FRAME_COPY,
      reads: { u_picture: FRAME_COPY },
      writes: backdrop,
    };
    const peeling: RenderPass[] = [];
    const drawing: RenderPass[] = [];
    PEELS.slice(0, count).forEach((writes, layer) => {
      const pass = beyond(layer);
      const reads: RenderPass['reads'] = { ...pass.reads, u_backdrop: backdrop };
      if (count > 1) {
        peeling.push({ ...pass, name: 'glass depth', state: PEEL, output: Output.depth, writes, clear: { depth: 1 } });
        reads.u_layer = writes;
      }
      drawing.unshift(copy, { ...pass, name: 'glass', state: GLASS, reads });
    });
    return [...peeling, ...drawing, { ...beyond(0), name: 'glass', state: PEEL, serves: 'pointer' }];
  }

  extendProgram(programKey: ProgramKey, { material }: Item, job: Job): void {
    if (job !== SHEET_JOB && job !== VOLUME_JOB) return;
    addLayer(programKey, material, TRANSMISSION);
    if (material.volume) addLayer(programKey, material, VOLUME);
    if (material.volume && material.dispersion) addLayer(programKey, material, DISPERSION);
  }

  planTranslucent(all: Blended[], maker: DrawMaker): Blended[] {
    const others = all.filter(({ passes, items }) => passes || !isGlass(items[0]));
    const glass = all.flatMap(({ passes, items }) => (passes ? [] : items.filter(isGlass)));
    if (!glass.length) return all;
    const groups = others.length && glass.length <= MOST_SORTED ? glass.map((item) => [item]) : [glass];
    return [...others, ...groups.map((items) => ({ items, passes: this.passesFor(items, maker) }))];
  }
}
