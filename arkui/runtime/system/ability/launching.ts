/** Starting an ability from an app: one of its own, another installed app's, or one that this device lacks. */
import { findAbility, startAbility } from './abilities';
import type { Ability, AbilityResult, Want } from './abilities';
import type * as Services from './services';
import { NO_ERROR, answer, businessError } from '../../host/errors';
import { reportGap, unsupported } from '../../host/gap';
import { bundleName } from '../../host/manifest';

export const services = (): typeof Services => __host.requireRuntime('system/ability/services.ts') as typeof Services;

/** `rest` holds what follows the want, with maybe a callback at its end. */
export function launch(
  call: string,
  caller: Ability | undefined,
  want: Want,
  rest: unknown[],
  forResult: boolean,
): unknown {
  const sent = JSON.parse(JSON.stringify(want ?? {})) as Want;
  // The system tells the callee who has called.
  const facts = { BundleName: bundleName, AbilityName: caller?.declared.name ?? '', Uid: __host.uid, Pid: __host.pid };
  const named = Object.entries(facts).map(([name, value]) => [`ohos.aafwk.param.caller${name}`, value] as const);
  sent.parameters = { ...sent.parameters, ...Object.fromEntries(named) };
  if (!forResult && !findAbility(sent) && services().startService(sent)) return answer(rest, () => undefined, NO_ERROR);
  const isOwn = findAbility(sent) !== undefined;
  const startsOther =
    !isOwn && !forResult && sent.bundleName !== bundleName && __host.startAbility(JSON.stringify(sent));
  // A phone may well have the browser, the settings or the store that is asked for.
  const lacking = !isOwn && !startsOther && sent.bundleName !== bundleName;
  const name = `${call}(${sent.bundleName || sent.action || sent.uri?.split(':')[0] || ''})`;
  if (lacking) reportGap(name);
  const start = (): Promise<AbilityResult> | undefined => {
    if (lacking) throw unsupported(name);
    if (startsOther) return undefined;
    const started = startAbility(sent, caller);
    if (!started) throw businessError(16000001, 'The specified ability does not exist.');
    return forResult ? new Promise((resolve) => (started.onResult = resolve)) : undefined;
  };
  return answer(rest, start, NO_ERROR);
}
