/** The runtime's entry point: what the device can ask of a process. */
import './host/builtins';
import './host/last-match';
import './core/index';
import './visual/index';
import './controls/index';
import './navigation/index';
import './overlay/index';
import './system/globals';
import { key, touch, typeText } from './input/index';
import { dumpAbilities, launch, leaveForeground } from './system/ability/abilities';
import type * as Testing from './system/testing/process';
import { advanceTo, perform, waitForIdle } from './core/event-loop';
import { owners } from './host/handles';
import { forgetLogged } from './host/log';
import { refreshNetwork } from './host/network';
import { refreshProfile } from './host/profile';
import { endCall } from './host/tasks';
import { load } from './controls/widget';
import type * as Direct from './navigation/direct';
import type * as SystemEvents from './system/ability/system-events';
import { frontWindow } from './navigation/window';

owners.top = () => frontWindow()?.router.top?.topmost();

/** An input runs as one task, and a frame follows it. */
function input<A extends unknown[]>(run: (...args: A) => unknown): (...args: A) => void {
  return (...args) => {
    forgetLogged();
    perform(() => run(...args));
  };
}

const methods: Record<string, (...args: never[]) => unknown> = {
  start: input(launch),
  background: input(leaveForeground),
  configure: input(refreshProfile),
  network: input(refreshNetwork),
  system: input((name: string) => load<typeof SystemEvents>('system/ability/system-events.ts').SYSTEM_EVENTS[name]()),
  openPage: input((name: string) => load<typeof Direct>('navigation/direct.ts').openDirectly(name)),
  touch: input(touch),
  key: input((code: number, held: number[]) => key(frontWindow(), code, held)),
  text: input(typeText),
  advance: advanceTo,
  waitForIdle,
  dump: dumpAbilities,
  test: (name: keyof typeof Testing.calls, ...args: [never, never]) =>
    (__host.requireRuntime('system/testing/process.ts') as typeof Testing).calls[name](...args),
};

if (__bytecode.isUsed)
  __bytecode.bodyOf = __host.requireRuntime('compiled/modules.ts').bodyOf as typeof __bytecode.bodyOf;

__host.call = (method, args) => {
  const result = methods[method](...(JSON.parse(args) as never[]));
  endCall();
  return JSON.stringify(result ?? null);
};
