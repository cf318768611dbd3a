/** The ability delegator, by which a test starts and watches abilities, runs commands and reports. */
import { ask, parameters, tell } from './process';
import { findAbility, processObservers, runningAbilities, startAbility } from '../ability/abilities';
import type { Ability, Want } from '../ability/abilities';
import { startService } from '../ability/services';
import { applicationContext } from '../ability/context';
import { after } from '../../host/clock';
import { NO_ERROR, answer, businessError, makeAsynchronous, parameterError, queued } from '../../host/errors';
import { openEnded, reportGap, unsupported } from '../../host/gap';
import { useMocks } from '../../host/loader';
import { forgetLogged } from '../../host/log';
import { bundleName, manifest } from '../../host/manifest';

type Monitor = Record<string, unknown> & { abilityName: string; moduleName?: string };

const MONITORED = ['Create', 'Foreground', 'Background', 'Destroy']
  .map((moment) => `onAbility${moment}`)
  .concat('onWindowStageCreate', 'onWindowStageDestroy');
const WAIT_MS = 5000;
const State = { uninitialized: 0, foreground: 2, background: 3 };

/** The key of each monitor among the process's observers. Those of the app's own count up from 0. */
const monitors = new Map<Monitor, number>();
let lastKey = 0;

function abilityOf(instance: unknown): Ability | undefined {
  return runningAbilities().find((ability) => ability.instance === instance);
}

function isWatched({ declared, module }: Ability, monitor: Monitor): boolean {
  return declared.name === monitor.abilityName && (!monitor.moduleName || monitor.moduleName === module.name);
}

function checked(monitor: Monitor): Monitor {
  if (typeof monitor?.abilityName !== 'string') throw parameterError('The monitor must have an abilityName.');
  return monitor;
}

function running(instance: unknown, call: string): Ability {
  const ability = abilityOf(instance);
  if (!ability) throw businessError(16000100, `Calling ${call} failed.`);
  return ability;
}

class AbilityDelegator {
  /** Hypium looks for it among the delegator's own properties. */
  printSync = (message: string): void => {
    if (typeof message !== 'string') throw parameterError('The message must be a string.');
    // Each case is to say what it met, and Hypium prints between any two.
    forgetLogged();
    tell({ kind: 'print', text: message });
  };

  print(message: string, ...rest: unknown[]): unknown {
    this.printSync(message);
    return answer(rest, () => undefined, NO_ERROR);
  }

  finishTest(message: string, code: number, ...rest: unknown[]): unknown {
    if (typeof message !== 'string' || typeof code !== 'number') throw parameterError('Give a message and a code.');
    tell({ kind: 'finish', message, code: code | 0 });
    return answer(rest, () => undefined, NO_ERROR);
  }

  executeShellCommand(line: string, ...rest: unknown[]): unknown {
    if (typeof line !== 'string') throw parameterError('The command must be a string.');
    const run = async (): Promise<object> => {
      const stdResult = await ask<string>({ kind: 'shell', line });
      const missing = /^\/bin\/sh: (\S+): inaccessible or not found$/m.exec(stdResult)?.[1];
      if (missing !== undefined) reportGap(`the shell command ${missing}`);
      return { stdResult, exitCode: 0 };
    };
    return answer(rest, run, NO_ERROR);
  }

  getAppContext(): object {
    return applicationContext();
  }

  startAbility(want: Want): void {
    if (findAbility(want)) return void startAbility(want);
    if (startService(want) || __host.startAbility(JSON.stringify(want))) return;
    const isExtension = manifest.modules.some((it) =>
      it.extensionAbilities?.some(({ name }) => name === want.abilityName),
    );
    if (want.bundleName === bundleName && !isExtension)
      throw businessError(16000001, 'The specified ability does not exist.');
    const name = `AbilityDelegator.startAbility(${isExtension ? 'an extension' : want.bundleName})`;
    reportGap(name);
    throw unsupported(name);
  }

  getCurrentTopAbility(): unknown {
    const front = runningAbilities().find(({ window }) => window.isFront);
    if (!front) throw businessError(16000100, 'Calling GetCurrentTopAbility failed.');
    return front.instance;
  }

  getAbilityState(instance: unknown): number {
    const ability = abilityOf(instance);
    return ability ? (ability.window.isFront ? State.foreground : State.background) : State.uninitialized;
  }

  doAbilityForeground(instance: unknown): void {
    running(instance, 'DoAbilityForeground').toForeground();
  }

  doAbilityBackground(instance: unknown): void {
    running(instance, 'DoAbilityBackground').withdraw();
  }

  addAbilityMonitorSync(monitor: Monitor): void {
    if (monitors.has(checked(monitor))) return;
    const hook = (name: string) => (instance: unknown) => {
      const ability = abilityOf(instance);
      if (ability && isWatched(ability, monitor) && typeof monitor[name] === 'function') monitor[name](instance);
    };
    monitors.set(monitor, --lastKey);
    const hooks = Object.fromEntries(MONITORED.map((name) => [name, hook(name)]));
    processObservers.set(lastKey, { type: 'abilityLifecycle', hooks });
  }

  removeAbilityMonitorSync(monitor: Monitor): void {
    processObservers.delete(monitors.get(checked(monitor)) ?? NaN);
    monitors.delete(monitor);
  }

  waitAbilityMonitor(monitor: Monitor, ...rest: unknown[]): unknown {
    this.addAbilityMonitorSync(monitor);
    const { abilityName, moduleName } = monitor;
    const created = new Promise((resolve, reject) => {
      const waiter = { abilityName, moduleName, onAbilityCreate: resolve };
      this.addAbilityMonitorSync(waiter);
      after(typeof rest[0] === 'number' ? rest[0] : WAIT_MS, () => {
        this.removeAbilityMonitorSync(waiter);
        reject(businessError(16000100, 'Calling WaitAbilityMonitor failed.'));
      });
    });
    const present = runningAbilities().find((ability) => isWatched(ability, monitor));
    created.catch(() => undefined);
    return answer(rest, () => present?.instance ?? created, NO_ERROR);
  }

  setMockList(mocks: Record<string, string>): void {
    if (typeof mocks !== 'object' || mocks === null) throw parameterError('The list of mocks must be an object.');
    useMocks(parameters?.['-m'], mocks);
  }
}
makeAsynchronous(AbilityDelegator, 'startAbility getCurrentTopAbility doAbilityForeground doAbilityBackground', queued);
makeAsynchronous(AbilityDelegator, 'addAbilityMonitor removeAbilityMonitor');
openEnded(AbilityDelegator, 'AbilityDelegator');

export const delegator = new AbilityDelegator();
