/** The made-up HUAWEI ID that is signed in on the device. No server knows it. */
import { businessError } from '../../host/errors';
import { appLabel, askToAllow, say } from './ask';

export const CREDENTIAL = Object.freeze({
  openID: 'virtual-open-id',
  unionID: 'virtual-union-id',
  authorizationCode: 'virtual-authorization-code',
  idToken: 'virtual.id.token',
});

export const cancelled = (): Error => businessError(1001502012, 'The user canceled the authorization.');

/** Asks the user to let the app have something of the account's, and throws the kit's error if they refuse. */
export async function consent(chinese: string, english: string): Promise<void> {
  const title = say(`允许“${appLabel()}”获取你的${chinese}？`, `Allow ${appLabel()} to have your ${english}?`);
  if (!(await askToAllow(title))) throw cancelled();
}
