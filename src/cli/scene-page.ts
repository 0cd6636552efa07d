import type { Browser, ElementHandle, Page } from 'puppeteer-core';
import type { PictureOptions, VideoOptions } from '../util/export-options.ts';

/** What the command uses of `<effect-scene>`. */
interface SceneElement extends HTMLElement {
  loading: string;
  settled(): Promise<void>;
  toBlob(options: PictureOptions): Promise<Blob>;
  toVideo(options: VideoOptions): Promise<Blob>;
}
export type Scene = ElementHandle<SceneElement>;

/** What the command adds to the page's window. */
declare const reportSceneError: (message: string) => void;
declare const reportProgress: (done: number) => void;

/** In CSS pixels: a laptop's window. */
const WINDOW = { width: 1024, height: 768 };
/** In milliseconds: how long after its load a page gets to define and add a scene. */
const START_TIME = 15_000;
/** A file is fetched from the page in pieces of this many bytes, since each is one message of text. */
const PIECE = 4_000_000;

/** A page with scenes, open in the browser. Any scene's error makes the work under way fail with its message. */
export class ScenePage {
  onProgress?: (done: number) => void;
  private fail!: (error: Error) => void;
  private readonly failure = new Promise<never>((_, reject) => (this.fail = reject));
  private readonly missing: string[] = [];

  private constructor(private readonly page: Page) {
    this.failure.catch(() => {});
  }

  static async open(browser: Browser, url: string, isDark: boolean): Promise<ScenePage> {
    const page = await browser.newPage();
    const opened = new ScenePage(page);
    page.on('error', opened.fail);
    page.on('response', (response) => response.ok() || opened.missing.push(new URL(response.url()).pathname));
    await page.exposeFunction('reportSceneError', (message: string) => opened.fail(new Error(message)));
    await page.exposeFunction('reportProgress', (done: number) => opened.onProgress?.(done));
    await page.evaluateOnNewDocument(() => {
      addEventListener(
        'effect-error',
        (event) => reportSceneError((event as Event & { message: string }).message),
        true,
      );
    });
    await page.setViewport(WINDOW);
    // With no motion, each scene waits at its first frame, so that two runs give the same picture.
    await page.emulateMediaFeatures([
      { name: 'prefers-color-scheme', value: isDark ? 'dark' : 'light' },
      { name: 'prefers-reduced-motion', value: 'reduce' },
    ]);
    await page.goto(url, { timeout: 0 });
    return opened;
  }

  /** Its scenes, in the page's order. */
  async scenes(): Promise<Scene[]> {
    const { page } = this;
    await page.waitForSelector('effect-scene:defined', { timeout: START_TIME }).catch(async () => {
      if (!(await page.$('effect-scene'))) throw new Error('it has no <effect-scene>');
      const script = this.missing.find((path) => path.endsWith('.js'));
      const hint = script ? `: ${script} is not in the folder that is served. See --root and --base` : '';
      throw new Error(`the script of effect-scene did not run${hint}`);
    });
    return (await page.$$('effect-scene')) as Scene[];
  }

  async picture(scene: Scene, options: PictureOptions): Promise<Uint8Array> {
    return this.read(await this.guard(scene.evaluateHandle((element, given) => element.toBlob(given), options)));
  }

  async video(scene: Scene, options: VideoOptions): Promise<Uint8Array> {
    const film = scene.evaluateHandle(
      (element, given) => element.toVideo({ ...given, onprogress: reportProgress }),
      options,
    );
    return this.read(await this.guard(film));
  }

  /** The whole page as it prints, with every scene loaded. */
  async pdf(format: 'a4' | 'letter'): Promise<Uint8Array> {
    for (const scene of await this.scenes()) {
      const load = scene.evaluate(async (element) => {
        element.loading = 'eager';
        element.scrollIntoView({ behavior: 'instant' });
        await element.settled();
      });
      await this.guard(load);
    }
    const margin = { top: '15mm', right: '15mm', bottom: '15mm', left: '15mm' };
    return this.guard(this.page.pdf({ format, margin, preferCSSPageSize: true, timeout: 0 }));
  }

  close(): Promise<void> {
    return this.page.close();
  }

  private guard<T>(work: Promise<T>): Promise<T> {
    work.catch(() => {});
    return Promise.race([this.failure, work]);
  }

  private async read(blob: Awaited<ReturnType<Page['evaluateHandle']>>): Promise<Uint8Array> {
    const size = await this.guard(blob.evaluate((held) => (held as Blob).size));
    const pieces: Buffer[] = [];
    for (let start = 0; start < size; start += PIECE) {
      const url = await blob.evaluate(
        (held, from, to) =>
          new Promise<string>((resolve) => {
            const reader = new FileReader();
            reader.onload = () => resolve(reader.result as string);
            reader.readAsDataURL((held as Blob).slice(from, to));
          }),
        start,
        start + PIECE,
      );
      pieces.push(Buffer.from(url.slice(url.indexOf(',') + 1), 'base64'));
    }
    await blob.dispose();
    return Buffer.concat(pieces);
  }
}
