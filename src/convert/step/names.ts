import { checkLimit, MAX_NODES } from '../../loaders/limits.ts';
import { componentsOf, type Kernel, type Label, nameOf, productOf, setName } from './kernel.ts';

export interface NodeNames {
  /** Of this use, as in the designer's tree: "bolt:2". */
  name: string;
  /** Of the part or sub-assembly itself: "bolt". */
  product: string;
  /** Whether it is only one of the bodies that a part is made of, which Open CASCADE lists as if it were a part. */
  isBody: boolean;
}

/** What exporters and Open CASCADE write where the designer gave no name. */
const NO_INSTANCE_NAME = /^(|=>.*|NAUO\d*|\d+|NONE|Next assembly relationship)$/i;
const NO_PRODUCT_NAME =
  /^(|SOLID|COMPSOLID|SHELL|FACE|WIRE|EDGE|VERTEX|COMPOUND|ASSEMBLY|Open CASCADE STEP translator.*)$/;
/** Far more than any product has, and few enough for Open CASCADE's stack. */
const MAX_DEPTH = 100;

export const productName = (oc: Kernel, product: Label): string => nameOf(oc, product).replace(NO_PRODUCT_NAME, '');

export function namesOfComponent(oc: Kernel, component: Label): NodeNames {
  const label = productOf(oc, component);
  const instance = nameOf(oc, component).replace(NO_INSTANCE_NAME, '');
  const product = productName(oc, label);
  const name = instance || product;
  return { name, product: product || name, isBody: !name && !oc.XCAFDoc_ShapeTool.IsAssembly(label) };
}

/** Sub-assemblies that use each other over and over make a huge tree from a small file. */
export function checkTreeSize(oc: Kernel, roots: Label[]): void {
  const sizes = new Map<number, number>();
  const sizeOf = (product: Label, depth: number): number => {
    checkLimit(depth, MAX_DEPTH, 'levels of sub-assemblies');
    const size =
      sizes.get(product.Tag()) ??
      componentsOf(oc, product).reduce((sum, component) => sum + sizeOf(productOf(oc, component), depth + 1), 1);
    sizes.set(product.Tag(), size);
    return size;
  };
  checkLimit(
    roots.reduce((sum, root) => sum + sizeOf(root, 0), 0),
    MAX_NODES,
    'parts',
  );
}

/**
 * Open CASCADE's glTF writer gives a node one name, and not always the designer's. So every label that becomes a node
 * is renamed to its place in the list that this returns.
 */
export function numberNodes(oc: Kernel, roots: Label[], products: Label[]): NodeNames[] {
  const nodes = roots.map((root): [Label, NodeNames] => {
    const name = productName(oc, root);
    return [root, { name, product: name, isBody: false }];
  });
  for (const component of products.flatMap((product) => componentsOf(oc, product))) {
    nodes.push([component, namesOfComponent(oc, component)]);
  }
  nodes.forEach(([label], at) => setName(oc, label, String(at)));
  return nodes.map(([, names]) => names);
}
