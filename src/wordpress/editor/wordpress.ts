// WordPress's packages, which it puts on the page as globals. Only what the block uses is typed.

/** A React element or component, which only WordPress looks into. */
export type View = unknown;

export interface Attachment {
  id: number;
  source_url: string;
}

interface Packages {
  apiFetch<T>(options: { path: string; method?: string; body?: FormData }): Promise<T>;
  blocks: { registerBlockType(name: string, settings: object): void };
  blockEditor: Record<'InspectorControls' | 'MediaUpload' | 'MediaUploadCheck', View> & {
    useBlockProps: (() => object) & { save(): object };
  };
  components: Record<string, View>;
  data: {
    useSelect<T>(
      read: (select: (store: 'core') => { getMedia(id: number, query: object): Attachment | undefined }) => T,
      inputs: unknown[],
    ): T;
    resolveSelect(store: 'core'): { getMedia(id: number, query: object): Promise<unknown> };
    dispatch(
      store: 'core/editor',
    ): { savePost(options?: { isAutosave?: boolean; isPreview?: boolean }): Promise<void> } | null;
    dispatch(store: 'core/notices'): Record<
      'createInfoNotice' | 'createWarningNotice',
      (message: string, options?: object) => void
    > & {
      removeNotice(id: string): void;
    };
  };
  element: {
    createElement(this: void, type: View, props?: object | null, ...children: View[]): View;
    useEffect(this: void, effect: () => void | (() => void), inputs?: unknown[]): void;
    useLayoutEffect(this: void, effect: () => void, inputs: unknown[]): void;
    useMemo<T>(this: void, make: () => T, inputs: unknown[]): T;
    useState<T>(this: void, initial: T): [T, (value: T) => void];
  };
}

declare const wp: Packages;
declare const effectSceneSettings: { folder: string; version: string };

export const { blocks, blockEditor, components: ui, data } = wp;
export const { createElement: h, useEffect, useLayoutEffect, useMemo, useState } = wp.element;

/** The URL of one of the plugin's files. */
export const pluginFile = (path: string): string =>
  `${effectSceneSettings.folder}${path}?ver=${effectSceneSettings.version}`;

/** Adds a file to the media library. */
export async function upload(name: string, file: Blob): Promise<Attachment> {
  const body = new FormData();
  body.append('file', file, name);
  try {
    return await wp.apiFetch<Attachment>({ path: '/wp/v2/media', method: 'POST', body });
  } catch (error) {
    throw new Error(`“${name}” was not uploaded. ${(error as Error).message}`);
  }
}
