/** `AVPlayer`. Nothing is decoded: every source that can be opened plays for the same length of virtual time. */
import { after, now } from '../../host/clock';
import { emit } from '../../core/emitter';
import { businessError, makeAsynchronous, soon } from '../../host/errors';
import { openEnded } from '../../host/gap';
import { simulation } from '../../host/invention';
import { Machine } from './machine';

export const DURATION_MS = 30_000;
/** A phone reports every 100 ms. Apps redraw on each report, and see the same code run either way. */
const REPORT_MS = 1000;
const VIDEO_SIZE = [1280, 720];
const LOADED = ['prepared', 'playing', 'paused', 'completed'];

const measuring = simulation('@ohos.multimedia.media.AVPlayer.duration');

export class AVPlayer extends Machine<string> {
  loop = false;
  surfaceId = '';
  videoScaleType = 0;
  audioInterruptMode = 0;
  audioEffectMode = 1;
  audioRendererInfo: object | undefined = undefined;
  width = 0;
  height = 0;
  private _duration = -1;
  private _source: unknown;
  private _position = 0;
  private _since = 0;
  private _cancelTick: (() => void) | undefined;

  constructor() {
    super('idle', 'released');
  }

  get duration(): number {
    if (this._duration >= 0) measuring()();
    return this._duration;
  }

  get url(): unknown {
    return this._source;
  }

  set url(source: unknown) {
    if (this.state !== 'idle') {
      this._tell('error', this._refusal());
      return;
    }
    this._source = source;
    soon(() => this.state === 'idle' && this._source === source && this._enter('initialized'));
  }

  get fdSrc(): unknown {
    return this._source;
  }

  set fdSrc(source: unknown) {
    this.url = source;
  }

  set dataSrc(source: unknown) {
    this.url = source;
  }

  get currentTime(): number {
    if (this._duration < 0) return -1;
    return Math.min(this._position + (this.state === 'playing' ? now() - this._since : 0), DURATION_MS);
  }

  protected override _enter(state: string): void {
    [this._position, this._since] = [Math.max(this.currentTime, 0), now()];
    this._cancelTick?.();
    super._enter(state);
    if (state === 'playing') this._cancelTick = after(REPORT_MS, () => this._tick());
  }

  private _tick(): void {
    const time = this.currentTime;
    this._cancelTick = after(REPORT_MS, () => this._tick());
    if (time >= DURATION_MS) {
      this._tell('endOfStream');
      if (this.loop) [this._position, this._since] = [0, now()];
      else this._enter('completed');
    }
    emit(this, 'timeUpdate', time);
  }

  prepare(): void {
    if (this.state === 'initialized' && /^https?:/.test(String(this._source)) && !__network.isOnline()) {
      const error = businessError(5400103, 'IO Error: the network is not available.');
      this._tell('error', error);
      this._enter('error');
      throw error;
    }
    this._move(['initialized', 'stopped'], 'prepared');
    [this._duration, this._position] = [DURATION_MS, 0];
    this._tell('durationUpdate', DURATION_MS);
    if (!this.surfaceId) return;
    [this.width, this.height] = VIDEO_SIZE;
    this._tell('videoSizeChange', ...VIDEO_SIZE);
  }

  play(): void {
    if (this.state === 'completed') this._position = 0;
    if (this.state === 'prepared' && this.surfaceId) this._tell('startRenderFrame');
    this._move(LOADED, 'playing');
  }

  pause(): void {
    this._move(['playing'], 'paused');
  }

  stop(): void {
    this._move(LOADED, 'stopped');
  }

  reset(): void {
    this._move([...LOADED, 'initialized', 'stopped', 'error'], 'idle');
    [this._source, this._duration] = [undefined, -1];
  }

  release(): void {
    this._move([this.state], 'released');
  }

  /** These calls return nothing. They answer with an event, or with `error` if nothing is loaded. */
  private _confirm(type: string, value: unknown): void {
    if (LOADED.includes(this.state)) this._tell(type, value);
    else this._tell('error', this._refusal());
  }

  seek(time: number): void {
    [this._position, this._since] = [Math.min(Math.max(time, 0), DURATION_MS), now()];
    this._confirm('seekDone', this._position);
    if (LOADED.includes(this.state)) this._tell('timeUpdate', this._position);
  }

  setSpeed(speed: number): void {
    this._confirm('speedDone', speed);
  }

  setPlaybackRate(rate: number): void {
    this._confirm('playbackRateDone', rate);
  }

  setVolume(volume: number): void {
    this._confirm('volumeChange', volume);
  }

  setBitrate(bitrate: number): void {
    this._confirm('bitrateDone', bitrate);
  }

  setMediaSource({ url }: { url: string }): void {
    this.url = url;
  }

  getTrackDescription(): object[] {
    return [{ track_index: 0, track_type: this.surfaceId ? 1 : 0, duration: this._duration }];
  }

  getPlaybackPosition(): number {
    return this.currentTime;
  }

  setMediaMuted(): void {}

  setPlaybackStrategy(): void {}
}
makeAsynchronous(
  AVPlayer,
  'prepare play pause stop reset release setMediaSource getTrackDescription setMediaMuted setPlaybackStrategy',
);
openEnded(AVPlayer, '@ohos.multimedia.media.AVPlayer');
