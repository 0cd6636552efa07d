import type { AttributeElement } from '../../core/index.ts';
import type { Step } from './step.ts';

// The scene's attributes that a step can set.
const VIEW = ['focusParts', 'cameraOrbit', 'cameraPosition', 'cameraTarget', 'fov', 'projection'];
const LIMITS = ['minElevation', 'maxElevation', 'minZoom', 'maxZoom'];

/** The scene's attributes that would overrule one of a step's, and so are set aside by it. */
const OVERRULED: Record<string, string[]> = {
  cameraPosition: ['cameraOrbit', 'focusParts'],
  cameraTarget: ['focusParts'],
};

/** Whether a step says where to look from, and does not merely set limits. */
export const setsView = (step: Step): boolean => VIEW.some((name) => step.values[name] !== null);

/** Has the current step's camera attributes stand in for the scene's, without touching the DOM. */
export class StepCamera {
  private driven: Record<string, unknown> = {};

  constructor(private readonly element: AttributeElement) {}

  /** Returns whether any attribute has changed. */
  apply(step?: Step): boolean {
    const before = this.driven;
    const own = (name: string) => step?.values[name] ?? undefined;
    const wanted = (name: string) => own(name) ?? (OVERRULED[name]?.some((other) => own(other)) ? null : undefined);
    const driven = (this.driven = Object.fromEntries([...VIEW, ...LIMITS].map((name) => [name, wanted(name)])));
    const changed = Object.keys(driven).filter((name) => String(driven[name]) !== String(before[name]));
    for (const name of changed) this.element.drive(name, driven[name]);
    return changed.length > 0;
  }
}
