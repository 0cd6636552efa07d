// Looks up uses of the platform in MDN's compatibility data.
import { createRequire } from 'node:module';

const { api, javascript, webassembly } = createRequire(import.meta.url)('@mdn/browser-compat-data');
const globals = { ...api, ...javascript.builtins, WebAssembly: webassembly.api };

/** MDN's entries for a use. It lists a mixin's members under each interface that includes them. */
function entriesFor({ name, owner, isStatic }, heirs) {
  const keys = [isStatic && `${name}_static`, name, `${name.replace(/^on/, '')}_event`];
  const under = (parent) => keys.map((key) => parent?.[key]?.__compat).find(Boolean);
  if (owner === undefined) return [under(globals) ?? under(api.Window)].filter(Boolean);
  const own = under(globals[owner]) ?? (/\dArray$/.test(owner) && under(globals.TypedArray));
  return own ? [own] : [globals, ...(heirs.get(owner) ?? []).map((heir) => globals[heir])].map(under).filter(Boolean);
}

const release = (version) => Number.parseFloat(String(version).replace('≤', ''));

const isIn = (statements, version) =>
  [statements].flat().some(({ version_added, version_removed, flags, prefix, alternative_name }) => {
    const isPlain = !flags && !prefix && !alternative_name;
    return isPlain && release(version_added) <= version && !(release(version_removed) <= version);
  });

/** Those of `browsers`, each written like `safari 16.4`, that lack what is used. */
export function lacking(use, heirs, browsers) {
  const entries = entriesFor(use, heirs);
  return browsers.filter((browser) => {
    const [name, version] = browser.split(' ');
    return entries.length && !entries.some(({ support }) => isIn(support[name], release(version)));
  });
}
