/** User authentication. A prompt stands for the face, the finger or the PIN, and lets the user pass, fail or cancel. */
import { businessError, soon } from '../host/errors';
import { openEnded } from '../host/gap';
import { simulation } from '../host/invention';
import { ask, say } from './ability/ask';
import { demand } from './ability/permissions';
import { randomBytes } from '../core/bytes';

/** In the order of the prompt's buttons: success, failure, cancelled. */
const RESULTS = [12500000, 12500001, 12500003];

interface Listener {
  onResult?(result: object): void;
  callback?(result: object): void;
}

const authenticating = simulation('@ohos.userIAM.userAuth.on');

class UserAuthInstance {
  private _passed: (() => void) | undefined;
  private _listener: Listener | undefined;
  private _started = false;

  constructor(
    private readonly _type: number,
    private readonly _title: string,
  ) {}

  on(type: string, listener: Listener): void {
    if (type === 'result') [this._listener, this._passed] = [listener, authenticating()];
  }

  off(type: string): void {
    if (type === 'result') this._listener = undefined;
  }

  start(): void {
    demand('ACCESS_BIOMETRIC');
    if (this._started) throw businessError(12500002, 'General operation error.');
    this._started = true;
    const buttons = [say('验证通过', 'Pass'), say('验证失败', 'Fail'), say('取消', 'Cancel')];
    void ask({ title: this._title, buttons, backAnswer: 2 }).then((index) => {
      if (index === 0) this._passed?.();
      const result = { result: RESULTS[index], ...(index === 0 && { token: randomBytes(32), authType: this._type }) };
      soon(() => (this._listener?.onResult ?? this._listener?.callback)?.call(this._listener, result));
    });
  }

  cancel(): void {
    this._listener = undefined;
  }
}
openEnded(UserAuthInstance, '@ohos.userIAM.userAuth.UserAuthInstance');

export const getAvailableStatus = (): void => demand('ACCESS_BIOMETRIC');
export const getEnrolledState = (): object => ({ credentialDigest: 1, credentialCount: 1 });

export function getUserAuthInstance(
  { authType }: { authType: number[] },
  { title }: { title: string },
): UserAuthInstance {
  return new UserAuthInstance(authType[0], title);
}

export function getAuthInstance(_challenge: Uint8Array, type: number): UserAuthInstance {
  return new UserAuthInstance(type, say('身份验证', 'Authentication'));
}
