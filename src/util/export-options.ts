/** What pictures and videos have in common. */
interface ExportOptions {
  /** In pixels. With only one side, the other follows the scene's shape. */
  width?: number;
  height?: number;
  /** A CSS colour to put behind it. Videos and JPEGs otherwise get the page's own. */
  background?: string;
}

/** How `toBlob()` makes its picture. */
export interface PictureOptions extends ExportOptions {
  /** A MIME type; `image/png` by default. */
  type?: string;
  /** From 0 to 1, for JPEG and WebP. */
  quality?: number;
  /** Whether to paint the caption, hotspots and dimensions over it. */
  labels?: boolean;
  /** Which step to show, from 1; the current one by default. */
  step?: number;
}

export type VideoType = 'video/mp4' | 'video/webm' | 'image/gif';

/** How `toVideo()` makes its film. */
export interface VideoOptions extends ExportOptions {
  /** By default MP4, or WebM in a browser that cannot encode that. */
  type?: VideoType;
  /** Its length. Without it, the steps in turn, or else one whole turn or cycle. */
  seconds?: number;
  /** Frames a second: 30 by default, and 15 for a GIF. */
  fps?: number;
  /** Whether to paint captions, hotspots and dimensions over it, as by default. */
  labels?: boolean;
  /** Cancels it. */
  signal?: AbortSignal;
  /** Called after each frame with the share that is done, from 0 to 1. */
  onprogress?: (done: number) => void;
}
