/** A want that is kept for later, as notifications and reminders hold them. */
import { currentAbility, startAbility } from './ability/abilities';
import { asynchronous, parameterError, soon } from '../host/errors';
import { bundleName } from '../host/manifest';
import { agents } from './data/notices';
import type { AgentInfo } from './data/notices';

export const getWantAgent = asynchronous((info: AgentInfo) => {
  if (!Array.isArray(info?.wants)) throw parameterError('The type of "wants" must be Array<Want>.');
  const agent = {};
  agents.set(agent, JSON.parse(JSON.stringify(info)) as AgentInfo);
  return agent;
});

export const getBundleName = asynchronous(() => bundleName);
export const getUid = asynchronous(() => __host.uid);
export const getOperationType = asynchronous(
  (agent: object) => agents.get(agent)?.actionType ?? agents.get(agent)?.operationType,
);
export const cancel = asynchronous((agent: object): void => void agents.delete(agent));
export const equal = asynchronous(
  (one: object, other: object) => JSON.stringify(agents.get(one)) === JSON.stringify(agents.get(other)),
);

export function trigger(
  agent: object,
  { code }: { code: number },
  callback?: (error: undefined, data: object) => void,
): void {
  const want = agents.get(agent)?.wants[0];
  if (!want) return;
  soon(() => {
    startAbility(want, currentAbility());
    callback?.(undefined, { info: agent, want, finalCode: code, finalData: '' });
  });
}
