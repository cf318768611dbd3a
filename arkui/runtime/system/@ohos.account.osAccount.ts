/** The device has one user, who has unlocked it. */
import { asynchronous, businessError } from '../host/errors';
import { openEnded } from '../host/gap';

const MAIN_USER = 100;
const UIDS_PER_USER = 200_000;
const TYPE_ADMIN = 0;

function userOf(uid: number): number {
  if (!(uid >= 0)) throw businessError(12300002, 'Invalid uid.');
  return Math.floor(uid / UIDS_PER_USER);
}

/** The calls that give each answer, older names included. */
const ANSWERS: [string, () => unknown][] = [
  ['getOsAccountLocalId getOsAccountLocalIdFromProcess getForegroundOsAccountLocalId', () => MAIN_USER],
  ['getActivatedOsAccountLocalIds queryActivatedOsAccountIds', () => [MAIN_USER]],
  ['isOsAccountUnlocked checkOsAccountVerified isOsAccountVerified', () => true],
  ['checkOsAccountTestable isTestOsAccount checkMultiOsAccountEnabled isMultiOsAccountEnable', () => false],
  ['getOsAccountType getOsAccountTypeFromProcess', () => TYPE_ADMIN],
];

class AccountManager {
  getOsAccountLocalIdForUidSync = userOf;
  getOsAccountLocalIdForUid = asynchronous(userOf);
  getOsAccountLocalIdFromUid = asynchronous(userOf);

  constructor() {
    for (const [names, answer] of ANSWERS)
      for (const name of names.split(' ')) Object.defineProperty(this, name, { value: asynchronous(answer) });
  }
}
openEnded(AccountManager, '@ohos.account.osAccount.AccountManager');

export const getAccountManager = (): object => new AccountManager();
