import shader from '../shaders/old-film.glsl?raw';
import type { Effect, Values } from '../src/effect/effect.ts';
import { attribute } from '../src/dom/attribute-element.ts';
import { number, SHARE, text } from '../src/dom/attribute-types.ts';
import { NodeElement } from '../src/dom/node-element.ts';
import type { reglCommands } from '../src/gl/commands.ts';

const PICTURES_PER_SECOND = 18;
/** The reel starts again after this many seconds, which keeps its numbers exact on the GPU. */
const REEL_SECONDS = 240;

const moves = ({ grain, scratches, dust, flicker }: Values) => !!(grain || scratches || dust || flicker);

/**
 * Makes everything drawn before it look like worn film.
 *
 * @tag old-film
 */
export class OldFilm extends NodeElement {
  static override tag = 'old-film';

  /** How far colours turn to shades of brown. */
  @attribute(number(1, SHARE)) sepia!: number;
  /** How dark the corners are. */
  @attribute(number(0.7, SHARE)) vignette!: number;
  /** How strong the grain is. */
  @attribute(number(0.4, SHARE)) grain!: number;
  /** How many scratches run down the picture. */
  @attribute(number(0.5, SHARE)) scratches!: number;
  /** How many specks and hairs flash by. */
  @attribute(number(0.4, SHARE)) dust!: number;
  /** How much the brightness wavers. */
  @attribute(number(0.3, SHARE)) flicker!: number;
  /** Draws only this pass of the effect, by name or by number from 1. */
  @attribute(text()) showPass!: string | null;

  /** Its passes are the props of {@link reglCommands}. */
  static override effect: Effect = {
    shader,
    derive({ time, opacity, set }) {
      set('reel', Math.floor((time % REEL_SECONDS) * PICTURES_PER_SECOND), time % REEL_SECONDS);
      set('strength', opacity);
    },
    animated: moves,
    passes: [{ name: 'film', screen: 'reads' }],
  };
}
