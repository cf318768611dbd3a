/** A want that is kept for later, as notifications and reminders hold them. */
import { currentAbility, startAbility } from './ability/abilities';
import type { Want } from './ability/abilities';
import { asynchronous, parameterError, soon } from '../host/errors';
import { bundleName } from '../host/manifest';

interface Info {
  wants: Want[];
  operationType?: number;
  actionType?: number;
  requestCode?: number;
}

const infos = new WeakMap<object, Info>();

export const getWantAgent = asynchronous((info: Info) => {
  if (!Array.isArray(info?.wants)) throw parameterError('The type of "wants" must be Array<Want>.');
  const agent = {};
  infos.set(agent, JSON.parse(JSON.stringify(info)) as Info);
  return agent;
});

export const getBundleName = asynchronous(() => bundleName);
export const getUid = asynchronous(() => __host.uid);
export const getOperationType = asynchronous(
  (agent: object) => infos.get(agent)?.actionType ?? infos.get(agent)?.operationType,
);
export const cancel = asynchronous((agent: object): void => void infos.delete(agent));
export const equal = asynchronous(
  (one: object, other: object) => JSON.stringify(infos.get(one)) === JSON.stringify(infos.get(other)),
);

export function trigger(
  agent: object,
  { code }: { code: number },
  callback?: (error: undefined, data: object) => void,
): void {
  const want = infos.get(agent)?.wants[0];
  if (!want) return;
  soon(() => {
    startAbility(want, currentAbility());
    callback?.(undefined, { info: agent, want, finalCode: code, finalData: '' });
  });
}
