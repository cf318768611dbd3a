/** The contexts of the application, of a module's stage and of an ability. */
import { processObservers, runningAbilities } from './abilities';
import type { Ability, AbilityResult, Want } from './abilities';
import { after } from '../../host/clock';
import { answer, businessError, makeAsynchronous, queued } from '../../host/errors';
import { openEnded } from '../../host/gap';
import { hold, letGo } from '../../host/handles';
import { bundleName, manifest, moduleNamed } from '../../host/manifest';
import { choose, profile } from '../../host/profile';
import type * as BundleInfo from './bundle-info';
import type * as EventHubs from './event-hub';
import type * as Launching from './launching';
import type * as Permissions from './permissions';
import type * as Resources from './resource-manager';

const bundleInfo = (): typeof BundleInfo => __host.requireRuntime('system/ability/bundle-info.ts') as typeof BundleInfo;
const launching = (): typeof Launching => __host.requireRuntime('system/ability/launching.ts') as typeof Launching;

const ColorMode = { notSet: -1, dark: 0, light: 1 };

export function configuration(): object {
  return {
    language: profile.locale,
    colorMode: profile.dark ? ColorMode.dark : ColorMode.light,
    direction: profile.width > profile.height ? 1 : 0,
    screenDensity: Math.round(profile.density * 160),
    displayId: 0,
    hasPointerDevice: false,
    fontSizeScale: profile.fontScale,
    fontWeightScale: 1,
  };
}

function setColorMode(mode: number): void {
  after(0, () => choose({ dark: mode === ColorMode.notSet ? undefined : mode === ColorMode.dark }));
}

/** What a context holds is kept apart from it, since apps copy, wrap and print contexts. */
const eventHubs = new Map<string, object>();
const abilities = new Map<number, Ability>();

export class Context {
  stageMode = true;
  area = 1;
  processName = bundleName;
  bundleCodeDir = '/data/storage/el1/bundle';
  distributedFilesDir = '/data/storage/el2/distributedfiles';
  cloudFileDir = '/data/storage/el2/cloud';
  filesDir: string;
  cacheDir: string;
  tempDir: string;
  preferencesDir: string;
  databaseDir: string;
  resourceDir: string;

  /** Without a module, it is the application's. */
  constructor(readonly _module?: string) {
    const base = `/data/storage/el2/base${_module ? `/haps/${_module}` : ''}`;
    this.filesDir = `${base}/files`;
    this.cacheDir = `${base}/cache`;
    this.tempDir = `${base}/temp`;
    this.preferencesDir = `${base}/preferences`;
    this.databaseDir = `/data/storage/el2/database${_module ? `/${_module}` : ''}`;
    this.resourceDir = `${this.bundleCodeDir}/${_module ?? manifest.modules[0].name}/resources/resfile`;
  }

  get resourceManager(): object {
    return (__host.requireRuntime('system/ability/resource-manager.ts') as typeof Resources).resourceManager;
  }

  get applicationInfo(): object {
    return bundleInfo().applicationInfo();
  }

  get eventHub(): object {
    const key = `${this._module} ${(this as { _ability?: number })._ability}`;
    const { EventHub } = __host.requireRuntime('system/ability/event-hub.ts') as typeof EventHubs;
    if (!eventHubs.has(key)) eventHubs.set(key, new EventHub());
    return eventHubs.get(key) as object;
  }

  getApplicationContext(): Context {
    return applicationContext();
  }

  createModuleContext(...names: string[]): Context {
    const module = moduleNamed(names.at(-1));
    if (!module) throw businessError(401, 'Parse param moduleName failed, the module does not exist.');
    return new Context(module.name);
  }

  createAreaModeContext(area: number): Context {
    return Object.assign(new Context(this._module), { area });
  }

  createDisplayContext(): Context {
    return new Context(this._module);
  }
}
openEnded(Context, 'Context');

export class AbilityStageContext extends Context {
  get config(): object {
    return configuration();
  }

  get currentHapModuleInfo(): object {
    return bundleInfo().moduleInfo(moduleNamed(this._module) ?? manifest.modules[0]);
  }
}

