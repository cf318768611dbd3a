/** `Video`, which plays nothing but keeps a player's time and events, and `XComponent`, a surface that stays black. */
import type { Element } from '../core/element';
import { after } from '../host/clock';
import { businessError } from '../host/errors';
import { reportGap, inert } from '../host/gap';
import { profile } from '../host/profile';
import { imageSource, isResource } from '../host/resources';
import { commonProps, text } from '../visual/props';
import type { Props } from '../visual/props';
import type { Fields } from '../visual/units';
import { Controller, control } from './controller';
import { FILL, all, clamp, font, glyph, twoDigits } from './theme';
import type { Glyph } from './theme';
import { Widget, box, label, rectOf } from './widget';
import type { Child, Part } from './widget';

const BLACK = 0xff000000;
const WHITE = 0xffffffff;
/** No video is decoded, so each is taken to last this long. */
const DURATION_SECONDS = 30;
const PREPARE_MS = 50;

export class VideoElement extends Widget {
  private source: string | undefined;
  private prepared = false;
  private time = 0;
  private fullscreen = false;
  private stopClock: (() => void) | undefined;

  protected override updated(first: boolean): void {
    const { src, controller } = this.options<Fields>();
    control(controller, this);
    if (first) this.onDispose(() => this.stopClock?.());
    const source = isResource(src) ? JSON.stringify(src) : text(src);
    if (source === this.source) return;
    this.source = source;
    if (source !== '') this.prepare();
  }

  prepare(): void {
    const { source = '' } = this;
    this.halt();
    [this.prepared, this.time] = [false, 0];
    after(PREPARE_MS, () => {
      if (this.disposed || source !== this.source) return;
      this.prepared = !/^https?:/.test(source) || __network.reachesServers();
      if (!this.prepared) return void this.emit('onError', businessError(5400103, 'I/O error.'));
      this.emit('onPrepared', { duration: DURATION_SECONDS });
      if (this.attr('autoPlay') === true) this.play();
    });
  }

  private halt(): boolean {
    const playing = this.stopClock !== undefined;
    this.stopClock?.();
    this.stopClock = undefined;
    this.changed();
    return playing;
  }

  private advance(): void {
    this.changed();
    this.stopClock = after(1000, () => {
      const ended = ++this.time >= DURATION_SECONDS;
      const { time } = this;
      if (ended) this.time = 0;
      if (ended && this.attr('loop') !== true) this.halt();
      else this.advance();
      this.emit('onUpdate', { time });
      if (ended) this.emit('onFinish');
    });
  }

  /** As on a phone, a player's events come after the call that caused them has returned. */
  private tell(event: string, ...args: unknown[]): void {
    this.later(() => this.emit(event, ...args));
  }

  play(): void {
    if (!this.prepared || this.stopClock) return;
    this.advance();
    this.tell('onStart');
  }

  pause(): void {
    if (this.halt()) this.tell('onPause');
  }

  stop(): void {
    this.halt();
    this.time = 0;
    if (this.prepared) this.tell('onStop');
  }

  seek(seconds: number): void {
    this.time = clamp(Math.floor(seconds) || 0, 0, DURATION_SECONDS);
    this.changed();
    for (const event of this.prepared ? ['onSeeking', 'onSeeked'] : []) this.tell(event, { time: this.time });
  }

  setFullscreen(fullscreen: boolean): void {
    if (fullscreen !== this.fullscreen) this.tell('onFullscreenChange', { fullscreen });
    this.fullscreen = fullscreen;
  }

  override props(): Props {
    const source = imageSource(this.options<Fields>().previewUri);
    return commonProps(this, { ...FILL, background: BLACK, backgroundImage: source ? { source } : undefined });
  }

  protected override view(): Child[] {
    if (this.attr('controls') === false) return [];
    const button = (sign: Glyph, tap: () => void): Part => ({ type: 'Image', props: glyph(sign, 24, WHITE), tap });
    const clock = (seconds: number): Child => label(`00:${twoDigits(seconds)}`, font(12, WHITE));
    const track: Part = {
      type: 'Slider',
      key: 'track',
      props: { layoutWeight: 1, height: 24 },
      children: [box(undefined, { fillWidth: true, height: 2, background: WHITE })],
      tap: ({ x }) => this.seek(((x - this.rectOf('track')[0]) / (this.rectOf('track')[2] || 1)) * DURATION_SECONDS),
    };
    const toggle = this.stopClock ? button('pause', () => this.pause()) : button('play', () => this.play());
    const expand = button('expand', () => this.setFullscreen(!this.fullscreen));
    const bar: Props = { layout: 'row', fillWidth: true, space: 8, padding: all(8), gravity: [0.5, 1] };
    return [box('Row', bar, toggle, clock(this.time), track, clock(DURATION_SECONDS), expand)];
  }
}

export class VideoController extends Controller<VideoElement> {
  start(): void {
    this.component?.play();
  }

  pause(): void {
    this.component?.pause();
  }

  stop(): void {
    this.component?.stop();
  }

  reset(): void {
    this.component?.prepare();
  }

  setCurrentTime(seconds: number): void {
    this.component?.seek(seconds);
  }

  requestFullscreen(fullscreen: boolean): void {
    this.component?.setFullscreen(fullscreen);
  }

  exitFullscreen(): void {
    this.component?.setFullscreen(false);
  }
}

export class XComponentElement extends Widget {
  protected override updated(first: boolean): void {
    const { controller, libraryname } = this.options<Fields>();
    control(controller, this);
    if (!first) return;
    const library = text(libraryname) === '' ? undefined : `lib${text(libraryname)}.so`;
    const own = controller instanceof XComponentController && library === undefined ? controller : undefined;
    if (library !== undefined) reportGap(library);
    this.later(() => {
      own?.onSurfaceCreated(String(this.id));
      own?.onSurfaceChanged(String(this.id), own.getXComponentSurfaceRect());
      this.emit('onLoad', library === undefined ? undefined : inert(library));
    });
    this.onDispose(() => {
      own?.onSurfaceDestroyed(String(this.id));
      this.emit('onDestroy');
    });
  }

  override props(): Props {
    return commonProps(this, { ...FILL, background: BLACK, id: text(this.options<Fields>().id) });
  }
}

export class XComponentController extends Controller<Element> {
  getXComponentSurfaceId(): string {
    return this.component ? String(this.component.id) : '';
  }

  getXComponentSurfaceRect(): object {
    const [, , surfaceWidth, surfaceHeight] = rectOf(this.component?.id ?? 0).map((side) => side * profile.density);
    return { offsetX: 0, offsetY: 0, surfaceWidth, surfaceHeight };
  }

  /** The surface always has the component's size. */
  setXComponentSurfaceSize(): void {}

  setXComponentSurfaceRect(): void {}

  setXComponentSurfaceRotation(): void {}

  /** For a subclass to override. */
  onSurfaceCreated(_surfaceId: string): void {}

  onSurfaceChanged(_surfaceId: string, _rect: object): void {}

  onSurfaceDestroyed(_surfaceId: string): void {}
}
