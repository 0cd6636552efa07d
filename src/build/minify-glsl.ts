import type { Plugin } from 'vite';
import { shortenNames } from './shorten-names.ts';

/** What every page downloads. An effect's own GLSL keeps its names, since readers see and edit it. */
const BASE_PROGRAM = /shaders\/(common|fragment|lighting|mesh\.\w+|pbr|presets|studio|surface|tone-map)\.glsl$/;
/** The macros of `partFields` read this local of mesh.vert.glsl. */
const READ_BY_MACROS = ['links'];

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
    const isHidden = path.endsWith('.hlsl') || BASE_PROGRAM.test(path);
    return `export default ${JSON.stringify(minifyGlsl(isHidden ? shortenNames(source, READ_BY_MACROS) : source))}`;
  },
});
