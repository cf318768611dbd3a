/** The 2D drawing interface that every canvas has. Each call becomes a figure, which a `Surface` takes. */
import { handle } from '../../controls/controller';
import type { Handle } from '../../controls/controller';
import { load } from '../../controls/widget';
import { profile } from '../../host/profile';
import { imageSource } from '../../host/resources';
import type * as PixelMaps from '../pixel-map';
import type { Figure } from '../props';
import { IDENTITY, Matrix2D, assign, compose, inverse, matrixOf, rotation } from './matrix';
import type { Matrix } from './matrix';
import { Path2D, PathMethods, addRect, newTrace } from './path';
import { USUAL_STYLE, blank, inked, parseFont } from './pen';
import type { Pen } from './pen';
import { CanvasGradient, CanvasPattern, ImageBitmap, ImageData } from './pictures';

export interface Surface {
  /** In vp. */
  size(): [number, number];
  add(figure: Figure): void;
  clear(): void;
  /** Calls `look` with a scene node that holds all that was drawn. */
  read<T>(look: (node: number) => T): T;
}

interface State extends Pen {
  readonly surface: Surface;
  /** From the context's unit to vp. */
  readonly base: Matrix;
  saved: (Pen & { matrix: Matrix })[];
}

/** How far the baseline lies below a text's `y`, in em. */
const BASELINES: Record<string, number | undefined> = {
  top: 0.93,
  hanging: 0.74,
  middle: 0.34,
  bottom: -0.24,
  ideographic: -0.24,
};
const TEXT_ANCHORS: Record<string, number | undefined> = { center: 0.5, right: 1, end: 1 };
/** `putImageData` reuses this many names for its pictures, so that an animation cannot fill the memory. */
const PIXEL_SOURCES = 8;
/** `LengthMetricsUnit.PX` */
const IN_PIXELS = 1;
let pixelsPut = 0;

function drawPath(context: Context, how: 'fill' | 'stroke', path: string, evenOdd?: boolean): void {
  if (path === '') return;
  const figure = inked(context.__state.target, how, context.__trace.target.matrix);
  figure.path = path;
  figure.evenOdd = evenOdd;
  context.__state.target.surface.add(figure);
}

/** The data of a `Path2D` if one is given, and else of the current path. */
function pathOf(context: Context, given: unknown): string {
  const { data, matrix } = context.__trace.target;
  return given instanceof Path2D ? __scene.transformPath(given.__trace.target.data, matrix) : data;
}

function rectPath(context: Context, rect: SceneRect): string {
  const trace = newTrace();
  trace.matrix = context.__trace.target.matrix;
  return addRect(trace, ...rect).data;
}

function drawText(context: Context, how: 'fill' | 'stroke', text: unknown, x: number, y: number): void {
  const pen = context.__state.target;
  const font = parseFont(pen.style.font);
  font.size /= pen.base[0];
  const anchor = TEXT_ANCHORS[pen.style.textAlign];
  const left = anchor ? x - anchor * context.measureText(text).width : x;
  const baseline = y + (BASELINES[pen.style.textBaseline] ?? 0) * font.size;
  const label = { text: String(text), x: left, y: baseline, font };
  pen.surface.add({ ...inked(pen, how, IDENTITY), text: label, transform: context.__trace.target.matrix });
}

export abstract class Context extends PathMethods {
  readonly __state: Handle<State> & { target: State };

  constructor(surface: Surface, unit: unknown) {
    super();
    const scale = unit === IN_PIXELS ? 1 / profile.density : 1;
    const base: Matrix = [scale, 0, 0, scale, 0, 0];
    const target: State = { surface, base, style: { ...USUAL_STYLE }, dash: [], clip: undefined, saved: [] };
    this.__state = Object.assign(handle<State>(), { target });
    this.__trace.target.matrix = base;
  }

  save(): void {
    const { style, dash, clip, saved } = this.__state.target;
    saved.push({ style: { ...style }, dash, clip, matrix: this.__trace.target.matrix });
  }

  restore(): void {
    const [state, last] = [this.__state.target, this.__state.target.saved.pop()];
    if (last) ({ style: state.style, dash: state.dash, clip: state.clip, matrix: this.__trace.target.matrix } = last);
  }

