/** The life of the process's abilities: their stages, launch types, foreground, background and end. */
import { UiWindow, currentWindow } from '../../navigation/window';
import { AbilityStageContext, UIAbilityContext, applicationContext, configuration } from './context';
import type * as Startup from './startup';
import { WindowStage, stageEvent } from '../window/stage';
import { after } from '../../host/clock';
import { reportGap } from '../../host/gap';
import { defineGlobals } from '../../host/globals';
import { loadFile, sourceFile } from '../../host/loader';
import { bundleName, manifest, moduleNamed } from '../../host/manifest';
import type { AbilityManifest, ModuleManifest } from '../../host/manifest';
import { onProfileChange, refreshProfile } from '../../host/profile';
import { guard, runJobs, runTask } from '../../host/tasks';

export interface Want {
  bundleName?: string;
  abilityName?: string;
  moduleName?: string;
  uri?: string | null;
  action?: string | null;
  entities?: string[];
  parameters?: Record<string, unknown>;
}

export interface AbilityResult {
  resultCode: number;
  want?: Want;
}

/** An object of the app's, whose hooks are all optional. */
export type Hooks = Record<string, unknown>;

const LAUNCH_PARAM = { launchReason: 1, lastExitReason: 2, lastExitMessage: '' };

const running: Ability[] = [];
const stages = new Map<string, Hooks | undefined>();
let front: Ability | undefined;
let started = 0;

/** What `ApplicationContext.on` has registered, by the name of the event. */
export const processObservers = new Map<number, { type: string; hooks: Hooks }>();

/** The context that the ability or stage being constructed is to have. */
export let contextOfNext: object | undefined;

export function hook(target: Hooks | undefined, name: string, ...args: unknown[]): unknown {
  const method = target?.[name];
  if (typeof method !== 'function') return undefined;
  const result = guard((): unknown => method.apply(target, args));
  runJobs();
  return result;
}

function observe(type: string, name: string, ...args: unknown[]): void {
  for (const observer of [...processObservers.values()])
    if (observer.type === type) hook(observer.hooks, name, ...args);
}

export function instantiate(module: ModuleManifest, entry: string | undefined, context: object): Hooks | undefined {
  const file = entry === undefined ? undefined : sourceFile(module.name, entry);
  if (file === undefined) {
    if (entry !== undefined) reportGap(`missing source: ${entry}`);
    return undefined;
  }
  return guard(() => {
    const { default: Type } = loadFile(file);
    contextOfNext = context;
    return typeof Type === 'function' ? Object.assign(new (Type as new () => Hooks)(), { context }) : undefined;
  });
}

export function stageOf(module: ModuleManifest): Hooks | undefined {
  if (!stages.has(module.name)) {
    const stage = instantiate(module, module.srcEntry ?? module.srcEntrance, new AbilityStageContext(module.name));
    stages.set(module.name, stage);
    hook(stage, 'onCreate');
  }
  return stages.get(module.name);
}

function tellDevice(): void {
  const describe = (ability: Ability): object => ({
    id: ability.id,
    name: ability.declared.name,
    module: ability.module.name,
    foreground: ability === front,
  });
  __host.setAbilities(JSON.stringify(running.map(describe)));
}

export class Ability {
  readonly id = __host.pid * 10 + started++;
  readonly context: UIAbilityContext = new UIAbilityContext(this);
  readonly window: UiWindow;
  readonly stage: WindowStage;
  instance: Hooks | undefined;
  /** The ability that started this one, and which comes back when it is left. */
  caller: Ability | undefined;
  onResult: ((result: AbilityResult) => void) | undefined;

  constructor(
    readonly module: ModuleManifest,
    readonly declared: AbilityManifest,
    readonly key: unknown,
  ) {
    this.window = new UiWindow({
      bundleName,
      abilityName: declared.name,
      moduleName: module.name,
      context: this.context,
      leave: () => this.leave(),
    });
    this.stage = new WindowStage(this);
  }

  get isInFront(): boolean {
    return front === this;
  }

  get isRunning(): boolean {
    return running.includes(this);
  }

  /** Calls one of the ability's hooks, and then the observers' hook of that moment. */
  private signal(name: string, observed: string, ...args: unknown[]): void {
    hook(this.instance, name, ...args);
    observe('abilityLifecycle', observed, this.instance, this.stage);
  }

  create(want: Want): void {
    running.push(this);
    if (this.declared.orientation?.includes('landscape')) {
      __host.rotate(1);
      refreshProfile();
    }
    this.instance = instantiate(this.module, this.declared.srcEntry ?? this.declared.srcEntrance, this.context);
    if (this.instance) Object.assign(this.instance, { launchWant: want, lastRequestWant: want });
    this.signal('onCreate', 'onAbilityCreate', want, { ...LAUNCH_PARAM });
    this.signal('onWindowStageCreate', 'onWindowStageCreate', this.stage);
  }

  renew(want: Want): void {
    if (this.instance) this.instance.lastRequestWant = want;
    this.signal('onNewWant', 'onNewWant', want, { ...LAUNCH_PARAM });
  }

  toForeground(): void {
    if (front === this) return;
    if (!front) observe('applicationStateChange', 'onApplicationForeground');
    front?.toBackground(false);
    front = running.find((each) => each === this);
    tellDevice();
    hook(this.instance, 'onWillForeground');
    this.signal('onForeground', 'onAbilityForeground');
    guard(() => this.window.show());
    stageEvent(this.stage, true);
    observe('abilityLifecycle', 'onWindowStageActive', this.instance, this.stage);
    hook(this.instance, 'onDidForeground');
  }

