import type { ModelReader } from '../source.ts';

export const read: ModelReader = () => {
  throw new Error('stl is not supported yet');
};
