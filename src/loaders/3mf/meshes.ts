import { type Mesh, vertexCountOf } from '../../model/model.ts';
import { cached } from '../../util/cached.ts';
import type { Flaws } from '../flaws.ts';
import { checkLimit, MAX_DRAWN_TRIANGLES, MAX_NODES, MAX_VERTICES } from '../limits.ts';
import type { Pacer } from '../pacer.ts';
import { plainMaterial } from '../surface.ts';
import { buildMesh, type MeshRequest } from './build-mesh.ts';
import { type Finish, solidFinish } from './finishes.ts';
import type { Part } from './parts.ts';
import type { ObjectResource, Rgba } from './resources.ts';
import { shear } from './shear.ts';

export interface PlacedMesh {
  mesh: Mesh;
  /** The point of the object that its positions are measured from. */
  origin: number[];
}

/** Builds each mesh once however often it is used, and keeps all of them within the limits. */
export class Meshes {
  private readonly built = new Map<ObjectResource, Map<string, PlacedMesh>>();
  private readonly plain: Finish = { material: plainMaterial(false) };
  private readonly filaments: (Finish | undefined)[];
  private readonly totals = { vertices: 0, primitives: 0, triangles: 0 };

  constructor(
    colors: (Rgba | undefined)[],
    private readonly pacer: Pacer,
    private readonly flaws: Flaws,
  ) {
    this.filaments = colors.map((color, at) => color && solidFinish(color, `Filament ${at + 1}`));
  }

  /** For one more use. None if it has no sound triangle. */
  async use(
    part: Part,
    object: ObjectResource,
    name: string,
    filament = 1,
    range?: MeshRequest['range'],
  ): Promise<PlacedMesh | undefined> {
    const built = cached(this.built, object, () => new Map());
    const key = `${filament} ${range?.join()}`;
    // Counted before the work, and damaged ones too, since volumes may cover the same triangles any number of times.
    const { totals } = this;
    totals.triangles += Math.min(object.triangles.count, range ? Math.abs(range[1] - range[0]) + 1 : Infinity);
    checkLimit(totals.triangles, MAX_DRAWN_TRIANGLES, 'triangles');
    if (!built.has(key)) {
      const finishOf = (number: number) => this.filaments[(number || filament) - 1] ?? this.plain;
      const request = { object, range, finishes: part.finishes, filament: finishOf };
      const { primitives, origin } = await buildMesh(request, this.pacer, this.flaws);
      built.set(key, { mesh: this.stored({ name: range ? name : object.name || name, primitives }), origin });
    }
    const placed = built.get(key)!;
    checkLimit((totals.primitives += placed.mesh.primitives.length), MAX_NODES, 'parts');
    return placed.mesh.primitives.length ? placed : undefined;
  }

  sheared(mesh: Mesh, matrix: number[]): Mesh {
    return this.stored(shear(mesh, matrix));
  }

  private stored(mesh: Mesh): Mesh {
    for (const { geometry } of mesh.primitives) this.totals.vertices += vertexCountOf(geometry);
    checkLimit(this.totals.vertices, MAX_VERTICES, 'vertices');
    return mesh;
  }
}
