import type { Bytes } from '../download.ts';
import type { Flaws } from '../flaws.ts';
import { checkLimit, MAX_VERTICES } from '../limits.ts';
import type { Pacer } from '../pacer.ts';
import { readBinary } from './binary-rows.ts';
import type { Header } from './header.ts';
import { cutOff, Table } from './table.ts';
import { readText } from './text-rows.ts';

const USED_ELEMENTS = ['vertex', 'face', 'tristrips', 'edge'];
/** An element's later properties are passed over. A Gaussian splat has 62, most of them its view-dependent colour. */
const MAX_KEPT_PROPERTIES = 32;

/** Reads every element that has data. */
export async function readTables(bytes: Bytes, header: Header, pacer: Pacer, flaws: Flaws): Promise<Table[]> {
  const isText = header.format === 'ascii';
  // The last number of a text file needs no blank after it.
  let room = bytes.length - header.length + Number(isText);
  const tables = header.elements
    .filter(({ count, properties }) => count && properties.length)
    .map((element) => {
      const { name, count, properties } = element;
      if (name === 'vertex') checkLimit(count, MAX_VERTICES, 'vertices');
      if (name === 'face') checkLimit(count, MAX_VERTICES * 2, 'faces');
      // No memory is taken on the header's word alone.
      room -=
        count * properties.reduce((sum, { type, lengthType }) => sum + (isText ? 2 : (lengthType ?? type).bytes), 0);
      if (room < 0) throw cutOff(element);
      const kept = properties
        .filter((each) =>
          each.lengthType ? /^(vertex_ind|texcoord)/.test(each.name) : !each.name.startsWith('f_rest_'),
        )
        .slice(0, USED_ELEMENTS.includes(name) ? MAX_KEPT_PROPERTIES : 0);
      return new Table(element, (property) => kept.includes(property), isText);
    });
  await (isText ? readText(bytes, header, tables, pacer, flaws) : readBinary(bytes, header, tables, pacer));
  return tables;
}
