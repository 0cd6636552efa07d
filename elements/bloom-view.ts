import { attribute } from '../src/dom/attribute-element.ts';
import { number } from '../src/dom/attribute-types.ts';
import { EffectElement } from '../src/dom/effect-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';
import { standInModel } from '../src/model/built-in.ts';
import { createMaterial } from '../src/model/model.ts';
import { builtInEffect } from '../src/render/built-in-effect.ts';
import { planBloom } from '../src/features/bloom/passes.ts';

const ring = standInModel('torus');
const [node] = ring.nodes;
const material = createMaterial({ baseColor: [0.05, 0.05, 0.05, 1], emissive: [1.6, 0.35, 0.03] });
const hotRing = {
  ...ring,
  nodes: [{ ...node, mesh: { name: '', primitives: [{ ...node.mesh!.primitives[0], material }] } }],
};

/**
 * Spills the light that what it covers gives off over its surroundings, and over the page.
 *
 * @tag bloom-view
 */
export class BloomView extends EffectElement {
  static override tag = 'bloom-view';

  /** Multiplies the glow. */
  @attribute(number(1, { min: 0, max: 4, step: 0.05 })) strength!: number;
  /** About how far the light reaches, in CSS pixels. */
  @attribute(number(32, { min: 0, max: 256, step: 1, clamps: true })) radius!: number;

  /** Its passes are the props of {@link reglCommands}. */
  static override effect = builtInEffect({
    shader: '',
    passes: [{ name: 'bloom' }],
    plan: planBloom,
    drawsAfterTranslucent: true,
    standInModels: () => [hotRing],
  });
}
