// Writes PLY files. It runs in Node and in the browser.

const SETTERS = {
  char: 'Int8',
  uchar: 'Uint8',
  short: 'Int16',
  ushort: 'Uint16',
  int: 'Int32',
  uint: 'Uint32',
  float: 'Float32',
  double: 'Float64',
};
export const PLY_FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'];

/** `elements` maps a name to `[properties, rows]`, with properties as in a header: `'float x, list uchar int a'`. */
export function ply(elements, format = 'ascii', comments = []) {
  const header = ['ply', `format ${format} 1.0`, ...comments.map((comment) => `comment ${comment}`)];
  const lines = [];
  for (const [name, [written, rows]] of Object.entries(elements)) {
    const properties = written.split(', ').map((property) => property.split(' '));
    header.push(`element ${name} ${rows.length}`, ...properties.map((words) => `property ${words.join(' ')}`));
    for (const row of rows) {
      const typed = ([type, lengthType, itemType], at) =>
        type === 'list'
          ? [[lengthType, row[at].length], ...row[at].map((value) => [itemType, value])]
          : [[type, row[at]]];
      lines.push(properties.flatMap(typed));
    }
  }
  const text = `${header.join('\n')}\nend_header\n`;
  if (format === 'ascii') return text + lines.map((line) => `${line.map(([, value]) => value).join(' ')}\n`).join('');
  const numbers = lines.flat();
  const bytes = new Uint8Array(text.length * 3 + numbers.length * 8);
  const data = new DataView(bytes.buffer);
  let at = new TextEncoder().encodeInto(text, bytes).written;
  for (const [type, value] of numbers) {
    data[`set${SETTERS[type]}`](at, value, format === 'binary_little_endian');
    at += SETTERS[type].match(/\d+/)[0] / 8;
  }
  return bytes.slice(0, at);
}

export const XYZ = 'float x, float y, float z';
export const CORNERS = 'list uchar int vertex_indices';
export const QUAD = [
  [-1, -1, 0],
  [1, -1, 0],
  [1, 1, 0],
  [-1, 1, 0],
];

/** A square of side 2 that faces +z, whose vertices have further properties. */
export const plySquare = (properties, valuesOf = () => []) => ({
  vertex: [[XYZ, properties].filter(Boolean).join(', '), QUAD.map((corner) => [...corner, ...valuesOf(...corner)])],
  face: [CORNERS, [[[0, 1, 2, 3]]]],
});
