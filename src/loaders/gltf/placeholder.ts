import { materialKind } from '../../model/material-kind.ts';
import { createNode, type Model, type ModelNode, TRIANGLES, type Vertices } from '../../model/model.ts';
import { cached } from '../../util/cached.ts';
import type { NodeJson } from './json.ts';
import type { Meshes } from './meshes.ts';

/** One empty part for each way in which these nodes will be drawn, as far as the JSON tells. */
export function placeholderOf(shown: NodeJson[], meshes: Meshes): Model {
  const none = { array: new Float32Array(), size: 3 };
  const nodes = new Map<string, ModelNode>();
  for (const { mesh, extensions } of shown) {
    if (mesh === undefined) continue;
    const isCopied = !!extensions?.EXT_mesh_gpu_instancing;
    for (const { def, material, variants, uvs } of meshes.plannedAt(mesh)) {
      const { attributes = {}, targets, mode = TRIANGLES } = def;
      const hasNormals = attributes.NORMAL !== undefined;
      const hasUvs = attributes[`TEXCOORD_${uvs.sets[0]}`] !== undefined;
      const isMorphed = !!targets?.length;
      const hasFaces = mode >= TRIANGLES;
      cached(nodes, `${+isCopied}${+hasNormals}${+hasUvs}${+isMorphed}${+hasFaces}${materialKind(material)}`, () => {
        const vertices: Vertices = {
          position: none,
          ...(hasNormals && { normal: none }),
          ...(hasUvs && { uv0: none }),
        };
        const geometry = { mode: hasFaces ? TRIANGLES : 0, vertices, targets: isMorphed ? [{}] : undefined };
        return createNode({
          mesh: { name: '', primitives: [{ geometry, material, variants }] },
          copies: isCopied ? new Float32Array(16) : undefined,
        });
      });
    }
  }
  return { nodes: [...nodes.values()], clips: [], warnings: [], isPlaceholder: true };
}
