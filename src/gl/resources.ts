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

/** Something that retains owners, and is told when work that `track()` knows of has changed their resources. */
export interface User {
  onChange?: () => void;
}

/**
 * GPU objects, grouped by the owner (a model, an image) that they were made from. They are made on first use,
 * shared by every scene that retains the owner, and destroyed when the last one releases it.
 */
export class Resources {
  private readonly owners = new Map<object, { users: Set<User>; made: Map<unknown, Resource> }>();
  /** Those yet to run, in order, each with its owner. */
  private readonly uploads = new Map<Upload, object>();
  /** The work that is under way, each with its owner. */
  private readonly tracked = new Map<Promise<unknown>, object>();

  retain(owner: object, user: User): void {
    cached(this.owners, owner, () => ({ users: new Set<User>(), made: new Map() })).users.add(user);
  }

  release(owner: object, user: User): void {
    const entry = this.owners.get(owner)!;
    entry.users.delete(user);
    if (entry.users.size) return;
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

  /**
   * Notes work that fills one of the owner's resources by itself, such as decoding. With `improvise`, frames wait for
   * it, and one that cannot wait calls that instead.
   */
  track(owner: object, work: Promise<unknown>, improvise?: () => void): void {
    const upload = { run: improvise!, isReady: () => false };
    if (improvise) this.defer(owner, upload);
    this.tracked.set(work, owner);
    void work.finally(() => {
      this.tracked.delete(work);
      this.uploads.delete(upload);
      for (const user of this.owners.get(owner)?.users ?? []) user.onChange?.();
    });
  }

  /** The work that is under way for these owners. */
  workFor(owners: Set<object>): Promise<unknown>[] {
    return [...this.tracked].flatMap(([work, owner]) => (owners.has(owner) ? work : []));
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
