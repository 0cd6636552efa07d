import type { ModelReader } from '../source.ts';

export const read: ModelReader = () => {
  throw new Error('obj is not supported yet');
};
