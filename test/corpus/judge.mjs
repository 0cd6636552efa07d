const LIMITS = { overlap: 0.95, colors: 0.9, levels: 12 };

/** Files that three.js draws wrongly, each with the lower limits that its fault calls for. */
const THREE_IS_WRONG = {
  'concave_polygon.obj': {
    reason: 'three.js cuts every face into a fan, which fills the hole in this concave one',
    overlap: 0.15,
    colors: 0.8,
    levels: 20,
  },
};

const THREE_LIGHTS_WRONGLY = {
  'glassware.glb': {
    reason: 'three.js shows no glass through glass, and makes clear glass opaque white where nothing is behind it',
    overlap: 0.85,
    levels: 45,
  },
};

/** The verdict on one pose of a file. An error of ours or an empty picture fails, whatever three.js made of it. */
export function judge(name, { error, isBlank, overlap, colors, levels }, isLit = false) {
  if (error) return { verdict: 'FAIL' };
  if (isBlank) return { verdict: 'FAIL', reason: 'nothing was drawn' };
  if (overlap === undefined) return { verdict: 'alone' };
  const meets = (limits) => overlap >= limits.overlap && (isLit ? levels <= limits.levels : colors >= limits.colors);
  if (meets(LIMITS)) return { verdict: 'ok' };
  const known = THREE_IS_WRONG[name] ?? (isLit ? THREE_LIGHTS_WRONGLY[name] : undefined);
  return { verdict: meets({ ...LIMITS, ...known }) ? 'differs' : 'FAIL', reason: known?.reason };
}
