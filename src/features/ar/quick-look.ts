import { addChild } from '../../core/index.ts';
import { makeUsdz } from './usdz/usdz.ts';
import type { Viewer } from './viewer.ts';

/** In milliseconds. Nothing says when Quick Look has read the file, and it may first ask the reader. */
const FILE_LIFE = 60_000;

/** Hands the scene to Apple's AR Quick Look, which shows it over the page. */
const openQuickLook: Viewer = async (scene, signal) => {
  const file = await makeUsdz(scene, signal);
  const url = URL.createObjectURL(file);
  setTimeout(() => URL.revokeObjectURL(url), FILE_LIFE);
  const link = addChild(scene.host.element.shadowRoot!, 'a', {
    rel: 'ar',
    // The fragment keeps it at its true size.
    href: `${url}#allowsContentScaling=0`,
    download: 'model.usdz',
    hidden: true,
    // A page's router would take this for a link of its own.
    onclick: (event) => event.stopPropagation(),
  });
  // Safari opens Quick Look directly only from a link whose one child is an image.
  addChild(link, 'img', {});
  link.click();
  link.remove();
};

export default openQuickLook;
