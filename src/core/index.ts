// All that features may use of the core. The build follows each name to its file, so listing one here costs nothing.

export { cached, groupBy, idOf, memoize, memoizeWeakly } from '../util/cached.ts';
export { calmQuery } from '../util/calm.ts';
export type { PictureOptions, VideoOptions, VideoType } from '../util/export-options.ts';
export { Latest } from '../util/latest.ts';
export { nextTask } from '../util/next-task.ts';
export { lengthWriter } from '../util/length-writer.ts';
export { nearestNames } from '../util/nearest-names.ts';
export { Retry } from '../util/retry.ts';
export { sleep } from '../util/sleep.ts';
export { inBatches, type Steps } from '../util/steps.ts';

export {
  type Box,
  clearBox,
  determinant,
  emptyBox,
  halfDiagonal,
  identity,
  includeBox,
  includeRange,
  includeTransformed,
  isEmpty,
  isMirrored,
  largestScale,
  length,
  longestSide,
  type Matrix,
  middle,
  reachAlong,
  side,
  transformed,
} from '../math/box.ts';
export { clamp, lerp, RADIANS, smoothstep } from '../math/numbers.ts';
export {
  contains,
  cross,
  overlap,
  type Pair,
  pierces,
  type Rect,
  rectAround,
  type Segment,
  union,
} from '../math/plane.ts';
export { middleOf, transformPoint, transformVector } from '../math/points.ts';
export { toLinear, toSrgb } from '../math/srgb.ts';

export { includePart, isRigid } from '../model/bounds.ts';
export { modelOf } from '../model/built-in.ts';
export { clipsNamed } from '../model/clips.ts';
export { eachVertex, type Extent, extentOf, unitOf } from '../model/extent.ts';
export {
  CLAMP_TO_EDGE,
  createMaterial,
  type Geometry,
  isPending,
  type Light,
  type Material,
  type Model,
  type ModelNode,
  type NumberArray,
  type Painting,
  POINTS,
  type StoredImage,
  type TextureImage,
  type TextureMap,
  TRIANGLES,
  vertexCountOf,
  type VertexData,
} from '../model/model.ts';
export { selectNodes, selectParts, splitSelectors } from '../model/names.ts';
export type { Layout, Part } from '../model/part.ts';
export { Player } from '../model/player.ts';
export { bestName } from '../model/readable-name.ts';
export { selectedParts } from '../model/selection.ts';
export { nodeSelector, selectorOf } from '../model/selector.ts';
export { asList, attributesOf, compact } from '../model/topology.ts';

export { readImage } from '../loaders/decode-image.ts';
export { type Bytes, loadFile } from '../loaders/download.ts';
export { droppedName } from '../loaders/dropped.ts';
export { LoadError } from '../loaders/errors.ts';
export { checkLimit, MAX_ENVIRONMENT_HEIGHT, MAX_ENVIRONMENT_WIDTH, MAX_TEXTURE_SIDE } from '../loaders/limits.ts';
export { Pacer } from '../loaders/pacer.ts';
export { findByName } from '../loaders/readable-formats.ts';
export type { LoadOptions } from '../loaders/source.ts';
export { Welder } from '../loaders/welder.ts';

export { MAX_SCALARS } from '../gl/attributes.ts';
export { currentGpu } from '../gl/context.ts';
export { DataTexture } from '../gl/data-texture.ts';
export type { Clear, Draw, Gpu, Rectangle } from '../gl/gpu.ts';
export type { Screen } from '../gl/guest-context.ts';
export { GuestRegl } from '../gl/guest-regl.ts';
export type { Uniforms } from '../gl/program.ts';
export { gpuFinished } from '../gl/gpu-finished.ts';
export { readBack, type Readback, readBackNow } from '../gl/read-pixels.ts';
export { Framebuffer } from '../gl/framebuffer.ts';
export { ANISOTROPY, type Format, levelCount, LINEAR, REPEAT, Texture, TRILINEAR } from '../gl/texture.ts';
export { xrCompatibleGpu } from '../gl/xr-compatible.ts';

