import {
  INVISIBLE,
  isPlaceholder,
  type Item,
  normalPassesOf,
  Output,
  type PassState,
  type Plan,
  type PlanRequest,
  type RenderPass,
  type Target,
  TRIANGLES,
} from '../../core/index.ts';
import { findAll, lineDraws } from './line-draws.ts';

// Creases, borders and silhouettes are edges of the mesh, and are drawn as such. Where one part runs into another there
// is no edge, so those seams are found in a picture of which part is where.

const lines: PassState = { name: 'edge', blend: 'over', cull: 'none', alphaRange: [INVISIBLE, Infinity] };
const hiddenLines: PassState = { ...lines, depthTest: 'always', depthWrite: false };
/** What can be seen through leaves no depth behind, so a layer says which of its lines are in front. */
const linesOnLayer: PassState = { ...lines, depthWrite: false, nearest: true };
const surfaces: PassState = { alphaRange: [INVISIBLE, Infinity] };
/** What has half faded away has no seams. */
const firmSurfaces: PassState = { alphaRange: [0.5, Infinity] };
const seams: PassState = { screen: true, blend: 'over', depthTest: 'lequal', depthWrite: true };

const LAYER: Target = { formats: ['depth'] };
const PARTS: Target = { formats: ['rgba8', 'depth'] };
const CLEAR = { color: [0, 0, 0, 0] as [number, number, number, number], depth: 1 };

const hasFaces = ({ part, placement }: Item) => part.geometry.mode >= TRIANGLES && !isPlaceholder(placement);
const isSolid = (item: Item) => !!normalPassesOf(item).solid;

export function planEdges({ maker, owner, innermost }: PlanRequest): Plan {
  const items = innermost.filter(hasFaces);
  if (!findAll(owner, items)) return [];
  const [solids, others] = [items.filter(isSolid), items.filter((item) => !isSolid(item))];
  const { values } = owner;
  // As edge-line.vert.glsl reads them, for lines that are seen and for hidden ones.
  const [seen, hidden] = [0, 1].map(() => ({ u_lines: new Float32Array(4) }));
  const update = () => {
    // An angle that a mesh has exactly is then no crease, whatever the rounding.
    const cosine = Math.cos(((values.creaseAngle + 0.25) * Math.PI) / 180);
    seen.u_lines.set([values.lineWidth, cosine, 0]);
    hidden.u_lines.set([values.lineWidth, cosine, 1]);
  };

  const when = () => values.lineWidth > 0;
  const common = { name: 'edges', nearest: 'once', uniforms: seen, when } as const;
  const [onSolids, onOthers] = [lineDraws(maker, owner, solids, lines), lineDraws(maker, owner, others, linesOnLayer)];
  const surfacesOf = (some: Item[]) => ({
    state: surfaces,
    draws: maker.meshes(some, { pass: surfaces, unlit: true }),
    clear: CLEAR,
    when,
  });
  const passes: RenderPass[] = [];
  if (values.hiddenLines) {
    passes.push({
      ...common,
      name: 'hidden edges',
      state: hiddenLines,
      draws: [...onSolids, ...onOthers],
      uniforms: hidden,
    });
  }
  if (others.length) {
    passes.push(
      { ...surfacesOf(others), name: 'nearest for edges', output: Output.depth, writes: LAYER },
      { ...common, state: linesOnLayer, draws: onOthers, reads: { u_layer: LAYER } },
    );
  }
  passes.push({ ...common, state: lines, draws: onSolids });
  if (solids.length > 1) {
    passes.push(
      { ...surfacesOf(solids), name: 'parts for seams', state: firmSurfaces, output: Output.id, writes: PARTS },
      {
        name: 'seams',
        state: seams,
        draws: maker.screen('seam', owner),
        reads: { u_picture: PARTS, u_layer: [PARTS, 1] },
        when,
      },
    );
  }
  return [{ name: 'edges', passes, update }];
}
