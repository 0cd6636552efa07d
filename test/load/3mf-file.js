// Writes 3MF files. It runs in Node and in the browser.
import { strToU8, zipSync } from 'fflate';

const SCHEMAS = 'http://schemas.microsoft.com/3dmanufacturing';

export const model = (resources, items = '<item objectid="1"/>', attributes = '') =>
  `<?xml version="1.0" encoding="UTF-8"?>
<model ${attributes} xmlns="${SCHEMAS}/core/2015/02" xmlns:m="${SCHEMAS}/material/2015/02" xmlns:p="${SCHEMAS}/production/2015/06">
<resources>${resources}</resources><build>${items}</build></model>`;

/** A triangle is three indices, and then any further attributes as text. */
export const mesh = (points, triangles) =>
  `<mesh><vertices>${points.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`).join('\n')}</vertices><triangles>` +
  `${triangles.map(([a, b, c, more = '']) => `<triangle v1="${a}" v2="${b}" v3="${c}" ${more}/>`).join('\n')}</triangles></mesh>`;

/** A square of side 2 that stands in the xz plane, and so faces the camera. The lower right triangle is the first. */
export const wall = (first, second) =>
  mesh(
    [
      [-1, 0, -1],
      [1, 0, -1],
      [1, 0, 1],
      [-1, 0, 1],
    ],
    [
      [0, 1, 2, first],
      [0, 2, 3, second],
    ],
  );

export const object = (content, attributes = '', id = 1) => `<object id="${id}" ${attributes}>${content}</object>`;

export function threeMf(xml, others = {}, path = '3D/3dmodel.model') {
  const files = {
    '_rels/.rels': `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="a" Target="/${path}" Type="${SCHEMAS}/2013/01/3dmodel"/></Relationships>`,
    [path]: xml,
    ...others,
  };
  const asBytes = ([name, body]) => [name, typeof body === 'string' ? strToU8(body) : body];
  return zipSync(Object.fromEntries(Object.entries(files).map(asBytes)));
}
