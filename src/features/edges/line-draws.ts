import lineVertex from '../../../shaders/edge-line.vert.glsl?raw';
import {
  BackgroundTask,
  cached,
  displaces,
  type Draw,
  type DrawMaker,
  type Geometry,
  groupBy,
  type Item,
  OWN_VERTICES,
  type PassState,
  runInBackground,
  type SceneNode,
  type ShaderModule,
  Texture,
} from '../../core/index.ts';
import { type EdgeTable, edgeTable } from './edge-table.ts';

const LINES: ShaderModule = { name: 'EDGE_LINES', vertexMain: lineVertex };
const BENDS: ShaderModule = { name: 'BENDS' };

const bends = ({ part, effects }: Item) => part.skinned || !!part.geometry.targets?.length || effects.some(displaces);

const tables = new WeakMap<Geometry, BackgroundTask<EdgeTable>[]>();

function tableOf(item: Item): BackgroundTask<EdgeTable> {
  const { merged, geometry } = item.part;
  const { parts } = item.placement.layout;
  const members = () =>
    merged ? parts.filter((part) => part.merged === merged).map((part) => part.geometry) : [geometry];
  const versions = cached(tables, merged?.geometry ?? geometry, () => []);
  return (versions[+bends(item)] ??= new BackgroundTask(edgeTable(members(), bends(item))));
}

/** Whether the edges of all these items are known. If not, the scene is listed anew once they are. */
export const findAll = (owner: SceneNode, items: Item[]): boolean =>
  runInBackground(owner, [...new Set(items.map(tableOf))]);

/** A rectangle for each edge of the items, which its shader drops unless it is a line from where it is seen. */
export function lineDraws(maker: DrawMaker, owner: SceneNode, items: Item[], pass: PassState): Draw[] {
  const { gpu } = maker.refs;
  const jobs = [[], [BENDS]].map((more) => ({ pass, owner, modules: [OWN_VERTICES, LINES, ...more] }));
  const kinds = groupBy(items, (item) => maker.keyOf(item, jobs[0]));

  return [...kinds.values()].flatMap((kind) => {
    const [item] = kind;
    const table = tableOf(item).value!;
    const { data, side, starts, firstVertex, stride } = table;
    if (side > gpu.maxSize) {
      // As an omission, it is taken back whenever the items are listed again.
      owner.omission = 'Some lines are left out: this GPU has no room for the edges of a mesh.';
      owner.host.fail(owner.omission);
      return [];
    }
    const model = maker.refs.retainFile(item.placement.layout.model);
    const u_edges = gpu.resources.get(model, table, () => new Texture(gpu.bindings, 'rgba32f').fill(side, side, data));
    return maker.batch(kind, jobs[+bends(item)]).map(({ program, uniforms, instances }) => {
      const [, span, firstSlot] = uniforms.u_draw as Float32Array;
      const u_table = Float32Array.of(starts[firstSlot], firstVertex, stride, +!item.material.twoSided);
      const count = (starts[firstSlot + span] - starts[firstSlot]) * 6;
      return {
        program,
        uniforms: { ...uniforms, u_edges, u_table },
        vao: undefined,
        offset: 0,
        count,
        instances,
        cull: 'none',
        mirrored: false,
      };
    });
  });
}
