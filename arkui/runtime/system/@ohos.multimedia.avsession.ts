/** Media sessions. The device has no media controls, so no command ever comes. */
import { Emitter } from '../core/emitter';
import { acknowledged, asynchronous } from '../host/errors';
import { openEnded } from '../host/gap';

class AVSession extends Emitter {
  activate = acknowledged;
  deactivate = acknowledged;
  destroy = acknowledged;
  setAVMetadata = acknowledged;
  setAVPlaybackState = acknowledged;
  setAVQueueItems = acknowledged;
  setAVQueueTitle = acknowledged;
  setLaunchAbility = acknowledged;
  setExtras = acknowledged;
  dispatchSessionEvent = acknowledged;

  constructor(
    readonly sessionId: string,
    readonly sessionType: string,
  ) {
    super();
  }
}
openEnded(AVSession, '@ohos.multimedia.avsession.AVSession');

export const createAVSession = asynchronous((_context: object, tag: string, type: string) => new AVSession(tag, type));
