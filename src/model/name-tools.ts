import type { Layout, Part, Piece } from './part.ts';

interface NameTools {
  partsNamed: (layout: Layout, list: string) => Map<Part, Piece>;
  unmatchedNames: (layouts: Iterable<Layout>, list: string) => string[];
  nearestNames: (wanted: string, names: string[]) => string[];
  partNames: (layout: Layout) => string[];
  areLoaded?: boolean;
}

/**
 * The core's way to names.ts, which a page of shapes seldom needs. That file fills this in, and it comes with every
 * model's reader. Until then, no list picks anything.
 */
export const nameTools: NameTools = {
  partsNamed: () => new Map(),
  unmatchedNames: () => [],
  nearestNames: () => [],
  partNames: () => [],
};
