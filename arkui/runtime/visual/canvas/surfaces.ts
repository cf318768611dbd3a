/** The two kinds of 2D context: that of a `Canvas` on the screen, and an offscreen one. */
import { handle } from '../../controls/controller';
import type { Handle } from '../../controls/controller';
import { call } from '../../controls/widget';
import type { Element } from '../../core/element';
import { after } from '../../host/clock';
import { openEnded, reportGap } from '../../host/gap';
import { frameNodeOf } from '../../controls/frame-node';
import type { Figure } from '../props';
import { Context } from './context';
import type { Surface } from './context';
import { ImageBitmap } from './pictures';

/** A surface that is never cleared keeps only its latest figures. */
const MOST_FIGURES = 20_000;

function append(figures: Figure[], figure: Figure): void {
  if (figures.push(figure) <= MOST_FIGURES) return;
  reportGap(`more than ${MOST_FIGURES} figures on a canvas`);
  figures.splice(0, MOST_FIGURES / 2);
}

/** Hands figures to the scene when the task that drew them is over. Drawing alone does not keep the UI from idling. */
export class ScreenSurface implements Surface {
  readonly listeners = { onAttach: new Set<unknown>(), onDetach: new Set<unknown>() };
  canvas: Element | undefined;
  measured: [number, number] = [0, 0];
  private figures: Figure[] = [];
  private cleared = false;
  private scheduled = false;

  size(): [number, number] {
    return this.measured;
  }

  add(figure: Figure): void {
    append(this.figures, figure);
    this.schedule();
  }

  clear(): void {
    [this.figures, this.cleared] = [[], true];
    this.schedule();
  }

  read<T>(look: (node: number) => T): T {
    this.flush();
    return look(this.canvas?.id ?? 0);
  }

  bind(canvas: Element | undefined): void {
    this.canvas = canvas;
    for (const listener of [...this.listeners[canvas ? 'onAttach' : 'onDetach']]) call(listener);
  }

  private schedule(): void {
    if (!this.scheduled) after(0, () => this.flush());
    this.scheduled = true;
  }

  flush(): void {
    if (this.canvas) __scene.draw(this.canvas.id, JSON.stringify(this.figures), this.cleared);
    [this.figures, this.cleared, this.scheduled] = [[], false, false];
  }
}

export class CanvasRenderingContext2D extends Context {
  readonly link: Handle<ScreenSurface> & { target: ScreenSurface };

  constructor(_settings?: unknown, unit?: unknown) {
    const surface = new ScreenSurface();
    super(surface, unit);
    this.link = Object.assign(handle<ScreenSurface>(), { target: surface });
  }

  get width(): number {
    return this.link.target.measured[0] / this.__state.target.base[0];
  }

  get height(): number {
    return this.link.target.measured[1] / this.__state.target.base[0];
  }

  get canvas(): object | null {
    return frameNodeOf(this.link.target.canvas);
  }

  on(event: 'onAttach' | 'onDetach', listener: unknown): void {
    this.link.target.listeners[event]?.add(listener);
  }

  off(event: 'onAttach' | 'onDetach', listener?: unknown): void {
    if (listener === undefined) this.link.target.listeners[event]?.clear();
    else this.link.target.listeners[event]?.delete(listener);
  }
}
openEnded(Context, 'CanvasRenderingContext2D');

class OffscreenSurface implements Surface {
  figures: Figure[] = [];

  constructor(readonly size: () => [number, number]) {}

  add(figure: Figure): void {
    append(this.figures, figure);
  }

  clear(): void {
    this.figures = [];
  }

  read<T>(look: (node: number) => T): T {
    const node = __scene.create('Canvas');
    __scene.draw(node, JSON.stringify(this.figures), true);
    const result = look(node);
    __scene.remove(node);
    return result;
  }
}

export class OffscreenCanvasRenderingContext2D extends Context {
  constructor(width: number, height: number, _settings?: unknown, unit?: unknown) {
    const inVp = (length: number): number => (Number(length) || 0) * this.__state.target.base[0];
    super(new OffscreenSurface(() => [inVp(width), inVp(height)]), unit);
  }

  transferToImageBitmap(): ImageBitmap {
    const surface = this.__state.target.surface as OffscreenSurface;
    const [width, height] = surface.size();
    return new ImageBitmap(undefined, undefined, { figures: [...surface.figures], width, height });
  }
}

export class OffscreenCanvas {
  readonly link = handle<OffscreenCanvasRenderingContext2D>();

  constructor(
    public width: number,
    public height: number,
    private readonly unit?: unknown,
  ) {}

  getContext(): OffscreenCanvasRenderingContext2D {
    return (this.link.target ??= new OffscreenCanvasRenderingContext2D(this.width, this.height, undefined, this.unit));
  }

  transferToImageBitmap(): ImageBitmap {
    const bitmap = this.getContext().transferToImageBitmap();
    this.getContext().__state.target.surface.clear();
    return bitmap;
  }
}

export class RenderingContextSettings {
  constructor(public antialias = false) {}
}
