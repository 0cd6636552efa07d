import type { Plugin } from 'vite';
import { basisModule, dracoModule } from './third-party/decoders.ts';

const modules: Record<string, () => string> = { 'virtual:draco': dracoModule, 'virtual:basis': basisModule };

const scripts = (): Plugin => ({
  name: 'decoder-scripts',
  resolveId: (id) => (Object.hasOwn(modules, id) ? `\0${id}` : undefined),
  load: (id) => (id.startsWith('\0virtual:') ? modules[id.slice(1)]?.() : undefined),
});

/** Serves the Draco and Basis packages' scripts, to the page and to workers. */
export const decodersPlugin = (): Plugin => ({
  ...scripts(),
  config: () => ({ worker: { format: 'es', plugins: () => [scripts()] } }),
});
