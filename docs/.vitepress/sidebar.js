const page = (text, path) => ({ text, link: `/${path}` });
const elements = (...tags) => tags.map((tag) => page(`&lt;${tag}&gt;`, `elements/${tag}`));

export const sidebar = [
  {
    text: 'Start',
    items: [page('Getting started', 'getting-started'), page('The six rules', 'rules'), page('Gallery', 'gallery')],
  },
  { text: 'Scene', items: elements('effect-scene', 'effect-mesh') },
  { text: 'Effects', items: elements('xray-view', 'depth-fade-mesh', 'height-gradient', 'rim-hover', 'lava-scroll') },
  { text: 'More effects', items: elements('outline-view', 'section-cut', 'explode-view', 'old-film', 'shader-effect') },
  { text: 'Companions', items: elements('effect-hotspot', 'effect-animate', 'effect-controls', 'effect-control') },
  {
    text: 'Guides',
    items: [
      page('Models', 'models'),
      page('Your own effects', 'your-own-effects'),
      page('Hosts and frameworks', 'hosts'),
      page('Coming from Unity', 'unity'),
      page('Troubleshooting', 'troubleshooting'),
    ],
  },
  {
    text: 'Background',
    items: [
      page('Limits', 'limits'),
      page('Performance', 'performance'),
      page('Architecture', 'architecture'),
      page('Writing the manual', 'writing-the-manual'),
    ],
  },
];
