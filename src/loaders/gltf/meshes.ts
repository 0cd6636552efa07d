import type { Mesh, Primitive } from '../../model/model.ts';
import { memoize } from '../../util/cached.ts';
import { orThrow } from '../failures.ts';
import { type Accessor, elementBytes, readValues } from './accessors.ts';
import { at, type Flaws } from './flaws.ts';
import { GeometryReader, type Stored } from './geometry.ts';
import type { Json, PrimitiveJson } from './json.ts';
import type { MaterialLibrary } from './material-library.ts';
import { type Planner, type FetchedData } from './plan.ts';

const DRACO_INDICES = { type: 'SCALAR', componentType: 5125 };

type Planned = ReturnType<MaterialLibrary['materialsOf']> & {
  def: PrimitiveJson;
  draco: ReturnType<Planner['dracoJob']>;
};

/** A file's meshes: first what each needs, and then, once that has come, the mesh itself. */
export class Meshes {
  /** Why the first mesh that is left out could not be read. */
  firstFlaw?: Error;
  private readonly planned = new Map<number, Planned[]>();

  constructor(
    private readonly json: Json,
    private readonly flaws: Flaws,
  ) {}

  /** Reads something without which a mesh cannot be drawn. */
  attempt<T>(index: number, read: () => T): T | undefined {
    return this.flaws.attempt(`Mesh ${index}, or part of it,`, read, (error) => (this.firstFlaw ??= error));
  }

  plan(index: number, materials: MaterialLibrary, planner: Planner): void {
    if (this.planned.has(index)) return;
    const primitives = this.attempt(index, () => at(this.json.meshes, index, 'mesh'))?.primitives ?? [];
    const plan = (def: PrimitiveJson) => ({ def, draco: planner.dracoJob(def), ...materials.materialsOf(def) });
    this.planned.set(
      index,
      primitives.flatMap((def) => this.attempt(index, () => plan(def)) ?? []),
    );
  }

  plannedAt(index: number): Planned[] {
    return this.planned.get(index)!;
  }

  /** Gives a reader of planned meshes, which gives nothing for one that has nothing to draw. */
  reader(accessorAt: (index?: number) => Accessor, fetched: FetchedData): (index: number) => Mesh | undefined {
    const geometries = new GeometryReader(accessorAt, this.flaws);

    const storedOf = ({ def: { attributes = {}, indices }, draco }: Planned): Stored => {
      const plain = (name: string) => (attributes[name] === undefined ? undefined : accessorAt(attributes[name]));
      if (!draco) return { attribute: plain, indices: indices === undefined ? undefined : accessorAt(indices) };
      const [job, names] = draco;
      const decoded = orThrow(fetched.draco[job]);
      // The decoder's count is the true one: it may split or merge vertices.
      const read = (place: number, type = this.json.accessors![attributes[names[place - 1]]!]) =>
        readValues(type, decoded[place], 0, Math.floor(decoded[place].length / elementBytes(type)));
      return {
        attribute: (name) => (names.includes(name) ? read(names.indexOf(name) + 1) : plain(name)),
        indices: read(0, DRACO_INDICES),
      };
    };

    return memoize((index) => {
      const planned = this.plannedAt(index);
      const targetCount = planned.reduce((most, { def }) => Math.max(most, def.targets?.length ?? 0), 0);
      const primitives: Primitive[] = [];
      for (const each of planned) {
        const { def, draco, material, variants, uvs } = each;
        // Draco gives a list of triangles, even for a strip.
        const read = () => geometries.read(draco ? { ...def, mode: 4 } : def, storedOf(each), targetCount, uvs);
        const geometry = this.attempt(index, read);
        if (geometry) primitives.push({ geometry, material, variants });
      }
      return primitives.length ? { name: this.json.meshes![index].name ?? '', primitives } : undefined;
    });
  }
}
