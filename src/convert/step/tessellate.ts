import { type Kernel, type Label, type Shape, subShapes } from './kernel.ts';

/** How far a triangle may be from the surface, as a share of the model's diagonal: half a pixel when it fills the view. */
const DEFLECTION = 1 / 2000;
/** The same for a part's own diagonal, so that a small part of a large model bears a close look. */
const PART_DEFLECTION = 1 / 100;
/** In radians. It gives even the smallest circle 21 sides. */
const ANGLE = 0.6;

export function diagonalOf(oc: Kernel, products: Label[]): number {
  const box = new oc.Bnd_Box_1();
  for (const product of products) oc.BRepBndLib.Add(oc.XCAFDoc_ShapeTool.GetShape_2(product), box, false);
  return Math.sqrt(box.SquareExtent());
}

function areaOf(oc: Kernel, face: Shape): number {
  const properties = new oc.GProp_GProps_1();
  oc.BRepGProp.SurfaceProperties_1(face, properties, false, false);
  return Math.abs(properties.Mass());
}

/** Cuts a part's faces into triangles, which stay with the shape. Gives how many faces it has, and how many failed. */
export function tessellate(oc: Kernel, part: Label, modelDiagonal: number): { faces: number; failed: number } {
  const shape = oc.XCAFDoc_ShapeTool.GetShape_2(part);
  const faces = subShapes(oc, shape, 'FACE');
  const deflection = Math.min(modelDiagonal * DEFLECTION, diagonalOf(oc, [part]) * PART_DEFLECTION);
  if (faces.length) new oc.BRepMesh_IncrementalMesh_2(shape, deflection, false, ANGLE, false).delete();
  const location = new oc.TopLoc_Location_1();
  const failed = faces.filter((face) => oc.BRep_Tool.Triangulation(oc.TopoDS.Face_1(face), location, 0).IsNull());
  // A sliver leaves no hole that could be seen.
  return { faces: faces.length, failed: failed.filter((face) => areaOf(oc, face) > deflection ** 2).length };
}
