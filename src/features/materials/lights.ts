import { mat4, vec3 } from 'gl-matrix';
import glsl from '../../../shaders/punctual.glsl?raw';
import {
  identity,
  largestScale,
  type Layout,
  type Light,
  type LiveScene,
  middle,
  PBR,
  type Placement,
  type Plugin,
  type ProgramKey,
  type ShaderModule,
  type Uniforms,
} from '../../core/index.ts';

/** As in punctual.glsl. */
const MOST_LIGHTS = 32;
const FLOATS = 12;
/** So many lux turn all that they fall on white. Blender exports such figures, and itself shows them divided by 683. */
const BLINDING = 100;
const LUMENS_PER_WATT = 683;

const PUNCTUAL: ShaderModule = { name: 'PUNCTUAL', glsl };

interface Lamp {
  placement: Placement;
  node: number;
  light: Light;
  gain: number;
}

/** The lux that a light casts on a model as a whole. */
function luxOn({ box, radius, rest }: Layout, node: number, { type, intensity }: Light): number {
  const distance = Math.hypot(...[0, 1, 2].map((axis) => rest.matrices[node][12 + axis] - middle(box, axis)));
  return type === 'directional' ? intensity : intensity / Math.max(distance, radius) ** 2;
}

function lampsOf(placement: Placement): Lamp[] {
  const { layout } = placement;
  const lamps = layout.model.nodes.flatMap(({ light }, node) => (light ? { placement, node, light } : []));
  const isBlinding = lamps.some(({ node, light }) => luxOn(layout, node, light) > BLINDING);
  return lamps.map((lamp) => ({ ...lamp, gain: isBlinding ? 1 / LUMENS_PER_WATT : 1 }));
}

const matrix = identity();
const axis = vec3.create();

/** Has the punctual lights of a scene's models shine on all its `pbr` surfaces. */
export default class Lights implements Plugin {
  private readonly u_lamps = new Float32Array(MOST_LIGHTS * FLOATS);
  private lamps: Lamp[] = [];

  constructor(private readonly scene: LiveScene) {}

  extendProgram({ modules }: ProgramKey): void {
    if (modules!.includes(PBR)) modules!.push(PUNCTUAL);
  }

  rebuilt(): void {
    const { placements, host } = this.scene;
    const all = placements.flatMap(lampsOf);
    if (all.length > MOST_LIGHTS)
      host.warn(`Its models have ${all.length} lights. Only the first ${MOST_LIGHTS} shine.`);
    this.lamps = all.slice(0, MOST_LIGHTS);
  }

  writeUniforms(uniforms: Uniforms): void {
    const { lamps, u_lamps, scene } = this;
    const { origin } = scene.list!.records;
    lamps.forEach(({ placement, node, light, gain }, index) => {
      const { type, color, intensity, range, innerConeAngle, outerConeAngle } = light;
      const at = index * FLOATS;
      mat4.multiply(matrix, placement.matrix, placement.pose.matrices[node] as mat4);
      vec3.normalize(axis, vec3.set(axis, matrix[8], matrix[9], matrix[10]));
      // An element that resizes its model leaves it as bright as it was.
      const scale = largestScale(placement.matrix);
      // A clip hides a node by shrinking it to a point.
      const presence = largestScale(matrix) && placement.node.opacity;
      const strength = intensity * gain * presence * (type === 'directional' ? 1 : scale * scale);
      for (let each = 0; each < 3; each++) {
        u_lamps[at + each] = matrix[12 + each] - origin[each];
        u_lamps[at + 4 + each] = axis[each];
        u_lamps[at + 8 + each] = color[each] * strength;
      }
      const sharpness = type === 'spot' ? 1 / Math.max(Math.cos(innerConeAngle) - Math.cos(outerConeAngle), 1e-3) : 0;
      u_lamps[at + 3] = type === 'directional' ? -1 : 1 / (range * scale);
      u_lamps[at + 7] = sharpness;
      u_lamps[at + 11] = sharpness ? -Math.cos(outerConeAngle) * sharpness : 1;
    });
    uniforms.u_lamps = u_lamps;
    uniforms.u_lampCount = lamps.length;
  }
}
