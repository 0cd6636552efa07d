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
