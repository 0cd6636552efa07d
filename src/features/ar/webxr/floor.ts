/** The cosine of the steepest slope that a thing stands on: about 25°. */
const LEVEL = 0.9;

/** Finds the floor or table in the middle of the reader's view. */
export class Floor {
  private constructor(
    private readonly space: XRReferenceSpace,
    private readonly source?: XRHitTestSource,
  ) {}

  /** A device may have no hit test, or the reader may have refused it. Such a floor finds nothing. */
  static async find(session: XRSession, space: XRReferenceSpace): Promise<Floor> {
    const viewer = await session.requestReferenceSpace('viewer');
    return new Floor(space, await session.requestHitTestSource?.({ space: viewer })?.catch(() => undefined));
  }

  /** The nearest level spot. A hit's y axis is its surface's normal. */
  spotIn(frame: XRFrame): number[] | undefined {
    const hits = this.source ? frame.getHitTestResults(this.source) : [];
    const poses = hits.map((hit) => hit.getPose(this.space)?.transform.matrix);
    const level = poses.find((matrix) => matrix && matrix[5] > LEVEL);
    return level && [...level.subarray(12, 15)];
  }
}