  toBackground(appLeaves = true): void {
    if (front !== this) return;
    hook(this.instance, 'onWillBackground');
    stageEvent(this.stage, false);
    observe('abilityLifecycle', 'onWindowStageInactive', this.instance, this.stage);
    guard(() => this.window.hide());
    this.signal('onBackground', 'onAbilityBackground');
    hook(this.instance, 'onDidBackground');
    front = undefined;
    tellDevice();
    if (appLeaves) observe('applicationStateChange', 'onApplicationBackground');
  }

  /** Back on the last page. An ability that was started from the home screen stays alive, unless it says otherwise. */
  private leave(): void {
    const stays = hook(this.instance, 'onBackPressed') ?? !this.caller?.isRunning;
    after(0, () => (stays ? this.withdraw() : this.terminate()));
  }

  withdraw(): void {
    if (front === this && this.caller?.isRunning) this.caller.toForeground();
    else this.toBackground();
  }

  terminate(result: AbilityResult = { resultCode: 0 }): void {
    if (!this.isRunning) return;
    this.withdraw();
    hook(this.instance, 'onWindowStageWillDestroy', this.stage);
    guard(() => this.window.destroy());
    this.signal('onWindowStageDestroy', 'onWindowStageDestroy');
    this.signal('onDestroy', 'onAbilityDestroy');
    running.splice(running.indexOf(this), 1);
    tellDevice();
    this.onResult?.(result);
    if (running.length > 0) return;
    for (const stage of stages.values()) hook(stage, 'onDestroy');
    after(0, () => running.length === 0 && __host.exit());
  }
}

/** The app's own ability that a want names, or whose skills it matches. */
export function findAbility(want: Want): [ModuleManifest, AbilityManifest] | undefined {
  const matches = ({ name, skills }: AbilityManifest): boolean => {
    if (want.abilityName) return name === want.abilityName || name === want.abilityName.split('.').at(-1);
    return (skills ?? []).some(
      ({ actions, uris }) =>
        (want.uri ? uris?.some(({ scheme }) => want.uri?.startsWith(`${scheme}:`)) : Boolean(want.action)) &&
        (!want.action || actions?.includes(want.action)),
    );
  };
  if (want.bundleName && want.bundleName !== bundleName) return undefined;
  const named = moduleNamed(want.moduleName);
  for (const module of named ? [named] : manifest.modules) {
    const declared = module.abilities?.find(matches);
    if (declared) return [module, declared];
  }
  return undefined;
}

/** Starts one of the app's own abilities, or brings it back if its launch type says so. */
export function startAbility(asked: Want, caller?: Ability): Ability | undefined {
  const found = findAbility(asked);
  if (!found) return undefined;
  const [module, declared] = found;
  const want = {
    deviceId: '',
    type: '',
    flags: 0,
    entities: [],
    ...asked,
    bundleName,
    moduleName: module.name,
    abilityName: declared.name,
    uri: asked.uri ?? '',
    action: asked.action ?? '',
    parameters: { moduleName: module.name, ...asked.parameters },
  };
  const stage = stageOf(module);
  const multiple = caller !== undefined && ['multiton', 'standard'].includes(declared.launchType ?? '');
  const key = declared.launchType === 'specified' ? hook(stage, 'onAcceptWant', want) : undefined;
  let ability = multiple ? undefined : running.findLast((each) => each.declared === declared && each.key === key);
  if (ability) {
    ability.renew(want);
  } else {
    ability = new Ability(module, declared, key);
    ability.create(want);
  }
  if (caller !== ability) ability.caller = caller;
  ability.toForeground();
  return ability;
}

let startedUp: Promise<void> | undefined;

/** What the launcher does. An app that has start-up tasks shows nothing until they have ended, however they end. */
export function launch(want: Want): void {
  if (!manifest.modules.some(({ appStartup }) => appStartup)) return void startAbility(want);
  startedUp ??= (__host.requireRuntime('system/ability/startup.ts') as typeof Startup).runAutomaticStartup();
  void startedUp.finally(() => startAbility(want));
}

/** Tells the app of each level of `AbilityConstant.MemoryLevel` in turn, up to the critical one. */
export function warnOfMemory(): void {
  for (const level of [0, 1, 2]) {
    for (const target of [...stages.values(), ...running.map(({ instance }) => instance)]) {
      hook(target, 'onMemoryLevel', level);
    }
    observe('environment', 'onMemoryLevel', level);
  }
}

export function leaveForeground(): void {
  front?.toBackground();
}

/** The ability on the screen, or else the newest. */
export function currentAbility(): Ability | undefined {
  return front ?? running.at(-1);
}

export function runningAbilities(): readonly Ability[] {
  return running;
}

export function dumpAbilities(id: number | null, params: string[]): [number, string[]][] {
  return running
    .filter((ability) => id === null || ability.id === id)
    .map((ability) => {
      const lines = runTask(() => hook(ability.instance, 'onDump', params));
      return [ability.id, Array.isArray(lines) ? lines.map(String) : []];
    });
}

onProfileChange(() => {
  for (const target of [...stages.values(), ...running.map(({ instance }) => instance)]) {
    hook(target, 'onConfigurationUpdate', configuration());
  }
  observe('environment', 'onConfigurationUpdated', configuration());
});

defineGlobals({ getContext: (): object => currentWindow()?.owner.context ?? applicationContext() });
