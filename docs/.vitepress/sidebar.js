const page = (text, path) => ({ text, link: `/${path}` });
const elements = (...tags) => tags.map((tag) => page(`&lt;${tag}&gt;`, `elements/${tag}`));

export const sidebar = [
  {
    text: 'Start',
    items: [page('Getting started', 'getting-started'), page('The six rules', 'rules'), page('Gallery', 'gallery')],
  },
  { text: 'Scene', items: elements('effect-scene', 'effect-mesh') },
  { text: 'Effects', items: elements('xray-view', 'depth-fade-mesh', 'height-gradient', 'rim-hover', 'lava-scroll') },
  {
    text: 'More effects',
    items: elements(
      'outline-view',
      'edge-view',
      'section-cut',
      'explode-view',
      'bloom-view',
      'old-film',
      'shader-effect',
      'effect-pass',
      'shader-lab',
    ),
  },
  {
    text: 'Explaining',
    items: [
      page('Explaining a machine', 'explaining'),
      ...elements('part-style', 'effect-step', 'effect-when', 'effect-parts', 'effect-hotspot', 'effect-dimension'),
    ],
  },
  { text: 'Companions', items: elements('effect-animate', 'effect-controls', 'effect-control', 'effect-source') },
  {
    text: 'Guides',
    items: [
      page('Models', 'models'),
      page('From CAD', 'cad'),
      page('Paper, pictures and film', 'export'),
      page('Choices and buttons', 'choices'),
      page('Augmented reality', 'ar'),
      page('Light', 'light'),
      page('Your own effects', 'your-own-effects'),
      page('Passes', 'passes'),
      page('Your own regl commands', 'regl'),
      page('Hosts and frameworks', 'hosts'),
      page('WordPress', 'wordpress'),
      page('Doc sites', 'doc-sites'),
      page('Coming from Unity', 'unity'),
      page('Troubleshooting', 'troubleshooting'),
    ],
  },
  {
    text: 'Shader course',
    items: [
      page('1. Wall vision', 'lessons/wall-vision'),
      page('2. Depth fade', 'lessons/depth-fade'),
      page('3. Height gradient', 'lessons/height-gradient'),
      page('4. Rim light', 'lessons/rim-light'),
      page('5. Scrolling lava', 'lessons/scrolling-lava'),
    ],
  },
  {
    text: 'Background',
    items: [
      page('Limits', 'limits'),
      page('Performance', 'performance'),
      page('Architecture', 'architecture'),
      page('Extending the core', 'extending'),
      page('Writing the manual', 'writing-the-manual'),
    ],
  },
];
