"""Prints, as JSON, what OpenUSD finds in a USDZ: each mesh in world space, with its material's inputs."""
import base64
import json
import sys

from pxr import Ar, Gf, Usd, UsdGeom, UsdShade


def plain(value):
    return value if isinstance(value, (int, float, str)) else [plain(each) for each in value]


def read_input(surface_input):
    sources, _ = surface_input.GetConnectedSources()
    if not sources:
        return plain(surface_input.Get())
    texture = UsdShade.Shader(sources[0].source)
    reader = UsdShade.Shader(texture.GetInput("st").GetConnectedSources()[0][0].source)
    asset = Ar.GetResolver().OpenAsset(Ar.ResolvedPath(texture.GetInput("file").Get().resolvedPath))
    return {"file": base64.b64encode(bytes(asset.GetBuffer())).decode(), "uv": reader.GetInput("varname").Get()}


def read_mesh(mesh):
    matrix = mesh.ComputeLocalToWorldTransform(Usd.TimeCode.Default())
    material, _ = UsdShade.MaterialBindingAPI(mesh).ComputeBoundMaterial()
    surface = material.ComputeSurfaceSource()[0]
    primvars = UsdGeom.PrimvarsAPI(mesh).GetPrimvarsWithAuthoredValues()
    return {
        "name": mesh.GetPrim().GetParent().GetName(),
        "points": [plain(matrix.Transform(Gf.Vec3d(point))) for point in mesh.GetPointsAttr().Get()],
        "normals": [plain(matrix.TransformDir(Gf.Vec3d(each)).GetNormalized()) for each in mesh.GetNormalsAttr().Get()],
        "indices": plain(mesh.GetFaceVertexIndicesAttr().Get()),
        "uvs": {primvar.GetPrimvarName(): plain(primvar.Get()) for primvar in primvars},
        "inputs": {each.GetBaseName(): read_input(each) for each in surface.GetInputs()},
    }


stage = Usd.Stage.Open(sys.argv[1])
meshes = [read_mesh(UsdGeom.Mesh(prim)) for prim in stage.Traverse() if prim.IsA(UsdGeom.Mesh)]
json.dump({"metres": UsdGeom.GetStageMetersPerUnit(stage), "up": UsdGeom.GetStageUpAxis(stage), "meshes": meshes}, sys.stdout)
