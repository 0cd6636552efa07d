// Unity's enumerations. A name's place in its list is its number, which is what a `[_Property]` holds.

const list = (names: string) => names.split(' ');

export const CULL_MODES = list('Off Front Back');
export const COMPARISONS = list('Disabled Never Less Equal LessEqual Greater NotEqual GreaterEqual Always');
export const BLEND_FACTORS = list(
  'Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha OneMinusDstAlpha SrcAlphaSaturate OneMinusSrcAlpha',
);
/** Those that WebGL has. */
export const BLEND_OPERATIONS = list('Add Subtract ReverseSubtract Min Max');
export const STENCIL_OPERATIONS = list(
  'Keep Zero Replace IncrementSaturate DecrementSaturate Invert IncrementWrap DecrementWrap',
);
export const SWITCHES = list('Off On');

/** ShaderLab's own spellings, in lower case. */
const SPELLINGS = new Map(
  Object.entries({
    lequal: 'LessEqual',
    gequal: 'GreaterEqual',
    off: 'Disabled',
    sub: 'Subtract',
    revsub: 'ReverseSubtract',
    incrsat: 'IncrementSaturate',
    decrsat: 'DecrementSaturate',
    incrwrap: 'IncrementWrap',
    decrwrap: 'DecrementWrap',
    true: 'On',
    false: 'Off',
  }),
);

/** The number of a name in any letter case, or -1. */
export function numberOf(names: string[], word: string): number {
  const lower = word.toLowerCase();
  return names.findIndex((name) => name.toLowerCase() === lower || name === SPELLINGS.get(lower));
}

export type Options = [name: string, value: number][];

export const numbered = (names: string[]): Options => names.map((name, value) => [name, value]);

/** What `[Enum(UnityEngine.Rendering.X)]` offers. */
export const NAMED_ENUMS = new Map<string, Options>([
  ['CullMode', numbered(CULL_MODES)],
  ['CompareFunction', numbered(COMPARISONS)],
  ['BlendMode', numbered(BLEND_FACTORS)],
  ['BlendOp', numbered(BLEND_OPERATIONS)],
  ['StencilOp', numbered(STENCIL_OPERATIONS)],
  ['ColorWriteMask', Object.entries({ None: 0, Alpha: 1, Blue: 2, Green: 4, Red: 8, All: 15 })],
]);
