import type { Plugin } from 'vite';
import { shortenHlslNames } from './minify-hlsl.ts';

/** Drops comments and needless space. Directives keep their own lines, and names stay: effects rely on them. */
export function minifyGlsl(source: string): string {
  return source
    .replace(/\/\/.*|\/\*[^]*?\*\//g, '')
    .split(/^[ \t]*(#.*)$/m)
    .map((piece, index) =>
      index % 2
        ? `\n${piece.trim()}\n`
        : piece
            .replace(/\s+/g, ' ')
            .replace(/([+-]) (?=[+-])/g, '$1\t')
            .replace(/ ?([^\w\s]) ?/g, '$1')
            .replace(/\b(\d+\.)0\b/g, '$1')
            .replace(/\b0(\.\d)/g, '$1')
            .trim(),
    )
    .join('')
    .replace(/\n+/g, '\n');
}

/** Minifies the GLSL and HLSL that is imported as text. */
export const glslPlugin = (): Plugin => ({
  name: 'effect-scene:glsl',
  enforce: 'pre',
  async load(id) {
    if (!/\.[gh]lsl\?raw$/.test(id)) return undefined;
    const path = id.slice(0, -'?raw'.length);
    this.addWatchFile(path);
    const source = await this.fs.readFile(path, { encoding: 'utf8' });
    return `export default ${JSON.stringify(minifyGlsl(path.endsWith('.hlsl') ? shortenHlslNames(source) : source))}`;
  },
});