export type { Effect, Inputs, Pass, Values } from '../effect/effect.ts';
export { codeOf, type EffectCode, hasHook, hooks, isSampler, samplerCount, type Uniform } from '../effect/glsl.ts';
export { withNeeds } from '../effect/needs.ts';
export { findPass, findStrayPass, NORMAL_PASS, passesOf, passName } from '../effect/passes.ts';

export { eachSide, faceNormal, farCorner, nextCorner, sizeOf, weld } from '../scene/adjacency.ts';
export { Asset, AssetCache } from '../scene/asset.ts';
export { BackgroundTask, runInBackground } from '../scene/background-task.ts';
export { AZIMUTH, DISTANCE, ELEVATION } from '../scene/camera-rig.ts';
export { Camera, distanceToFit } from '../scene/camera.ts';
export { checkSelectors, checkVariant, warnOfMissing } from '../scene/check-selectors.ts';
export type { Clock } from '../scene/clock.ts';
export { CoveredBox } from '../scene/covered-box.ts';
export { DryRun } from '../scene/dry-run.ts';
export { attempt, shaderErrors } from '../scene/failures.ts';
export { type Edges, findEdges, NONE } from '../scene/find-edges.ts';
export { emptyExtent, enclose, type Sweep } from '../scene/framing.ts';
export { labelOf, nameOf } from '../scene/item-name.ts';
export {
  includeAtRest,
  includeItem,
  Item,
  modelMatrix,
  pieceOf,
  placedPart,
  type Stack,
  vertexMatrix,
} from '../scene/item.ts';
export { NO_MARGINS } from '../scene/margins.ts';
export { glassOpacity, resolveMaterials } from '../scene/materials.ts';
export { isPlaceholder } from '../scene/meshes.ts';
export type { SceneNode } from '../scene/node.ts';
export type { Orbit } from '../scene/orbit.ts';
export { type Override, PartStyle, type Trail, type Turn } from '../scene/part-style.ts';
export { Placement } from '../scene/placement.ts';
export { restyles } from '../scene/restyle.ts';
export { type Coverage, displaces } from '../scene/scene-effect.ts';
export { Scene } from '../scene/scene.ts';
export { createTurn, setTurn, shiftOf } from '../scene/turn.ts';

export type { BuiltInEffect, MaterialJob, MaterialPasses, PlanRequest } from '../render/built-in-effect.ts';
export { canOverlap, declaredPasses, FRAME_COPY } from '../render/declared-passes.ts';
export { DrawList } from '../render/draw-list.ts';
export { DrawMaker, drawsBothSides, effectTextures } from '../render/draws.ts';
export { FieldTable, swizzle } from '../render/field-table.ts';
export { GpuRefs } from '../render/gpu-refs.ts';
export { hookCalls } from '../render/hook-calls.ts';
export {
  BASE,
  INVISIBLE,
  mapFields,
  MAPS,
  type MapSlot,
  OWN_VERTICES,
  partFields,
  partTexel,
  PBR,
  type ShaderModule,
  STUDIO,
} from '../render/material-layout.ts';
export { meshFields } from '../render/mesh-layout.ts';
export { isCutOut, normalPassesOf } from '../render/normal-passes.ts';
export { putInOrder } from '../render/order.ts';
export { clearAll, PassRunner } from '../render/pass-runner.ts';
export { CLEAR_STENCIL } from '../render/plan.ts';
export {
  effectsIn,
  type Job,
  materialOwnerOf,
  materialShaderOf,
  type ProgramKey,
  programKeyFor,
} from '../render/program-key.ts';
export { listing, screenShaders } from '../render/program-source.ts';
export type { RenderHooks, StagedPasses } from '../render/render-hooks.ts';
export {
  type Frame,
  Output,
  type PassGroup,
  type PassState,
  type Plan,
  type RenderPass,
  type Target,
  type View,
  type Viewport,
} from '../render/render-pass.ts';
export { Scratch } from '../render/scratch.ts';
export { type ImageTexture, imageTexturesOf } from '../render/image-texture.ts';
export { budgetOf, bytesOf, FEW_PIXELS, levelFor, needsAllLevels } from '../render/texture-budget.ts';
export { needsSelfShadows, REST_LOD_BIAS } from '../render/self-shadowing.ts';
export { shadingOf } from '../render/shading.ts';
export { slotsOf } from '../render/slots.ts';
export { screenDraw, textureFor } from '../render/textures.ts';
export { type Blended, type JointPasses, MOST_DRAWS, type Sorted, type Tiering } from '../render/translucent.ts';
export { hasKeyLight, lightDirectionOf } from '../render/view-block.ts';

