import type { Behavior } from '../runtime/behaviors.ts';
import type { LiveScene } from '../runtime/live-scene.ts';
import type { AccessController } from './access-controller.ts';
import type { AttributeElement } from './attribute-element.ts';
import type { Poster } from './poster.ts';
import { adoptStyles } from './scene-styles.ts';
import type { Script, ScriptLoader } from './script-loader.ts';
import type { SlownessMonitor } from './slowness-monitor.ts';
import type { ViewportController } from './viewport-controller.ts';

/** What a feature can use of its scene's element, besides the scene itself. */
export interface FeatureContext {
  readonly viewport: ViewportController;
  readonly poster: Poster;
  readonly slowness: SlownessMonitor;
  readonly access: AccessController;
  /** The scene's elements that have reported an error, whether or not it still holds. */
  readonly failing: Set<AttributeElement>;
  /** Those with attributes that mean nothing, until they have been warned of. */
  misspelled: AttributeElement[];
}

type FeatureModule = { default: new (scene: LiveScene, context: FeatureContext) => Behavior };
type Condition = (scene: LiveScene, context: FeatureContext) => unknown;

/** A behaviour that a scene gets, for good, the first time that a condition holds. */
export interface Feature extends Script<FeatureModule> {
  /** Asked after every frame, so it must be cheap. */
  when?: Condition;
  /** Asked only when the scene's content has changed, so it may look through the nodes. */
  whenRebuilt?: Condition;
}

/** Fetches each feature when its scene turns out to need it. */
export class FeatureLoader implements Behavior {
  private readonly scene: LiveScene;
  private readonly context: FeatureContext;
  private readonly scripts: ScriptLoader;
  private unused: readonly Feature[];
  /** The behaviours of features that the picture is incomplete without. */
  private readonly essential: Behavior[] = [];

  constructor(scene: LiveScene, context: FeatureContext, scripts: ScriptLoader, features: readonly Feature[]) {
    this.scene = scene;
    this.context = context;
    this.scripts = scripts;
    this.unused = features;
    scene.behaviors.add(this);
    // These bring no frame of their own.
    const { element } = scene.host;
    const noteError = (event: Event) => {
      context.failing.add(event.composedPath()[0] as AttributeElement);
      this.check();
    };
    element.addEventListener('effect-error', noteError, true);
    element.shadowRoot!.addEventListener('focusin', () => this.check());
  }

  /** Whether the picture still lacks a script, or something that such a script is waiting for. */
  get blocksReady(): boolean {
    return this.scripts.blocksReady || this.essential.some(({ waiting }) => waiting);
  }

  rebuilt(): void {
    this.check('whenRebuilt');
  }

  finished(): void {
    this.check();
  }

  /** Fetches the features whose condition now holds. */
  check(condition: 'when' | 'whenRebuilt' = 'when'): void {
    const { scene, context, unused } = this;
    if (!scene.loads) return;
    for (let at = 0; at < unused.length; at++) if (unused[at][condition]?.(scene, context)) this.add(unused[at]);
  }

  private add(feature: Feature): void {
    this.unused = this.unused.filter((other) => other !== feature);
    void this.scripts.run(feature, (module) => {
      const behavior = new module.default(this.scene, this.context);
      this.scene.behaviors.add(behavior);
      if (feature.blocksReady) this.essential.push(behavior);
      adoptStyles(this.scene);
    });
  }
}
