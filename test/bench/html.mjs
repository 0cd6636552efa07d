// The benchmark's pages, as each library's own documentation has them written.

export const page = (body) =>
  `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><style>
body { margin: 0; display: flex; flex-wrap: wrap }
.full, .tile { display: block; flex: none; width: 100vw; height: 100vh }
.tile { width: 210px; height: 180px }
</style><body>${body}`;

export const moduleScript = (path) => `<script type="module" src="${path}"></script>`;

/** Its decoders come from this host, not from its default one. It fetches meshopt's as soon as it is told where. */
export const viewerScripts = (meshopt) =>
  `<script>self.ModelViewerElement = {
  dracoDecoderLocation: '/decoders/draco/',
  ktx2TranscoderLocation: '/decoders/basis/',
  ${meshopt ? "meshoptDecoderLocation: '/decoders/meshopt_decoder.js'," : ''}
}</script>${moduleScript('/peers/model-viewer.min.js')}`;

/** Empty pages with a library on them, named after the script in pages/ that fills them. */
export const hostPages = (build) => ({
  '/ours.html': page(moduleScript(`/${build}/effect-scene.js`)),
  '/viewer.html': page(viewerScripts(true)),
  '/three.html': page(''),
  '/xeokit.html': page(''),
  '/floor.html': page(''),
});
