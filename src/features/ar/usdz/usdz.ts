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
  pieceOf,
  placedPart,
  TRIANGLES,
} from '../../../core/index.ts';
import { metresOf } from '../viewer.ts';
import { type Files, pack } from './archive.ts';
import { Images } from './images.ts';
import { type Look, lookOf } from './look.ts';
import { materialText } from './material.ts';
import { meshOf } from './mesh.ts';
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

  add(item: Item, matrix: Matrix): void {
    const look = lookOf(item);
    // Quick Look keeps only a position, a rotation and a scale. Any other transform goes into the vertices.
    const isShared = isSimilarity(matrix) && !isDeformed(item);
    const { geometry } = item.part;
    const isOwn = !isShared || (look.mappings.length > 0 && !geometry.vertices.uv0);
    const key = JSON.stringify([isOwn ? this.parts.length : idOf(geometry), look.twoSided, look.mappings, look.paint]);
    const mesh = cached(this.meshes, key, () => this.addMesh(item, look, isShared ? identity() : matrix));
    const material = this.addMaterial(look, mesh.colors);
    const name = identifier(`${pieceOf(item)?.name || 'Part'}_${this.parts.length}`);
    this.parts.push(
      `def Xform "${name}" (\nprepend references = @./${mesh.path}@\nprepend apiSchemas = ["MaterialBindingAPI"]\n)\n{\n` +
        `matrix4d xformOp:transform = ${matrixText(isShared ? matrix : identity())}\n` +
        `uniform token[] xformOpOrder = ["xformOp:transform"]\n` +
        `rel material:binding = </Scene/Materials/${material}>\n}\n`,
    );
    if (this.parts.length > MOST_PARTS) throw new Error(`the scene has more than ${MOST_PARTS} parts.`);
  }

  private addMesh(item: Item, look: Look, matrix: Matrix) {
    const { indices, vertices } = item.part.geometry;
    this.triangles += (indices?.length ?? vertices.position.array.length / 3) / 3;
    if (this.triangles > MOST_TRIANGLES) throw new Error(`the scene has more than ${MOST_TRIANGLES} triangles.`);
    const mesh = meshOf(item, look, matrix);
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
  const toRoom = standOnFloor(items, metresOf(scene));
  const stage = new Stage();
  // In one task, so that all parts are from the same moment of an animation.
  for (const item of items) for (const matrix of matricesOf(item, toRoom)) stage.add(item, matrix);
  const images = await stage.images.encode(signal);
  signal?.throwIfAborted();
  return pack({ 'scene.usda': new TextEncoder().encode(stage.rootLayer), ...stage.meshFiles, ...images });
}
