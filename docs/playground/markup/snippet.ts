export const SCRIPT_TAG = '<script type="module" src="dist/effect-scene.js"></script>';

/** The preview has loaded the package already, and a snippet gets one tag only. */
export const withoutScriptTag = (markup: string): string =>
  markup.replace(/<script [^<>]*effect-scene[^<>]*><\/script>\s*/g, '');

export const snippetOf = (markup: string): string => `${SCRIPT_TAG}\n\n${withoutScriptTag(markup).trim()}\n`;
