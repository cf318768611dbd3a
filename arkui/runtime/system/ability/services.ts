/** Service extensions, which a system app starts with a want, and which run in its own process. */
import { Ability, hook, instantiate, runningAbilities, stageOf } from './abilities';
import type { Hooks, Want } from './abilities';
import { AbilityStageContext } from './context';
import { launch } from './launching';
import { after } from '../../host/clock';
import { makeAsynchronous, queued } from '../../host/errors';
import { bundleName, manifest } from '../../host/manifest';
import type { ModuleManifest } from '../../host/manifest';
import { createSubWindow } from '../window/sub-window';
import { WindowEvent } from '../window/window';

const running = new Map<string, { instance: Hooks | undefined; starts: number }>();

class ServiceExtensionContext extends AbilityStageContext {
  constructor(
    private readonly _home: ModuleManifest,
    private readonly _name: string,
  ) {
    super(_home.name);
  }

  /** The window lies in an ability that has no code, and which is in front while the window is shown. */
  _createWindow(name: string): object {
    const host = new Ability(this._home, { name: this._name }, undefined);
    const window = createSubWindow(host, name);
    host.create({});
    window.on('windowEvent', (event: unknown) => {
      if (event !== WindowEvent.shown) return event === WindowEvent.destroyed ? host.terminate() : host.withdraw();
      host.caller ??= runningAbilities().find((each) => each !== host && each.isInFront);
      host.toForeground();
    });
    return window;
  }

  startAbility(want: Want, ...rest: unknown[]): unknown {
    return launch('ServiceExtensionContext.startAbility', undefined, want, rest, false);
  }

  startServiceExtensionAbility = this.startAbility;

  terminateSelf(): void {
    after(1, () => stopService({ abilityName: this._name }));
  }
}
makeAsynchronous(ServiceExtensionContext, 'terminateSelf', queued);

/** False if the want names no service of the app's. */
export function startService(want: Want): boolean {
  const isIt = ({ name, type }: { name: string; type: string }): boolean =>
    name === want.abilityName && /^(?:service|appService)$/.test(type);
  const module =
    want.bundleName === bundleName ? manifest.modules.find((each) => each.extensionAbilities?.some(isIt)) : undefined;
  const declared = module?.extensionAbilities?.find(isIt);
  if (!module || !declared) return false;
  after(1, () => {
    const sent = JSON.parse(JSON.stringify({ action: '', parameters: {}, ...want })) as Want;
    let service = running.get(declared.name);
    if (!service) {
      stageOf(module);
      const context = new ServiceExtensionContext(module, declared.name);
      service = { instance: instantiate(module, declared.srcEntry ?? declared.srcEntrance, context), starts: 0 };
      running.set(declared.name, service);
      hook(service.instance, 'onCreate', sent);
    }
    hook(service.instance, 'onRequest', sent, ++service.starts);
  });
  return true;
}

export function stopService({ abilityName = '' }: Want): void {
  hook(running.get(abilityName)?.instance, 'onDestroy');
  running.delete(abilityName);
}
