import shader from '../shaders/xray-view.glsl?raw';
import { attribute } from '../src/dom/attribute-element.ts';
import { choice } from '../src/dom/attribute-types.ts';
import { color } from '../src/dom/css-color.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';
import { wallModel } from '../src/model/built-in.ts';
import { builtInEffect } from '../src/render/built-in-effect.ts';

/**
 * Shows what is hidden behind earlier elements.
 *
 * @tag xray-view
 */
export class XrayView extends EffectElement {
  static override tag = 'xray-view';

  /** The colour of what is hidden. A translucent one is blended once, however many layers there are. */
  @attribute(color('rgb(62 19 0)')) occlusionColor!: string;
  /** How the silhouette is filled. */
  @attribute(choice(['solid', 'rim', 'outline', 'hatch'], 'solid')) xrayStyle!: 'solid' | 'rim' | 'outline' | 'hatch';

  /** Its passes are the props of {@link reglCommands}. */
  static override effect = builtInEffect({
    shader,
    passes: [
      {
        name: 'hidden',
        before: true,
        depthTest: 'greater',
        depthWrite: false,
        blend: 'over',
        nearest: true,
        flat: ({ xrayStyle }) => xrayStyle !== 'rim',
        readsLayer: ({ xrayStyle }) => xrayStyle === 'outline' || xrayStyle === 'hatch',
        pick: true,
      },
    ],
    standIn: 'torus',
    standInModels: (shape) => [wallModel(), shape!],
  });
}
