import { cached } from '../util/cached.ts';

export interface Resource {
  destroy(): void;
}

/** A step in filling a resource, short enough for one task. */
export interface Upload {
  run(): void;
  /** Whether it would run without waiting for the GPU. */
  isReady?(): boolean;
}

/**
 * GPU objects, grouped by the owner (a model, an image) that they were made from. They are made on first use,
 * shared by every scene that retains the owner, and destroyed when the last one releases it.
 */
export class Resources {
  private readonly owners = new Map<object, { users: number; made: Map<unknown, Resource> }>();
  /** Those yet to run, in order, each with its owner. */
  private readonly uploads = new Map<Upload, object>();

  retain(owner: object): void {
    const entry = this.owners.get(owner);
    if (entry) entry.users++;
    else this.owners.set(owner, { users: 1, made: new Map() });
  }

  release(owner: object): void {
    const entry = this.owners.get(owner)!;
    if (--entry.users) return;
    this.owners.delete(owner);
    for (const [upload, other] of this.uploads) if (other === owner) this.uploads.delete(upload);
    for (const resource of entry.made.values()) resource.destroy();
  }

  /** The owner must be retained. */
  get<T extends Resource>(owner: object, key: unknown, create: () => T): T {
    return cached(this.owners.get(owner)!.made, key, create) as T;
  }

  /** Queues a step in filling one of the owner's resources, for `upload()`. */
  defer(owner: object, upload: Upload): void {
    this.uploads.set(upload, owner);
  }

  /** Runs these owners' uploads, all of them unless there is a deadline. Returns whether none is left. */
  upload(owners: Set<object>, deadline?: number): boolean {
    if (!this.uploads.size) return true;
    let isDone = true;
    for (const [upload, owner] of this.uploads) {
      if (!owners.has(owner)) continue;
      if (deadline && (performance.now() > deadline || upload.isReady?.() === false)) isDone = false;
      else if (this.uploads.delete(upload)) upload.run();
    }
    return isDone;
  }
}
