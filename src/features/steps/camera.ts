import type { AttributeElement } from '../../dom/attribute-element.ts';
import type { Step } from './step.ts';

/** The scene's attributes that a step can set. */
const CAMERA = [
  'focusParts',
  'cameraOrbit',
  'cameraPosition',
  'cameraTarget',
  'fov',
  'projection',
  'minElevation',
  'maxElevation',
  'minZoom',
  'maxZoom',
];

/** The scene's attributes that would overrule one of a step's, and so are set aside by it. */
const OVERRULED: Record<string, string[]> = {
  cameraPosition: ['cameraOrbit', 'focusParts'],
  cameraTarget: ['focusParts'],
};

const directed = new WeakMap<AttributeElement, Record<string, unknown>>();

/** Has a step's camera attributes stand in for the scene's, without touching the DOM. */
export function directCamera(scene: AttributeElement, step?: Step): void {
  const before = directed.get(scene) ?? {};
  const wanted: Record<string, unknown> = {};
  const own = (name: string) => step?.values[name] ?? undefined;
  for (const name of CAMERA) {
    wanted[name] = own(name) ?? (OVERRULED[name]?.some((other) => own(other) !== undefined) ? null : undefined);
    if (wanted[name] !== before[name]) scene.drive(name, wanted[name]);
  }
  directed.set(scene, wanted);
}