  saveLayer(): void {
    this.save();
  }

  restoreLayer(): void {
    this.restore();
  }

  reset(): void {
    Object.assign(this.__state.target, { style: { ...USUAL_STYLE }, dash: [], clip: undefined, saved: [] });
    this.resetTransform();
    this.beginPath();
    this.__state.target.surface.clear();
  }

  transform(...matrix: Matrix): void {
    const trace = this.__trace.target;
    if (matrix.every((part) => Number.isFinite(part))) trace.matrix = compose(trace.matrix, matrix);
  }

  translate(x: number, y: number): void {
    this.transform(1, 0, 0, 1, x, y);
  }

  scale(x: number, y: number): void {
    this.transform(x, 0, 0, y, 0, 0);
  }

  rotate(radians: number): void {
    this.transform(...rotation(radians));
  }

  resetTransform(): void {
    this.__trace.target.matrix = this.__state.target.base;
  }

  setTransform(...args: Matrix | [Matrix2D?]): void {
    this.resetTransform();
    if (args.length === 6) this.transform(...args);
    else if (args[0]) this.transform(...matrixOf(args[0]));
  }

  getTransform(): Matrix2D {
    return assign(new Matrix2D(), compose(inverse(this.__state.target.base), this.__trace.target.matrix));
  }

  setLineDash(segments: number[]): void {
    if (Array.isArray(segments)) this.__state.target.dash = [...segments];
  }

  getLineDash(): number[] {
    return [...this.__state.target.dash];
  }

  beginPath(): void {
    this.__trace.target.data = '';
  }

  fill(pathOrRule?: unknown, rule?: unknown): void {
    drawPath(this, 'fill', pathOf(this, pathOrRule), pathOrRule === 'evenodd' || rule === 'evenodd' || undefined);
  }

  stroke(path?: unknown): void {
    drawPath(this, 'stroke', pathOf(this, path));
  }

  /** The latest clip takes the place of earlier ones. */
  clip(path?: unknown): void {
    this.__state.target.clip = pathOf(this, path);
  }

  fillRect(...rect: SceneRect): void {
    drawPath(this, 'fill', rectPath(this, rect));
  }

  strokeRect(...rect: SceneRect): void {
    drawPath(this, 'stroke', rectPath(this, rect));
  }

  clearRect(...rect: SceneRect): void {
    const { surface, clip } = this.__state.target;
    const [wide, skewY, skewX, tall, left, top] = compose(this.__trace.target.matrix, [
      rect[2],
      0,
      0,
      rect[3],
      rect[0],
      rect[1],
    ]);
    const [width, height] = surface.size();
    const coversAll = left <= 0.5 && top <= 0.5 && left + wide >= width - 1 && top + tall >= height - 1;
    if (coversAll && skewX === 0 && skewY === 0 && clip === undefined) surface.clear();
    else surface.add({ path: rectPath(this, rect), fill: 0xff000000, erase: true, clip });
  }

  fillText(text: unknown, x: number, y: number): void {
    drawText(this, 'fill', text, x, y);
  }

  strokeText(text: unknown, x: number, y: number): void {
    drawText(this, 'stroke', text, x, y);
  }

  measureText(text: unknown): Record<string, number> {
    const { style, base } = this.__state.target;
    const font = parseFont(style.font);
    const measured = __scene.measureText(JSON.stringify({ text: String(text), font }), Infinity);
    const [width, height, size] = [measured[0] / base[0], measured[1] / base[0], font.size / base[0]];
    const [ascent, descent] = [size * 0.93, size * 0.24];
    return {
      width,
      height,
      actualBoundingBoxLeft: 0,
      actualBoundingBoxRight: width,
      actualBoundingBoxAscent: ascent,
      actualBoundingBoxDescent: descent,
      fontBoundingBoxAscent: ascent,
      fontBoundingBoxDescent: descent,
      emHeightAscent: ascent,
      emHeightDescent: descent,
      alphabeticBaseline: 0,
      hangingBaseline: size * 0.74,
      ideographicBaseline: -descent,
    };
  }