let observed = 0;

class ApplicationContext extends Context {
  on(type: string, hooks: Record<string, unknown>): number {
    const observer = { type, hooks };
    processObservers.set(observed, observer);
    hold(observer, 'listeners');
    return observed++;
  }

  off(type: string, ...args: unknown[]): unknown {
    for (const [id, observer] of processObservers) {
      if (observer.type === type && [undefined, id, observer.hooks].includes(args[0] as never)) {
        processObservers.delete(id);
        letGo(observer);
      }
    }
    return answer(args, () => undefined);
  }

  setColorMode(mode: number): void {
    setColorMode(mode);
  }

  setLanguage(locale: string): void {
    after(0, () => choose({ locale }));
  }

  /** Text is always laid out in the standard font and size. */
  setFont(): void {}

  setFontSizeScale(): void {}

  setSupportedProcessCache(): void {}

  getCurrentAppCloneIndex(): number {
    return 0;
  }

  getRunningProcessInformation(): object[] {
    const state = runningAbilities().some(({ window }) => window.isFront) ? 1 : 3;
    return [{ pid: __host.pid, uid: __host.uid, processName: bundleName, bundleNames: [bundleName], state }];
  }

  killAllProcesses(): void {
    __host.exit();
  }

  restartApp(want: Want): void {
    __host.startAbility(JSON.stringify({ ...want, bundleName }));
    __host.exit();
  }
}
makeAsynchronous(ApplicationContext, 'getRunningProcessInformation killAllProcesses', queued);

let application: Context | undefined;

export function applicationContext(): Context {
  return (application ??= new ApplicationContext());
}

/** The ability that a context belongs to. */
export function abilityOf(context: unknown): Ability | undefined {
  return abilities.get((context as { _ability?: number } | undefined)?._ability ?? -1);
}

function own(context: UIAbilityContext): Ability {
  return abilities.get(context._ability) as Ability;
}

export class UIAbilityContext extends AbilityStageContext {
  readonly _ability: number;

  constructor(ability: Ability) {
    super(ability.module.name);
    this._ability = ability.id;
    abilities.set(ability.id, ability);
  }

  get abilityInfo(): object {
    return bundleInfo().abilityInfo(own(this).module, own(this).declared);
  }

  get windowStage(): object {
    return own(this).stage;
  }

  startAbility(want: Want, ...rest: unknown[]): unknown {
    return launching().launch('UIAbilityContext.startAbility', own(this), want, rest, false);
  }

  startAbilityForResult(want: Want, ...rest: unknown[]): unknown {
    return launching().launch('UIAbilityContext.startAbilityForResult', own(this), want, rest, true);
  }

  openLink(uri: string, ...rest: unknown[]): unknown {
    return launching().launch('UIAbilityContext.openLink', own(this), { uri }, rest.slice(0, 1), false);
  }

  terminateSelf(): void {
    after(1, () => own(this).terminate());
  }

  terminateSelfWithResult(result: AbilityResult): void {
    after(1, () => own(this).terminate(result));
  }

  isTerminating(): boolean {
    return !own(this).isRunning;
  }

  moveAbilityToBackground(): void {
    own(this).withdraw();
  }

  showAbility(): void {
    own(this).toForeground();
  }

  setColorMode(mode: number): void {
    setColorMode(mode);
  }

  /** The list of recent tasks is not shown, so what these set cannot be seen. */
  setMissionLabel(): void {}

  setMissionContinueState(): void {}

  setRestoreEnabled(): void {}

  reportDrawnCompleted(): void {}

  requestPermissionsFromUser(names: string[], ...rest: unknown[]): unknown {
    const { request } = __host.requireRuntime('system/ability/permissions.ts') as typeof Permissions;
    return answer(rest, () => request(names));
  }
}
makeAsynchronous(
  UIAbilityContext,
  'terminateSelf terminateSelfWithResult moveAbilityToBackground showAbility setMissionLabel setMissionContinueState ' +
    'reportDrawnCompleted',
  queued,
);
