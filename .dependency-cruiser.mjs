// The import rules of docs/architecture.md.

/** A folder of src/ imports only from those before it. */
const layers =
  'util math shaderlab model loaders convert gl effect scene render runtime dom core features cli hosts wordpress build'.split(
    ' ',
  );

/** The block reads markup and zips exactly as the playground does. */
const mayAlsoImport = { wordpress: ['^docs/playground/(markup|work|preview)/', '^elements/effect-scene'] };

const forbid = (name, comment, from, to) => ({ name, comment, severity: 'error', from, to });
const inAny = (folders) => `^src/(${folders.join('|')})/`;

export default {
  forbidden: [
    ...layers.map((layer, at) =>
      forbid(
        `layer-${layer}`,
        'Import only from this folder and those before it.',
        { path: inAny([layer]) },
        {
          path: '^(src|elements|docs|test)/',
          pathNot: [inAny(layers.slice(0, at + 1)), ...(mayAlsoImport[layer] ?? [])],
        },
      ),
    ),
    forbid('unlisted-layer', 'Give this folder its place in the order.', { path: '^src/', pathNot: inAny(layers) }, {}),
    forbid('unlisted-layer', 'Give this folder its place in the order.', {}, { path: '^src/', pathNot: inAny(layers) }),
    forbid('no-build-in-elements', 'The build is not shipped.', { path: '^elements/' }, { path: inAny(['build']) }),
    forbid(
      'features-stand-alone',
      'Move what two features share to an earlier layer.',
      { path: '^src/features/([^/]+)/' },
      { path: inAny(['features']), pathNot: '^src/features/$1/' },
    ),
    forbid(
      'features-use-the-entry-point',
      'Import it from src/core/index.ts.',
      { path: inAny(['features']) },
      // The compiler is a library of its own, which the core does not use.
      { path: '^src/', pathNot: inAny(['core', 'features', 'shaderlab']) },
    ),
    forbid('no-cycles', 'Types and dynamic imports count too.', {}, { circular: true }),
    forbid(
      'regl-only-in-gl',
      'Draw through src/gl.',
      { pathNot: inAny(['gl', 'build']) },
      { path: '(^|/)node_modules/regl/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    parser: 'tsc',
    tsPreCompilationDeps: true,
    skipAnalysisNotInRules: true,
  },
};
