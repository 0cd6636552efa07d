import { mat4 } from 'gl-matrix';
import {
  cached,
  emptyBox,
  identity,
  idOf,
  includeItem,
  type Item,
  largestScale,
  type LiveScene,
  type Matrix,
  middle,
  modelMatrix,
  Pacer,
  pieceOf,
  placedPart,
  TRIANGLES,
} from '../../../core/index.ts';
import { metresOf } from '../viewer.ts';
import { type Files, pack } from './archive.ts';
import { Images } from './images.ts';
import { type Look, lookOf } from './look.ts';
import { materialText } from './material.ts';
import { type Mesh, meshOf } from './mesh.ts';
import type { VertexColors } from './palette.ts';
import { identifier, layerText, matrixText, meshLayer } from './usda.ts';
import { isDeformed, isSimilarity } from './vertices.ts';

/** The file is text, of up to 200 bytes for each triangle, and a phone must hold it twice. */
const MOST_TRIANGLES = 2_000_000;
/** Each is an entity of its own in Quick Look. */
const MOST_PARTS = 50_000;

/** Quick Look draws only faces, and casts its own shadow in place of a baked one. */
const isShown = ({ part, placement, presence }: Item) =>
  presence !== 'gone' &&
  part.geometry.mode >= TRIANGLES &&
  !part.isBackdrop &&
  !placement.layout.model.isInvisible &&
  largestScale(placement.pose.matrices[part.matrix]) > 0;

const copiesOf = (item: Item) => (placedPart(item).copies?.length ?? 16) / 16;
const trianglesOf = ({ part: { geometry } }: Item) =>
  (geometry.indices?.length ?? geometry.vertices.position.array.length / 3) / 3;
const mayDeform = ({ part }: Item) => part.skinned || !!part.geometry.targets?.length;
const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

function checkAtMost(count: number, most: number, what: string): void {
  if (count > most) throw new Error(`the scene has more than ${most} ${what}.`);
}

/** From the world to metres, with the middle of the items' underside at the origin. */
function standOnFloor(items: Item[], metres: number): Matrix {
  const box = emptyBox();
  for (const item of items) includeItem(box, item, true);
  const matrix = mat4.scale(identity(), identity(), [metres, metres, metres]);
  return mat4.translate(matrix, matrix, [-middle(box, 0), -box[1], -middle(box, 2)]) as Matrix;
}

/** One matrix for each GPU instance. A skinned part's joints are left to its vertices. */
function matricesOf(item: Item, toRoom: Matrix): Matrix[] {
  const { copies, skinned, matrix: node } = placedPart(item);
  const matrix = mat4.multiply(identity(), toRoom, modelMatrix(item)) as Matrix;
  if (!skinned) mat4.multiply(matrix, matrix, item.placement.pose.matrices[node]);
  if (!copies) return [matrix];
  const copyAt = (at: number) => mat4.multiply(identity(), matrix, copies.subarray(at * 16, at * 16 + 16)) as Matrix;
  return Array.from({ length: copies.length / 16 }, (_, at) => copyAt(at));
}

/** One copy of an item, as it is at one moment. */
interface Snapshot {
  item: Item;
  look: Look;
  /** Quick Look keeps only a position, a rotation and a scale. Any other transform goes into the vertices. */
  transform?: Matrix;
  mesh: () => Mesh;
}

function snapshotsOf(item: Item, toRoom: Matrix): Snapshot[] {
  const look = lookOf(item);
  return matricesOf(item, toRoom).map((matrix) => {
    const transform = isSimilarity(matrix) && !isDeformed(item) ? matrix : undefined;
    const makeMesh = () => meshOf(item, look, transform ? identity() : matrix);
    // Only a shape that the clock can change must be worked out at once.
    const posed = mayDeform(item) ? makeMesh() : undefined;
    return { item, look, transform, mesh: () => posed ?? makeMesh() };
  });
}

/** Gathers items into a root layer, a layer for each distinct mesh, and a list of images. */
class Stage {
  readonly images = new Images();
  readonly meshFiles: Files = {};
  private readonly parts: string[] = [];
  private readonly meshes = new Map<string, { path: string; colors: VertexColors }>();
  /** Their names, by their text under a name that is the same for all. */
  private readonly materialNames = new Map<string, string>();
  private readonly materials: string[] = [];
  private triangles = 0;

  get rootLayer(): string {
    return layerText('Scene', `def Scope "Materials"\n{\n${this.materials.join('')}}\n${this.parts.join('')}`);
  }

  add(snapshot: Snapshot): void {
    const { item, look, transform } = snapshot;
    const { geometry } = item.part;
    const isOwn = !transform || (look.mappings.length > 0 && !geometry.vertices.uv0);
    const key = JSON.stringify([isOwn ? this.parts.length : idOf(geometry), look.twoSided, look.mappings, look.paint]);
    const mesh = cached(this.meshes, key, () => this.addMesh(snapshot));
    const material = this.addMaterial(look, mesh.colors);
    const name = identifier(`${pieceOf(item)?.name || 'Part'}_${this.parts.length}`);
    this.parts.push(
      `def Xform "${name}" (\nprepend references = @./${mesh.path}@\nprepend apiSchemas = ["MaterialBindingAPI"]\n)\n{\n` +
        `matrix4d xformOp:transform = ${matrixText(transform ?? identity())}\n` +
        `uniform token[] xformOpOrder = ["xformOp:transform"]\n` +
        `rel material:binding = </Scene/Materials/${material}>\n}\n`,
    );
  }

  private addMesh(snapshot: Snapshot) {
    this.triangles += trianglesOf(snapshot.item);
    checkAtMost(this.triangles, MOST_TRIANGLES, 'triangles');
    const mesh = snapshot.mesh();
    const path = `meshes/${this.meshes.size}.usda`;
    this.meshFiles[path] = new TextEncoder().encode(meshLayer(mesh));
    return { path, colors: mesh.colors };
  }

  private addMaterial(look: Look, colors: VertexColors): string {
    return cached(this.materialNames, materialText('', look, colors, this.images), () => {
      const name = `Material_${this.materials.length}`;
      this.materials.push(materialText(name, look, colors, this.images));
      return name;
    });
  }
}

/** The scene as it is once its eases have ended, at its true size. Shader effects are left out. */
export async function makeUsdz(scene: LiveScene, signal?: AbortSignal): Promise<Blob> {
  await scene.settled();
  const items = scene.items.filter(isShown);
  if (!items.length) throw new Error('the scene has no faces to show.');
  checkAtMost(sum(items.map(copiesOf)), MOST_PARTS, 'parts');
  const posedTriangles = sum(items.filter(mayDeform).map((item) => trianglesOf(item) * copiesOf(item)));
  checkAtMost(posedTriangles, MOST_TRIANGLES, 'triangles');
  const toRoom = standOnFloor(items, metresOf(scene));
  const stage = new Stage();
  const pacer = new Pacer(signal);
  // In one task, so that all parts are from the same moment of an animation.
  for (const snapshot of items.flatMap((item) => snapshotsOf(item, toRoom))) {
    await pacer.pause();
    await stage.images.readOriginals(snapshot.look);
    stage.add(snapshot);
  }
  const images = await stage.images.encode(signal);
  signal?.throwIfAborted();
  return pack({ 'scene.usda': new TextEncoder().encode(stage.rootLayer), ...stage.meshFiles, ...images });
}
