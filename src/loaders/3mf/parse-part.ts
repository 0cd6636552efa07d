import { LoadError } from '../errors.ts';
import type { Flaws } from '../flaws.ts';
import { checkLimit, MAX_NODES } from '../limits.ts';
import { List } from '../list.ts';
import { METRES } from '../units.ts';
import type { Package } from './package.ts';
import { propertyParser } from './parse-properties.ts';
import { type ModelPart, NONE, type ObjectResource, type Reference } from './resources.ts';
import { toIndex, toMatrix, toNumber, toWords } from './values.ts';
import { type Attributes, extensionAttribute, readXml, text } from './xml.ts';

const UNITS = new Map(
  Object.entries({
    micron: METRES.um,
    millimeter: METRES.mm,
    centimeter: METRES.cm,
    inch: METRES.in,
    foot: METRES.ft,
    meter: METRES.m,
  }),
);
/** The namespaces whose content is shown, or that add nothing to what is seen. */
const UNDERSTOOD = /\/(core|material|production|slice|trianglesets)\//;

function readRoot(attributes: Attributes, flaws: Flaws): number {
  for (const prefix of toWords(attributes.requiredextensions)) {
    const namespace = text(attributes[`xmlns:${prefix}`]);
    if (!UNDERSTOOD.test(namespace))
      flaws.note('The model may be incomplete', () => `it needs the extension "${namespace || prefix}"`);
  }
  const unit = text(attributes.unit) || 'millimeter';
  const metres = UNITS.get(unit.toLowerCase().replace('metre', 'meter'));
  if (!metres) throw new LoadError(`its unit "${unit}" is none of ${[...UNITS.keys()].join(', ')}`);
  return metres;
}

const createObject = ({ name, type, pid, pindex }: Attributes): ObjectResource => ({
  name: text(name),
  isHelper: type === 'other',
  group: toIndex(pid),
  index: Math.max(toIndex(pindex), 0),
  positions: new List(Float64Array),
  triangles: new List(Int32Array),
  groups: [],
  indices: new List(Int32Array),
  paint: new Map(),
  components: [],
});

const toReference = (attributes: Attributes): Reference => ({
  path: text(extensionAttribute(attributes, 'path')) || undefined,
  id: toIndex(attributes.objectid),
  matrix: toMatrix(attributes.transform),
});

function addTriangle({ triangles, groups, indices, paint, group }: ObjectResource, attributes: Attributes): void {
  const place = triangles.count;
  triangles.push3(toIndex(attributes.v1), toIndex(attributes.v2), toIndex(attributes.v3));
  // Bambu Studio's and OrcaSlicer's name, and PrusaSlicer's.
  const painting = attributes.paint_color ?? attributes['slic3rpe:mmu_segmentation'];
  if (painting) paint.set(place, painting);
  if (attributes.p1 === undefined) return;
  while (groups.length < place) {
    groups.push(NONE);
    indices.push3(0, 0, 0);
  }
  const { pid, p1, p2 = p1, p3 = p1 } = attributes;
  groups.push(pid === undefined ? group : toIndex(pid));
  indices.push3(toIndex(p1), toIndex(p2), toIndex(p3));
}

/** `counts` runs on through all of a file's parts. */
export async function parsePart(
  archive: Package,
  path: string,
  flaws: Flaws,
  counts: { objects: number },
): Promise<ModelPart> {
  const part: ModelPart = {
    metres: NaN,
    objects: new Map(),
    groups: new Map(),
    colors: [],
    textures: new Map(),
    items: [],
  };
  const parseProperty = propertyParser(part);
  const count = () => checkLimit(++counts.objects, MAX_NODES, 'objects and components');
  let object: ObjectResource | undefined;

  const open = (name: string, attributes: Attributes) => {
    if (name === 'triangle') return object && addTriangle(object, attributes);
    if (name === 'vertex')
      return object?.positions.push3(toNumber(attributes.x), toNumber(attributes.y), toNumber(attributes.z));
    if (name === 'object' || name === 'component' || name === 'item') count();
    if (name === 'model') part.metres = readRoot(attributes, flaws);
    else if (name === 'object') part.objects.set(toIndex(attributes.id), (object = createObject(attributes)));
    else if (name === 'component') object?.components.push(toReference(attributes));
    else if (name === 'item') part.items.push(toReference(attributes));
    // Its outlines are made of `vertex` elements too.
    else if (name === 'slicestack') object = undefined;
    else if (name === 'beamlattice') flaws.note('Beam lattices are left out', () => `"${object?.name}" has one`);
    else parseProperty(name, attributes);
  };
  await readXml(archive, path, { open });
  if (!part.metres) throw new LoadError(`its part "${path}" is not a 3MF model`);
  return part;
}
