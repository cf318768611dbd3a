/** Extension abilities, which the system starts in a process that has no window. */
import { manifest } from '../../host/manifest';
import type { ExtensionManifest, ModuleManifest } from '../../host/manifest';
import { hook, instantiate, stageOf } from './abilities';
import type { Hooks } from './abilities';
import { AbilityStageContext } from './context';

export class Extension {
  private instance: Hooks | undefined;

  constructor(
    readonly module: ModuleManifest,
    readonly declared: ExtensionManifest,
  ) {}

  /** Calls the first of these hooks that it has, and starts it if need be. */
  call(names: string[], ...args: unknown[]): unknown {
    const { module, declared } = this;
    stageOf(module);
    this.instance ??= instantiate(
      module,
      declared.srcEntry ?? declared.srcEntrance,
      new AbilityStageContext(module.name),
    );
    return hook(this.instance, names.find((name) => this.instance?.[name]) ?? '', ...args);
  }
}

const all = manifest.modules.flatMap((module) =>
  (module.extensionAbilities ?? []).map((it) => new Extension(module, it)),
);

export function extensionsOf(type: string): Extension[] {
  return all.filter(({ declared }) => declared.type === type);
}

/** The system's backup, and then the restoring of it over the same data. */
export function backUp(): void {
  const version = { code: manifest.app.versionCode, name: manifest.app.versionName };
  for (const extension of extensionsOf('backup')) {
    const saved = extension.call(['onBackupEx', 'onBackup'], '');
    void Promise.resolve(saved).then(() => extension.call(['onRestoreEx', 'onRestore'], version, ''));
  }
}
