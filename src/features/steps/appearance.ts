import { createTurn, lerp, type Override, type PartStyle, setTurn, shiftOf, type Turn } from '../../core/index.ts';

/** How a part was styled at one moment. */
export interface Appearance extends Pick<PartStyle, 'opacity' | 'turn' | 'copies' | 'isAbsent'> {
  shift: number[];
  /** Colour, emissive, metalness and roughness; nothing for those that were the part's own. */
  overrides: (Override | undefined)[];
}

const NOTHING: never[] = [];
const STILL = [0, 0, 0];
export const PLAIN: Appearance = {
  opacity: 1,
  isAbsent: false,
  turn: undefined,
  copies: undefined,
  shift: STILL,
  overrides: NOTHING,
};

const lerpAll = (from: number[], to: number[], share: number) => from.map((value, at) => lerp(value, to[at], share));
const isOverridden = ({ color, emissive, metalness, roughness }: PartStyle) =>
  color[3] || emissive[3] || metalness[1] || roughness[1];
const overridesOf = ({ color, emissive, metalness, roughness }: PartStyle) => [color, emissive, metalness, roughness];

export function appearanceOf(style: PartStyle): Appearance {
  const { opacity, isAbsent, turn, copies, isMoved } = style;
  if (opacity === 1 && !isMoved && !copies && !isOverridden(style)) return PLAIN;
  return {
    opacity,
    isAbsent,
    turn,
    copies: copies?.slice(),
    shift: isMoved ? STILL.map((_, axis) => shiftOf(style, axis)) : STILL,
    overrides: isOverridden(style) ? overridesOf(style).map((each) => (each.at(-1) ? [...each] : undefined)) : NOTHING,
  };
}

/** Each end counts by how far it covers the part's own value, so that what is shown changes evenly. */
function blendOverride(to: Override, from: Override | undefined, share: number): void {
  const last = to.length - 1;
  const [old, fresh] = [(from?.[last] ?? 0) * (1 - share), to[last] * share];
  for (let at = 0; old && at < last; at++) to[at] = lerp(from![at], to[at], fresh / (old + fresh));
  to[last] = old + fresh;
}

function blendTurns(from: Turn | undefined, to: Turn | undefined, share: number): Turn {
  const spin = lerpAll(from?.spin ?? STILL, to?.spin ?? STILL, share);
  return createTurn(spin, lerpAll((from ?? to)!.pivot, (to ?? from)!.pivot, share));
}

/** Takes styles back toward earlier appearances, for one frame. */
export class Blender {
  /** Parts that turn together are neighbours, so the last answer usually serves again. */
  private last?: { from?: Turn; to?: Turn; turn: Turn };

  /** `share` is how much of the way from the appearance to the style has been covered. */
  constructor(private readonly share: number) {}

  /** `rest` is the part's own GPU instances, if it has any. */
  blend(style: PartStyle, appearance: Appearance, rest?: Float32Array): void {
    const { share } = this;
    // Below 0.5 a part is a ghost.
    if (appearance.opacity < 0.5 !== style.opacity < 0.5) style.fade = Math.sign(style.opacity - appearance.opacity);
    style.opacity = lerp(appearance.opacity, style.opacity, share);
    if (appearance.overrides.length || isOverridden(style)) {
      overridesOf(style).forEach((override, at) => blendOverride(override, appearance.overrides[at], share));
    }
    if (appearance.copies || style.copies) {
      const from = appearance.copies ?? rest!;
      style.copies = (style.copies ?? rest!).map((value, at) => lerp(from[at], value, share));
    }
    // A part joins the assembly, and leaves it, by fading where it stands.
    if (appearance.isAbsent) return;
    if (style.isMoved || appearance.shift !== STILL) this.blendMotion(style, appearance);
  }

  private blendMotion(style: PartStyle, { shift, turn: from }: Appearance): void {
    const left = style.isAbsent ? 1 : 1 - this.share;
    style.shift(
      (shift[0] - shiftOf(style, 0)) * left,
      (shift[1] - shiftOf(style, 1)) * left,
      (shift[2] - shiftOf(style, 2)) * left,
    );
    const to = style.turn;
    if (!from && !to) return;
    if (!this.last || this.last.from !== from || this.last.to !== to)
      this.last = { from, to, turn: blendTurns(from, to, this.share) };
    setTurn(style, this.last.turn);
  }
}
