// Many designs are not assemblies, but one part with a body for each piece. Those bodies are made parts of their own.
// Deeper in an assembly a part stays whole, as it is in the bill of materials.
import {
  componentsOf,
  type Kernel,
  type Label,
  member,
  nameOf,
  productOf,
  setName,
  type Shape,
  subShapes,
} from './kernel.ts';
import { namesOfComponent } from './names.ts';

function piecesOf(oc: Kernel, shape: Shape): Shape[] {
  if (shape.ShapeType() !== oc.TopAbs_ShapeEnum.TopAbs_COMPOUND) return [shape];
  const pieces: Shape[][] = [];
  for (const each = new oc.TopoDS_Iterator_2(shape, true, true); each.More(); each.Next()) {
    pieces.push(piecesOf(oc, each.Value()));
  }
  return pieces.flat();
}

export class BodySplitter {
  private readonly shapes;
  private readonly colors;

  /** `bodyNames` has a list for each part in the file. */
  constructor(
    private readonly oc: Kernel,
    main: Label,
    private readonly bodyNames: () => string[][],
  ) {
    this.shapes = oc.XCAFDoc_DocumentTool.ShapeTool(main).get();
    this.colors = oc.XCAFDoc_DocumentTool.ColorTool(main).get();
  }

  split(root: Label): void {
    const { oc, shapes } = this;
    if (!oc.XCAFDoc_ShapeTool.IsAssembly(root)) {
      if (this.countSolids(root) < 2) return;
      const assembly = shapes.NewShape();
      setName(oc, assembly, nameOf(oc, root));
      this.addBodies(assembly, root, root);
      shapes.RemoveShape(root, false);
    }
    for (const component of componentsOf(oc, root)) {
      const part = productOf(oc, component);
      if (!namesOfComponent(oc, component).isBody || this.countSolids(part) < 2) continue;
      this.addBodies(root, part, component);
      shapes.RemoveComponent(component);
      shapes.RemoveShape(part, false);
    }
    shapes.UpdateAssemblies();
  }

  private countSolids(part: Label): number {
    return subShapes(this.oc, this.oc.XCAFDoc_ShapeTool.GetShape_2(part), 'SOLID').length;
  }

  private addBodies(assembly: Label, part: Label, use: Label): void {
    const { oc, shapes } = this;
    const count = this.countSolids(part);
    // Names can be told only if no other part has as many bodies.
    const candidates = this.bodyNames().filter((names) => names.length === count);
    const names = candidates.length === 1 ? [...candidates[0]] : [];
    const origin = new oc.TopLoc_Location_1();
    const place = oc.XCAFDoc_ShapeTool.IsReference(use) ? oc.XCAFDoc_ShapeTool.GetLocation(use) : origin;
    for (const piece of piecesOf(oc, oc.XCAFDoc_ShapeTool.GetShape_2(part))) {
      const body = shapes.NewShape();
      const unplaced = piece.Located(origin, false);
      shapes.SetShape(body, unplaced);
      setName(oc, body, (piece.ShapeType() === oc.TopAbs_ShapeEnum.TopAbs_SOLID && names.shift()) || '');
      const labelOf = (shape: Shape) => {
        const label = new oc.TDF_Label();
        return shapes.FindSubShape(part, shape, label) ? label : undefined;
      };
      for (const from of [part, use, labelOf(piece)]) this.copyColor(from, () => body);
      const faces = subShapes(oc, unplaced, 'FACE');
      subShapes(oc, piece, 'FACE').forEach((face, at) =>
        this.copyColor(labelOf(face), () => shapes.AddSubShape_1(body, faces[at])),
      );
      shapes.AddComponent_1(assembly, body, place.Multiplied(piece.Location_1()));
    }
  }

  private copyColor(from: Label | undefined, to: () => Label): void {
    const { XCAFDoc_ColorGen: general, XCAFDoc_ColorSurf: surface } = this.oc.XCAFDoc_ColorType;
    const color = new this.oc.Quantity_ColorRGBA_1();
    if (from && [surface, general].some((type) => this.colors.GetColor_5(from, member(type), color))) {
      const label = to();
      if (!label.IsNull()) this.colors.SetColor_3(label, color, member(surface));
    }
  }
}
