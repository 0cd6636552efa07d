import type { LiveScene } from '../runtime/live-scene.ts';
import type { Plugin } from '../runtime/plugin.ts';
import type { AttributeElement } from './attribute-element.ts';
import { sceneAround } from './membership.ts';
import { strayAttributes } from './stray-attributes.ts';

/** Notes which of a scene's elements have problems, so that the code that explains them is fetched only then. */
export class Diagnostics implements Plugin {
  /** Those that have reported an error, whether or not it still holds. */
  private readonly failing = new Set<AttributeElement>();
  /** Those with attributes that mean nothing, until they have been warned of. */
  private misspelled: AttributeElement[] = [];

  constructor(private readonly scene: LiveScene) {}

  get hasErrors(): boolean {
    return this.failing.size > 0;
  }

  get hasMisspellings(): boolean {
    return this.misspelled.length > 0;
  }

  connect(signal: AbortSignal): void {
    const noteError = (event: Event) => this.failing.add(event.composedPath()[0] as AttributeElement);
    this.scene.host.element.addEventListener('effect-error', noteError, { signal, capture: true });
  }

  /** `elements` are all of the scene's, itself included. */
  treeRead(elements: AttributeElement[]): void {
    this.misspelled = elements.filter((element) => strayAttributes(element).length);
    // Some may have failed before they came here.
    for (const element of elements) if (element.failures?.size) this.failing.add(element);
  }

  takeMisspelled(): AttributeElement[] {
    return this.misspelled.splice(0);
  }

  /** The errors that still hold. Elements that have left the scene are forgotten. */
  currentErrors(): string[] {
    const { failing, scene } = this;
    for (const element of failing) {
      const isHere = element === scene.host.element || sceneAround(element) === scene;
      if (!isHere || !element.failures) failing.delete(element);
    }
    return [...failing].flatMap(({ failures }) => [...failures!]);
  }
}
