/** The vertex attributes of every program, in the order of their locations. */
export const attributeNames = [
  'position',
  'normal',
  'tangent',
  'uv0',
  'uv1',
  'color',
  'joints',
  'weights',
  'slot',
] as const;

/** Each component of an attribute that a geometry lacks: colours are white, and all else is 0. */
export const defaultOf = (name: string): number => (name === 'color' ? 1 : 0);
