/** Audio streams and volume. What is written is dropped, and the microphone hears silence. */
import { after } from '../host/clock';
import { Emitter, emit } from '../core/emitter';
import { asynchronous, businessError, makeAsynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import { demand } from './ability/permissions';
import { Machine } from './media/machine';

const State = { prepared: 1, running: 2, stopped: 3, released: 4, paused: 5 };
const BUFFER_BYTES = 17_832;
const BUFFER_MS = 100;

class AudioStream extends Machine<number> {
  private _volume = 1;
  private _cancelBuffer: (() => void) | undefined;

  /** `_event` asks for a buffer's worth of sound, or hands one over. */
  constructor(
    private readonly _options: { streamInfo?: object },
    private readonly _event: string,
  ) {
    super(State.prepared, State.released);
  }

  protected override _refusal(): Error {
    return businessError(6800103, 'Operation not permitted at current state.');
  }

  protected override _enter(state: number): void {
    this._cancelBuffer?.();
    super._enter(state);
    if (state === State.running) this._nextBuffer();
  }

  private _nextBuffer(): void {
    this._cancelBuffer = after(BUFFER_MS, () => {
      this._nextBuffer();
      emit(this, this._event, new ArrayBuffer(BUFFER_BYTES));
    });
  }

  start(): void {
    this._move([State.prepared, State.paused, State.stopped], State.running);
  }

  pause(): void {
    this._move([State.running], State.paused);
  }

  stop(): void {
    this._move([State.running, State.paused], State.stopped);
  }

  release(): void {
    this._move([this.state], State.released);
  }

  /** It takes as long as the sound would. */
  write(buffer: ArrayBuffer): Promise<number> {
    return new Promise((resolve) => after(BUFFER_MS, () => resolve(buffer.byteLength)));
  }

  read(size: number): Promise<ArrayBuffer> {
    return new Promise((resolve) => after(BUFFER_MS, () => resolve(new ArrayBuffer(size))));
  }

  getBufferSizeSync(): number {
    return BUFFER_BYTES;
  }

  getStreamInfoSync(): object | undefined {
    return this._options.streamInfo;
  }

  getVolume(): number {
    return this._volume;
  }

  setVolume(volume: number): void {
    this._volume = volume;
  }

  setSpeed(): void {}
  setInterruptModeSync(): void {}
  drain(): void {}
  flush(): void {}
}
makeAsynchronous(
  AudioStream,
  'start pause stop release write read getBufferSize getStreamInfo setVolume setInterruptMode drain flush',
);
openEnded(AudioStream, '@ohos.multimedia.audio.AudioRenderer');

let volume = 7;
let sessionActive = false;

/** The audio manager and its managers of volume, sessions and routing, which answer the same questions. */
class AudioManager extends Emitter {
  getVolumeManager(): this {
    return this;
  }

  /** No other app plays, so a session is never interrupted and the output never changes. */
  getSessionManager(): this {
    return this;
  }

  getRoutingManager(): this {
    return this;
  }

  activateAudioSession(): void {
    sessionActive = true;
  }

  deactivateAudioSession(): void {
    sessionActive = false;
  }

  isAudioSessionActivated(): boolean {
    return sessionActive;
  }

  setAudioSessionScene(): void {}

  getVolumeGroupManagerSync(): this {
    return this;
  }

  getVolumeSync(): number {
    return volume;
  }

  setVolume(_type: number, level: number): void {
    volume = level;
  }

  getMinVolumeSync(): number {
    return 0;
  }

  getMaxVolumeSync(): number {
    return 15;
  }

  isMuteSync(): boolean {
    return volume === 0;
  }

  getRingerModeSync(): number {
    return 2;
  }
}
makeAsynchronous(
  AudioManager,
  'getVolumeGroupManager getVolume setVolume getMinVolume getMaxVolume isMute getRingerMode ' +
    'activateAudioSession deactivateAudioSession',
);
openEnded(AudioManager, '@ohos.multimedia.audio.AudioManager');

export const getAudioManager = (): AudioManager => new AudioManager();
export const createAudioRenderer = asynchronous((options: object) => new AudioStream(options, 'writeData'));
export const createAudioCapturer = asynchronous((options: object) => {
  demand('MICROPHONE');
  return new AudioStream(options, 'readData');
});
