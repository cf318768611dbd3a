/** Checking and requesting permissions. */
import type { Listener } from '../core/emitter';
import { answer, businessError, makeAsynchronous, parameterError } from '../host/errors';
import { openEnded } from '../host/gap';
import { isRequested } from '../host/manifest';
import { decision, isGranted, permissionEvents, prompt, request, tokenId } from './ability/permissions';

const Status = { denied: -1, granted: 0, undetermined: 1, invalid: 2 };

function status(name: string): number {
  return isGranted(name) ? Status.granted : Status.denied;
}

class AtManager {
  checkAccessTokenSync(token: number, name: string): number {
    if (token === 0) throw businessError(12100001, 'Invalid parameter. The tokenID is 0.');
    return token === tokenId ? status(name) : Status.denied;
  }

  verifyAccessTokenSync(token: number, name: string): number {
    return this.checkAccessTokenSync(token, name);
  }

  getSelfPermissionStatus(name: string): number {
    if (!isRequested(name)) return Status.invalid;
    return isGranted(name) || decision(name) !== undefined ? status(name) : Status.undetermined;
  }

  requestPermissionsFromUser(_context: object, names: string[], ...rest: unknown[]): unknown {
    if (!Array.isArray(names)) throw parameterError('The type of "permissionList" must be Array<Permissions>.');
    return answer(rest, () => request([...names]));
  }

  /** The second chance, in the settings' own sheet. */
  requestPermissionOnSetting(_context: object, names: string[]): unknown {
    return answer([], async () => {
      if (!names.every(isRequested)) throw businessError(12100001, 'Invalid parameter. A permission is not declared.');
      if (names.every(isGranted)) throw businessError(12100011, 'All permissions in the list have been granted.');
      await prompt(names.filter((name) => !isGranted(name)));
      return names.map(status);
    });
  }

  on(_type: string, _names: string[], listener: Listener): void {
    permissionEvents.on('change', listener);
  }

  off(_type: string, _names: string[], listener?: Listener): void {
    permissionEvents.off('change', listener);
  }
}
makeAsynchronous(AtManager, 'checkAccessToken verifyAccessToken');
openEnded(AtManager, '@ohos.abilityAccessCtrl.AtManager');

export function createAtManager(): AtManager {
  return new AtManager();
}