export { explain } from '../runtime/checks.ts';
export { drawStill, reclaimCanvas } from '../runtime/compositor.ts';
export type { Driver, PictureSize, Views } from '../runtime/driver.ts';
export { type ExternalView, externalViews } from '../runtime/external-views.ts';
export type { Hit } from '../runtime/hit.ts';
export { paintOf } from '../runtime/inventory/likeness.ts';
export type { Piece } from '../runtime/inventory/pieces.ts';
export { Inventory, itemsOf, quantityOf, type Row, rowsOfStep } from '../runtime/inventory/rows.ts';
export type { LiveScene } from '../runtime/live-scene.ts';
export { describeHit, drawIds, hitOn, pickMany } from '../runtime/pick.ts';
export type { Plugin } from '../runtime/plugin.ts';
export { cssSize, localKey, project, toClip } from '../runtime/projection.ts';
export { pageDriver, pageScenes } from '../runtime/scheduler.ts';
export type { Sequence, SequenceStep, StepPreview } from '../runtime/sequence.ts';

export { AccessController, FOCUSABLE } from '../dom/access-controller.ts';
export { adviceOn } from '../dom/advice/advice-on.ts';
export { findCutValues, restoreCase } from '../dom/advice/cut-values.ts';
export { type AttributeElement, type DeclaredType, kebabCase } from '../dom/attribute-element.ts';
export {
  type AttributeType,
  choice,
  flag,
  number,
  parseNumber,
  picture,
  splitNumbers,
  tidy,
  vector,
} from '../dom/attribute-types.ts';
export { BADGE } from '../dom/badge.ts';
export { addButton } from '../dom/buttons.ts';
export { CaptureController, forPaper, PRINT_DENSITY } from '../dom/capture-controller.ts';
export type { EffectChangeEvent } from '../dom/change-event.ts';
export { addChild, setAttributes } from '../dom/children.ts';
export { CompanionElement } from '../dom/companion-element.ts';
export { locate, type Point } from '../dom/corners.ts';
export { credentialsOf } from '../dom/cross-origin.ts';
export { color, parseColor, type Rgba } from '../dom/css-color.ts';
export { Diagnostics } from '../dom/diagnostics.ts';
export type { DrawFunction, DrawingContext, DrawingDefinition, DrawingEffect } from '../dom/drawing-definition.ts';
export { dropClick } from '../dom/drop-click.ts';
export { HoverElement } from '../dom/effect-element.ts';
export { EffectStepEvent } from '../dom/events.ts';
export { InputWatcher, isChosen } from '../dom/input-watcher.ts';
export { isCheckable, linkedElement, rootsAround } from '../dom/linked.ts';
export { ListedButton } from '../dom/listed-button.ts';
export { Loader } from '../dom/loader.ts';
export { parentOf, sceneAround } from '../dom/membership.ts';
export { NodeElement } from '../dom/node-element.ts';
export { inPageOrder } from '../dom/page-order.ts';
export { CLICK_SLOP, enter, eventHits, firePointerEvent, PointerController } from '../dom/pointer-controller.ts';
export { Poster } from '../dom/poster.ts';
export { isChangedByReader, setAsReader, undoReaderChange } from '../dom/reader-changes.ts';
export { onDemand } from '../dom/registry.ts';
export { addStyles, SceneStyles } from '../dom/scene-styles.ts';
export type { ShaderLanguage, ShaderSource } from '../dom/shader-source.ts';
export { adoptSheets } from '../dom/sheets.ts';
export { SLOW_FRAME, SlownessMonitor } from '../dom/slowness-monitor.ts';
export { TargetWatcher } from '../dom/target-watcher.ts';
export { elementsByIds, findTarget, isTarget, sceneOf, type ToolTarget } from '../dom/targets.ts';
export type { ToolElement } from '../dom/tool-element.ts';
export { resolveUrl } from '../dom/url.ts';
export { LARGEST_SIDE, ViewportController } from '../dom/viewport-controller.ts';
