/** What a page may use. It exists before the page's first script. */
interface HtmlVideo {
  // biome-ignore lint/suspicious/noExplicitAny: each template has its own schema
  readonly vars: Record<string, any>;
  /** The size of the layout in CSS pixels. */
  readonly width: number;
  readonly height: number;
  readonly fps: number;
  /** Seconds, or null while it is the page's to choose. */
  readonly duration: number | null;
  /** Give the natural length. A length that the user asked for wins. */
  setDuration(seconds: number): void;
  /** Run before each frame is captured. A returned promise is awaited. */
  onFrame(draw: (seconds: number, frame: number) => unknown): void;
  /** Hold the next frame until the promise settles. */
  waitFor(work: PromiseLike<unknown>): void;
}

declare var htmlVideo: HtmlVideo;
