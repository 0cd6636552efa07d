/**
 * Runs in a page before its own scripts. In software, shadows take twenty times as long as the rest of a picture, so
 * only scenes that ask for them get them, and none is multisampled.
 * With `time`, every scene is held at that second from its first frame.
 */
export function spareTheRenderer(time) {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return getContext.call(this, kind, { ...options, antialias: false });
  };
  new MutationObserver(() => {
    for (const scene of document.querySelectorAll('effect-scene')) {
      if (!scene.hasAttribute('shadows')) scene.setAttribute('shadows', 'none');
      if (time && !scene.hasAttribute('time')) scene.setAttribute('time', time);
    }
  }).observe(document, { childList: true, subtree: true });
}
