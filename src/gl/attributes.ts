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
  // Whichever of a geometry's further numbers the program's effects read.
  '_0',
  '_1',
  '_2',
  '_3',
] as const;

export const FIRST_SCALAR = attributeNames.indexOf('_0');
export const MAX_SCALARS = attributeNames.length - FIRST_SCALAR;

/** Each component of an attribute that a geometry lacks: colours are white, and all else is 0. */
export const defaultOf = (name: string): number => (name === 'color' ? 1 : 0);
