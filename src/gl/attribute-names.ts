/**
 * The vertex attributes of every program, in the order of their locations. Because the list never varies, regl
 * generates the same code for all shaders, and the build can supply it ready made.
 */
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
