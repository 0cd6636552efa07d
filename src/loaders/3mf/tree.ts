import { mat4 } from 'gl-matrix';
import { identity } from '../../math/box.ts';
import { createNode, type ModelNode } from '../../model/model.ts';
import { LoadError } from '../errors.ts';
import type { Flaws } from '../flaws.ts';
import { decompose } from '../gltf/transform.ts';
import { checkLimit, MAX_NODES } from '../limits.ts';
import type { Pacer } from '../pacer.ts';
import type { Meshes, PlacedMesh } from './meshes.ts';
import type { Part, Parts } from './parts.ts';
import type { ObjectResource, Reference } from './resources.ts';
import { isSheared } from './shear.ts';
import type { Settings, SlicerProject, Volume } from './slicer-project.ts';

const IDENTITY = [...identity()];
/** Far more than any assembly has. */
const MAX_DEPTH = 100;

/** Where a use of an object goes, and what it takes from above. */
interface Place extends Settings {
  parent: number;
  /** From the object that refers to it, to the parent node. */
  matrix: number[];
  /** The objects that it is inside. */
  within: ObjectResource[];
}

// Plain arrays keep doubles.
const multiply = (a: number[], b: number[]) => mat4.multiply([...IDENTITY], a, b) as number[];

/** Turns a file's build into nodes. */
export class Tree {
  readonly nodes: ModelNode[] = [];
  private uses = 0;

  constructor(
    private readonly root: Part,
    private readonly parts: Parts,
    private readonly meshes: Meshes,
    private readonly project: SlicerProject,
    private readonly pacer: Pacer,
    private readonly flaws: Flaws,
  ) {}

  async add(from: Part, reference: Reference, outer: Place): Promise<void> {
    checkLimit(++this.uses, MAX_NODES, 'parts');
    checkLimit(outer.within.length, MAX_DEPTH, 'levels of components');
    await this.pacer.pause();
    const part = reference.path ? await this.parts.at(reference.path) : from;
    const object = part.objects.get(reference.id);
    if (!object) return this.flaws.note('Missing objects are left out', () => `there is no object ${reference.id}`);
    if (outer.within.includes(object)) throw new LoadError(`object ${reference.id} is a component of itself`);
    if (object.isHelper && outer.within.length) return;

    const settings = part === this.root ? this.project.objects.get(reference.id) : undefined;
    const place: Place = {
      parent: outer.parent,
      matrix: multiply(outer.matrix, reference.matrix),
      within: [...outer.within, object],
      name: outer.name || settings?.name || object.name,
      filament: outer.filament ?? settings?.filament,
    };
    // A slicer's volumes count whether they are shown or not. Components are counted as they are added.
    this.uses += Math.max((settings?.volumes.length ?? 0) - 1, 0);
    const pieces = this.piecesOf(object, settings?.volumes ?? []);
    // A slicer wraps each mesh in an object of its own, which needs no node.
    const shared = pieces.length > 1 ? this.addGroup(place) : place;
    for (const { component, volume } of pieces) {
      const inner = { ...shared, name: shared.name || volume?.name, filament: volume?.filament ?? place.filament };
      if (component) await this.add(part, component, inner);
      else this.addMesh(await this.meshes.use(part, object, inner.name ?? '', inner.filament, volume?.range), inner);
    }
  }

  /** Its components, or the volumes of its mesh, or the whole mesh; without those that a slicer doesn't print. */
  private piecesOf({ components, name }: ObjectResource, volumes: Volume[]) {
    const pieces: { component?: Reference; volume?: Volume }[] = components.length
      ? components.map((component, at) => ({
          component,
          volume: volumes.length === components.length ? volumes[at] : undefined,
        }))
      : volumes.every(({ range }) => range) && volumes.length
        ? volumes.map((volume) => ({ volume }))
        : [{}];
    for (const { volume } of pieces) {
      if (volume?.role === 'negative')
        this.flaws.note('Negative parts are not cut out', () => `"${volume.name || name}" is one`);
    }
    return pieces.filter(({ volume }) => (volume?.role ?? 'solid') === 'solid');
  }

  /** A shear is passed down to the meshes. */
  private addGroup({ name, parent, matrix, within, filament }: Place): Place {
    const [own, passed] = isSheared(matrix) ? [IDENTITY, matrix] : [matrix, IDENTITY];
    return {
      parent: this.nodes.push(createNode({ name, parent, ...decompose(own) })) - 1,
      matrix: passed,
      within,
      filament,
    };
  }

  private addMesh(placed: PlacedMesh | undefined, { name = '', parent, matrix: outer }: Place): void {
    if (!placed) return;
    const matrix = mat4.translate([...IDENTITY], outer, placed.origin) as number[];
    const own = isSheared(matrix)
      ? { translation: matrix.slice(12, 15), mesh: this.meshes.sheared(placed.mesh, matrix) }
      : { ...decompose(matrix), mesh: placed.mesh };
    this.nodes.push(createNode({ name, parent, ...own }));
  }
}
