// Open CASCADE, as the package @bitbybit-dev/occt builds it. It is under the LGPL, so it is never bundled or edited:
// the caller loads it from its own two files, which a user can replace.
import type {
  OpenCascadeInstance,
  TDataStd_Name,
  TDF_Label,
  TDF_LabelSequence,
  TopoDS_Shape,
} from '@bitbybit-dev/occt/bitbybit-dev-occt/bitbybit-dev-occt.js';

export type Label = TDF_Label;
export type Shape = TopoDS_Shape;
export type Kernel = OpenCascadeInstance;

/** Starts a new instance. One serves one file and is then dropped whole, so its objects are not freed one by one. */
export type StartKernel = (settings: { print(line: string): void; printErr(line: string): void }) => Promise<Kernel>;

/** The package's declarations give each enum's members the wrong type. */
export const member = <T>(value: unknown) => value as T;

export function listLabels(oc: Kernel, fill: (sequence: TDF_LabelSequence) => unknown): TDF_Label[] {
  const sequence = new oc.TDF_LabelSequence_1();
  fill(sequence);
  return Array.from({ length: sequence.Length() }, (_, at) => sequence.Value(at + 1));
}

function findName(oc: Kernel, label: TDF_Label): TDataStd_Name | undefined {
  const attribute = new oc.Handle_TDF_Attribute_1();
  return label.FindAttribute_1(oc.TDataStd_Name.GetID(), attribute) ? (attribute.get() as TDataStd_Name) : undefined;
}

export function nameOf(oc: Kernel, label: TDF_Label): string {
  const name = findName(oc, label)?.Get();
  // With no character to put in place of those outside ASCII, it gives UTF-8.
  return name ? oc.BitByBitDev.ConvertAsciiString(new oc.TCollection_AsciiString_13(name, 0)).trim() : '';
}

export function setName(oc: Kernel, label: TDF_Label, name: string): void {
  // This build lacks the static `TDataStd_Name.Set`, which would do both.
  if (!findName(oc, label)) label.AddAttribute(new oc.Handle_TDF_Attribute_2(new oc.TDataStd_Name()), true);
  findName(oc, label)!.Set_3(new oc.TCollection_ExtendedString_2(name, true));
}

/** The uses of parts and sub-assemblies that make up an assembly. A part has none. */
export const componentsOf = (oc: Kernel, label: TDF_Label): TDF_Label[] =>
  listLabels(oc, (sequence) => oc.XCAFDoc_ShapeTool.GetComponents(label, sequence, false));

/** The part or sub-assembly of which a component is one use. */
export function productOf(oc: Kernel, component: TDF_Label): TDF_Label {
  const product = new oc.TDF_Label();
  oc.XCAFDoc_ShapeTool.GetReferredShape(component, product);
  return product;
}

export function subShapes(oc: Kernel, shape: TopoDS_Shape, kind: 'FACE' | 'SOLID') {
  const kinds = oc.TopAbs_ShapeEnum;
  const found = [];
  const explorer = new oc.TopExp_Explorer_2(shape, member(kinds[`TopAbs_${kind}`]), member(kinds.TopAbs_SHAPE));
  for (; explorer.More(); explorer.Next()) found.push(explorer.Current());
  return found;
}