  createLinearGradient(...line: SceneRect): CanvasGradient {
    return new CanvasGradient({ line });
  }

  createRadialGradient(_x0: number, _y0: number, _r0: number, x: number, y: number, radius: number): CanvasGradient {
    return new CanvasGradient({ circle: [x, y, radius] });
  }

  /** Painted as a line of colours through its centre. */
  createConicGradient(_angle: number, x: number, y: number): CanvasGradient {
    return new CanvasGradient({ line: [0, y, x * 2, y] });
  }

  createPattern(): CanvasPattern {
    return new CanvasPattern();
  }

  drawImage(image: unknown, ...numbers: number[]): void {
    const [pen, { matrix }] = [this.__state.target, this.__trace.target];
    const content = image instanceof ImageBitmap ? image.link.target : imageSource(image);
    if (content === undefined) return;
    const isFile = typeof content === 'string';
    // A picture is measured in its pixels, and a recording in vp.
    const size = isFile ? (__scene.imageSize(content) ?? [0, 0]) : [content.width, content.height];
    const unit = pen.base[0] * (isFile ? profile.density : 1);
    const from = (numbers.length >= 8 ? numbers.splice(0, 4).map((part) => part * unit) : [0, 0, ...size]) as SceneRect;
    const [x, y, width = size[0] / unit, height = size[1] / unit] = numbers;
    if (isFile) {
      pen.surface.add({
        ...blank(pen),
        image: { source: content, from, to: [x, y, width, height] },
        transform: matrix,
      });
      return;
    }
    const [wide, tall] = [width / from[2], height / from[3]];
    const placed = compose(matrix, [wide, 0, 0, tall, x - from[0] * wide, y - from[1] * tall]);
    for (const figure of [...content.figures]) {
      const clip = figure.clip === undefined ? pen.clip : __scene.transformPath(figure.clip, placed);
      pen.surface.add({ ...figure, clip, transform: compose(placed, figure.transform ?? IDENTITY) });
    }
  }

  transferFromImageBitmap(bitmap: unknown): void {
    this.save();
    this.resetTransform();
    this.__state.target.surface.clear();
    this.drawImage(bitmap, 0, 0);
    this.restore();
  }

  createImageData(widthOrData: number | ImageData, height = 0): ImageData {
    return typeof widthOrData === 'object'
      ? new ImageData(widthOrData.width, widthOrData.height)
      : new ImageData(widthOrData, height);
  }

  /** It has a pixel to the vp. */
  getImageData(x: number, y: number, width: number, height: number): ImageData {
    const [{ surface }, image] = [this.__state.target, new ImageData(width, height)];
    const area: SceneRect = [Number(x) || 0, Number(y) || 0, image.width, image.height];
    image.data.set(surface.read((node) => __scene.drawnPixels(node, area)));
    return image;
  }

  putImageData({ width, height, data }: ImageData, x: number | string, y: number | string): void {
    const source = `canvas://${pixelsPut++ % PIXEL_SOURCES}`;
    __scene.addPixels(source, width, height, new Uint8Array(data.buffer));
    this.__state.target.surface.add({ image: { source, to: [Number(x), Number(y), width, height] } });
  }

  getPixelMap(...area: SceneRect): unknown {
    const { width, height, data } = this.getImageData(...area);
    return load<typeof PixelMaps>('visual/pixel-map.ts').PixelMap.ofPixels(width, height, new Uint8Array(data.buffer));
  }

  setPixelMap(pixelMap?: unknown): void {
    this.drawImage(pixelMap, 0, 0);
  }

  toDataURL(): string {
    const { surface } = this.__state.target;
    return `data:image/png;base64,${surface.read((node) => __scene.drawnFile(node, surface.size()))}`;
  }
}

for (const name of Object.keys(USUAL_STYLE)) {
  Object.defineProperty(Context.prototype, name, {
    get(this: Context): unknown {
      return (this.__state.target.style as Record<string, unknown>)[name];
    },
    set(this: Context, value: unknown) {
      if (value !== undefined && value !== null) (this.__state.target.style as Record<string, unknown>)[name] = value;
    },
  });
}
