/** The monitor: sharp at any size, and always 4:3. */

import { make } from "../dom";
import type { Frame } from "../python/messages";

// The card scans each row twice in modes of fewer rows than this.
const FEWEST_SCAN_LINES = 350;
const GAP_DARKNESS = 0.36;
const GLOW = 0.3;
const PHOTOGRAPH = { width: 1600, height: 1200 };

/**
 * The canvas is a whole multiple of the picture, and the browser smooths it to its true size. So
 * pixels are all of one size, and only their edges are blended.
 */
export class Screen {
  private readonly source = make("canvas");
  private image: ImageData | undefined;
  private waiting: Frame | undefined;
  private due = false;
  private hasCrtLook = false;
  private room = { width: 0, height: 0 };

  constructor(private readonly canvas: HTMLCanvasElement) {
    new ResizeObserver(() => {
      const { clientWidth, clientHeight } = canvas;
      this.room = {
        width: clientWidth * devicePixelRatio,
        height: clientHeight * devicePixelRatio,
      };
      this.redraw();
    }).observe(canvas);
  }

  set crt(on: boolean) {
    this.hasCrtLook = on;
    this.redraw();
  }

  /** Of the frames that come between two of the display's, the last is shown. */
  show(frame: Frame): void {
    this.waiting = frame;
    this.redraw();
  }

  /** The picture as a PNG, with the shape that it has on a monitor. */
  photograph(): Promise<Blob | null> {
    const copy = make("canvas", PHOTOGRAPH);
    const pen = copy.getContext("2d") as CanvasRenderingContext2D;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.source, 0, 0, copy.width, copy.height);
    return new Promise((resolve) => copy.toBlob(resolve));
  }

  private redraw(): void {
    if (this.due) return;
    this.due = true;
    requestAnimationFrame(() => {
      this.due = false;
      if (this.waiting) this.expand(this.waiting);
      this.waiting = undefined;
      if (this.image) this.paint();
    });
  }

  private expand({ width, height, indexed, data }: Frame): void {
    if (this.image?.width !== width || this.image.height !== height) {
      this.image = new ImageData(width, height);
      this.image.data.fill(255);
      Object.assign(this.source, { width, height });
    }
    const pixels = this.image.data;
    const count = width * height;
    for (let pixel = 0, to = 0; pixel < count; pixel++, to++) {
      let from = indexed ? count + 3 * (data[pixel] as number) : 3 * pixel;
      pixels[to++] = data[from++] as number;
      pixels[to++] = data[from++] as number;
      pixels[to++] = data[from] as number;
    }
    this.source.getContext("2d")?.putImageData(this.image, 0, 0);
  }

  private paint(): void {
    const { canvas, source, room } = this;
    const lines = this.hasCrtLook ? scanLines(source.height, room.height) : 0;
    const width = multiple(source.width, room.width);
    // Scan lines are drawn at the display's own height, or they would beat against its lines.
    const height = lines ? Math.round(room.height) : multiple(source.height, room.height);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(source, 0, 0, width, height);
    if (!this.hasCrtLook) return;
    pen.save();
    Object.assign(pen, { globalAlpha: GLOW, globalCompositeOperation: "screen" });
    pen.imageSmoothingEnabled = true;
    pen.drawImage(source, 0, 0, width, height);
    pen.globalCompositeOperation = "source-over";
    for (let y = 0; lines && y < height; y++) {
      pen.globalAlpha = GAP_DARKNESS * Math.cos((Math.PI * (y + 0.5) * lines) / height) ** 2;
      pen.fillRect(0, y, width, 1);
    }
    pen.restore();
  }
}

export function isBlack({ width, height, indexed, data }: Frame): boolean {
  if (!indexed) return !data.some(Boolean);
  const palette = data.subarray(width * height);
  const used = new Set(data.subarray(0, width * height));
  return ![...used].some((index) => palette.subarray(3 * index, 3 * index + 3).some(Boolean));
}

function multiple(size: number, room: number): number {
  return size * Math.max(Math.ceil(room / size - 0.01), 1);
}

/** Where the display is too coarse for doubled lines it shows single ones, and then none. */
function scanLines(rows: number, height: number): number {
  const doubled = rows < FEWEST_SCAN_LINES ? 2 * rows : rows;
  return [doubled, rows].find((count) => height > 2 * count) ?? 0;
}
