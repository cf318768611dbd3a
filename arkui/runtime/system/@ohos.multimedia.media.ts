/** Players, the recorder and the sound pool. They follow their state machines, and no sound is made or heard. */
import { after } from '../host/clock';
import { Emitter, emit } from '../core/emitter';
import { raw } from '../core/observed';
import { hold, letGo } from '../host/handles';
import { asynchronous, businessError, makeAsynchronous } from '../host/errors';
import { openEnded } from '../host/gap';
import { simulated } from '../host/invention';
import { demand } from './ability/permissions';
import { Machine } from './media/machine';
import { AVPlayer, DURATION_MS } from './media/player';

const SOUND_MS = 500;

class AVRecorder extends Machine<string> {
  private _config: object | undefined;

  constructor() {
    super('idle', 'released');
  }

  prepare(config: { audioSourceType?: number }): void {
    if (config?.audioSourceType !== undefined) demand('MICROPHONE');
    this._move(['idle', 'stopped'], 'prepared');
    this._config = config;
  }

  start(): void {
    this._move(['prepared'], 'started');
  }

  pause(): void {
    this._move(['started'], 'paused');
  }

  resume(): void {
    this._move(['paused'], 'started');
  }

  stop(): void {
    this._move(['started', 'paused'], 'stopped');
  }

  reset(): void {
    this._move(['prepared', 'started', 'paused', 'stopped'], 'idle');
  }

  release(): void {
    this._move([this.state], 'released');
  }

  getAVRecorderConfig(): object | undefined {
    return this._config;
  }

  getAudioCapturerMaxAmplitude(): number {
    return 0;
  }
}
makeAsynchronous(
  AVRecorder,
  'prepare start pause resume stop reset release getAVRecorderConfig getAudioCapturerMaxAmplitude',
);
openEnded(AVRecorder, '@ohos.multimedia.media.AVRecorder');

class SoundPool extends Emitter {
  private _ids = 0;

  constructor() {
    super();
    hold(this, 'players');
  }

  protected override _keepsListeners(): boolean {
    return false;
  }

  load(): number {
    const id = ++this._ids;
    after(5, () => emit(this, 'loadComplete', id));
    return id;
  }

  play(): number {
    const stream = ++this._ids;
    after(SOUND_MS, () => {
      emit(this, 'playFinished');
      emit(this, 'playFinishedWithStreamId', stream);
    });
    return stream;
  }

  stop(): void {}
  setLoop(): void {}
  setPriority(): void {}
  setRate(): void {}
  setVolume(): void {}
  unload(): void {}

  release(): void {
    letGo(raw(this));
  }
}
makeAsynchronous(SoundPool, 'load play stop setLoop setPriority setRate setVolume unload release');
openEnded(SoundPool, '@ohos.multimedia.media.SoundPool');

const metadata = simulated('@ohos.multimedia.media.AVMetadataExtractor.fetchMetadata', () => ({
  duration: String(DURATION_MS),
  hasAudio: 'yes',
  trackCount: '1',
}));

/** No source has tags or a cover. */
class AVMetadataExtractor {
  fetchMetadata(): object {
    return metadata();
  }

  fetchAlbumCover(): never {
    throw businessError(5400106, 'Unsupported format.');
  }

  release(): void {}
}
makeAsynchronous(AVMetadataExtractor, 'fetchMetadata fetchAlbumCover release');

export const createAVMetadataExtractor = asynchronous(() => new AVMetadataExtractor());
export const createAVPlayer = asynchronous(() => new AVPlayer());
export const createAVRecorder = asynchronous(() => new AVRecorder());
export const createSoundPool = asynchronous(() => new SoundPool());
export const createMediaSourceWithUrl = (url: string): object => ({ url, setMimeType(): void {} });
