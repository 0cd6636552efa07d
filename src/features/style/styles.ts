import { quat, vec3 } from 'gl-matrix';
import {
  cached,
  type Coverage,
  createTurn,
  emptyBox,
  includeTransformed,
  isMirrored,
  type Item,
  type Material,
  memoizeWeakly,
  middleOf,
  type Override,
  pieceOf,
  RADIANS,
  type SceneNode,
  setTurn,
  toLinear,
  type Trail,
  transformPoint,
  transformVector,
  type Turn,
} from '../../core/index.ts';

/** Angles as in `rotation`, as an axis times an angle. About one axis alone, whole turns are kept, to unscrew a part. */
function spinOf(degrees: number[]): number[] {
  const [x, y, z] = degrees.map((angle) => angle * RADIANS);
  if (degrees.filter(Boolean).length < 2) return [x, y, z];
  const rotation = [0, 0, 0, 1];
  quat.rotateZ(rotation, quat.rotateX(rotation, quat.rotateY(rotation, rotation, y), x), z);
  const axis = [0, 0, 0];
  const angle = quat.getAxisAngle(axis, rotation) || 0;
  return axis.map((value) => value * (angle > Math.PI ? angle - 2 * Math.PI : angle));
}

function turnOf({ node, covered }: Coverage): Turn {
  const { world } = node;
  const box = emptyBox();
  for (const { part, placement } of covered) includeTransformed(box, part.box, placement.matrix);
  const own = spinOf(node.values.turn);
  const axis = vec3.normalize([0, 0, 0], transformVector(world, own)) as number[];
  const angle = vec3.length(own) * (isMirrored(world) ? -1 : 1);
  const pivot = node.values.pivot && covered.length ? pivotOf(covered[0], node) : middleOf(box);
  return createTurn(
    axis.map((value) => value * angle),
    pivot,
  );
}

function pivotOf(item: Item, node: SceneNode): number[] {
  const { layout, matrix } = item.placement;
  const axes = layout.rest.matrices[pieceOf(item, node)?.node ?? item.part.node];
  return transformPoint(matrix, transformPoint(axes, node.values.pivot));
}

/** A part or a sub-assembly that is named has one trail. */
const trailsOf = memoizeWeakly(({ node, covered }: Coverage) => {
  const byPiece = new Map<string, Trail>();
  const keyOf = (item: Item) => `${item.placement.index} ${pieceOf(item, node)?.node}`;
  return new Map(covered.map((item) => [item, cached(byPiece, keyOf(item), () => ({ pointsToSeat: false }))]));
});

function replace(override: Override, values: number[]): void {
  for (let at = 0; at < override.length - 1; at++) override[at] = values[at];
  override[override.length - 1] = 1;
}

/** Sets what a `<part-style>` has on the styles of its parts, over what earlier ones have set. */
export function applyStyle(coverage: Coverage): void {
  const { values, files, world } = coverage.node;
  const { color, roughness } = values;
  // Metal lets no light through.
  const metalness = values.metalness ?? (values.transmission ? 0 : null);
  const emissive = values.emissive?.map((value: number) => toLinear(value) * values.emissive[3]);
  const opacity = color?.[3] < 1 ? color[3] * (values.opacity ?? 1) : values.opacity;
  const move = values.move && transformVector(world, values.move);
  const turn = values.turn && turnOf(coverage);
  for (const item of coverage.covered) {
    const style = item.style!;
    if (color) replace(style.color, color);
    else if (files.texture) style.color[3] = 0;
    if (color) style.tints = !!files.texture;
    if (emissive) replace(style.emissive, emissive);
    if (metalness !== null) replace(style.metalness, [metalness]);
    if (roughness !== null) replace(style.roughness, [roughness]);
    if (opacity !== null) style.opacity = opacity;
    if (turn) setTurn(style, turn);
    if (values.trail) style.trail = trailsOf(coverage).get(item);
    if (!move) continue;
    if (style.move) style.shift(-style.move[0], -style.move[1], -style.move[2]);
    style.shift(move[0], move[1], move[2]);
    style.move = move;
  }
}

/** Sets what takes other draws: the texture, and how much light passes through. */
export function overrideMaterials({ node: { files, values }, covered }: Coverage): void {
  const { transmission: factor } = values;
  const made = new Map<Material, Material>();
  for (const item of covered) {
    const { material } = item;
    item.texture = files.texture ?? item.texture;
    if (factor === null) continue;
    item.material = cached(made, material, () => ({
      ...material,
      transmission: factor ? { factor } : undefined,
      ...(!factor && { volume: undefined, dispersion: undefined }),
    }));
  }
}
