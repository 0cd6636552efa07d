import { cached } from '../util/cached.ts';

export interface Resource {
  destroy(): void;
}

/**
 * GPU objects, grouped by the owner (a model, a picture) that they were made from. They are made on first use,
 * shared by every scene that holds the owner, and destroyed when the last one lets go.
 */
export class Resources {
  private readonly owners = new Map<object, { users: number; made: Map<unknown, Resource> }>();

  retain(owner: object): void {
    const entry = this.owners.get(owner);
    if (entry) entry.users++;
    else this.owners.set(owner, { users: 1, made: new Map() });
  }

  release(owner: object): void {
    const entry = this.owners.get(owner)!;
    if (--entry.users) return;
    this.owners.delete(owner);
    for (const resource of entry.made.values()) resource.destroy();
  }

  /** The owner must be retained. */
  get<T extends Resource>(owner: object, key: unknown, create: () => T): T {
    return cached(this.owners.get(owner)!.made, key, create) as T;
  }
}
