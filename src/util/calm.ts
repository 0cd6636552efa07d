/** Matches for a reader who wants no motion. */
export const calmQuery = (): MediaQueryList => matchMedia('(prefers-reduced-motion: reduce)');
