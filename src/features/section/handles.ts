import { vec3 } from 'gl-matrix';
import {
  type AttributeElement,
  type Box,
  isEmpty,
  type LiveScene,
  longestSide,
  middleOf,
  type Plugin,
  reachAlong,
  type SceneNode,
  setAsReader,
  side,
} from '../../core/index.ts';
import { type Cut, cutOf, vector } from './cut.ts';
import { Grip, type Pair, type Slide } from './grip.ts';

/** A slide, with its place and its path for one unit still in the element's axes. */
type Track = Omit<Slide, 'at' | 'perUnit'> & { at: vec3; perUnit: vec3 };

const KEY_STEPS = 50;

/** How far the ellipsoid that fills a box reaches along a direction. */
const radiusAlong = (box: Box, to: vec3) => Math.hypot(...[0, 1, 2].map((axis) => (side(box, axis) / 2) * to[axis]));

/** It stands on the hinge, just clear of the content. */
function offsetTrack({ local: { hinge, axis, normal } }: Cut, box: Box): Track {
  const center = middleOf(box);
  const [half, reach] = [vec3.dot(center, normal), reachAlong(box, normal[0], normal[1], normal[2])];
  const value = vec3.dot(hinge, normal);
  const at = vec3.scaleAndAdd(vector(), center, normal, value - half);
  vec3.scaleAndAdd(at, at, axis, radiusAlong(box, axis) * 1.1);
  const [min, max] = [Math.min(half - reach, value), Math.max(half + reach, value)];
  const text = `${Math.round(((max - value) / (max - min)) * 100) || 0}% cut away`;
  return { value, min, max, step: (reach * 2) / KEY_STEPS, text, at, perUnit: normal };
}

/** It stands on the rim of one face. */
function wedgeTrack(cut: Cut, box: Box): Track {
  const { hinge, axis } = cut.local;
  const spoke = cut.spoke(0);
  const toCenter = vec3.subtract(vector(), middleOf(box), hinge);
  const radius = Math.max(radiusAlong(box, spoke) * 1.1 + vec3.dot(toCenter, spoke), longestSide(box) / 10);
  const at = vec3.scaleAndAdd(vector(), hinge, spoke, radius);
  vec3.scaleAndAdd(at, at, axis, vec3.dot(toCenter, axis));
  // Each face turns by half of the angle.
  const perUnit = vec3.scale(vector(), cut.spoke(0, 90), (radius * Math.PI) / 360);
  return { value: cut.angle, min: 0, max: 360, step: 5, text: `${Math.round(cut.angle)}°`, at, perUnit };
}

/** A wedge with no `offset` is in the middle of the content, and would jump if that is off the line of its normal. */
function canSlide({ local: { hinge, normal }, box }: Cut, { values }: SceneNode): boolean {
  return values.wedge === null || vec3.length(vec3.cross(vector(), hinge, normal)) < longestSide(box) / 50;
}

interface Handle {
  offset: Grip;
  wedge: Grip;
}

/** `handle`: the grips by which the reader moves a scene's cuts. */
export default class Handles implements Plugin {
  private readonly handles = new Map<SceneNode, Handle>();

  constructor(private readonly scene: LiveScene) {
    this.rebuilt();
  }

  rebuilt(): void {
    const { scene, handles } = this;
    const nodes = scene.effects.filter(({ effect, values }) => values.handle && effect?.clips);
    for (const [node, { offset, wedge }] of handles) {
      if (nodes.includes(node)) continue;
      handles.delete(node);
      for (const { element } of [offset, wedge]) element.remove();
    }
    for (const node of nodes) {
      const { offset, wedge } = handles.get(node) ?? {
        offset: this.addGrip(node, 'offset', 'Position of the cut'),
        wedge: this.addGrip(node, 'wedge', 'Angle of the cut'),
      };
      handles.set(node, { offset, wedge });
    }
  }

  finished(drawn: boolean): void {
    if (!drawn) return;
    for (const [node, { offset, wedge }] of this.handles) {
      const cut = cutOf(node);
      const { box } = cut;
      const isThere = !isEmpty(box) && !this.scene.isBlank;
      this.place(offset, node, isThere && canSlide(cut, node) && offsetTrack(cut, box));
      this.place(wedge, node, isThere && node.values.wedge !== null && wedgeTrack(cut, box));
    }
  }

  private addGrip(node: SceneNode, name: string, label: string): Grip {
    const element = node.host.element as AttributeElement;
    const grip = new Grip(this.scene, label, (value) => {
      // A thousandth of the range is finer than a drag can be.
      const digits = name === 'wedge' ? 1 : Math.ceil(3 - Math.log10(longestSide(cutOf(node).box) || 1));
      const text = `${+value.toFixed(Math.max(digits, 0))}`;
      setAsReader(element, name, text, element);
    });
    grip.element.hidden = true;
    return grip;
  }

  private place(grip: Grip, { world }: SceneNode, track: Track | false): void {
    const { camera, viewport } = this.scene;
    grip.element.hidden = !track;
    if (!track) return;
    const size: Pair = [viewport.width / viewport.pixelRatio, viewport.height / viewport.pixelRatio];
    const project = (units: number): Pair => {
      const point = vec3.scaleAndAdd(vector(), track.at, track.perUnit, units);
      vec3.transformMat4(point, vec3.transformMat4(point, point, world), camera.viewProjection);
      return [((1 + point[0]) * size[0]) / 2, ((1 - point[1]) * size[1]) / 2];
    };
    const [at, next] = [project(0), project(track.step)];
    grip.show({ ...track, at, perUnit: [(next[0] - at[0]) / track.step, (next[1] - at[1]) / track.step] }, size);
  }
}
