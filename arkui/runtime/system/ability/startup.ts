/** A module's start-up tasks, which run before its stage is created. */
import { loadFile, sourceFile } from '../../host/loader';
import { manifest } from '../../host/manifest';
import { manifestText } from '../../host/resources';
import { decode } from '../../core/bytes';
import { AbilityStageContext } from './context';

interface Declared {
  name: string;
  srcEntry: string;
  dependencies?: string[];
  excludeFromAutoStart?: boolean;
}

interface Task {
  init(context: object): unknown;
  onDependencyCompleted?(name: string, result: unknown): void;
}

const declared = manifest.modules.flatMap(({ name: module, appStartup }) => {
  const file = appStartup && __host.asset(manifestText(appStartup));
  const config = (file ? JSON.parse(decode(file).trim()) : {}) as { startupTasks?: Declared[] };
  return (config.startupTasks ?? []).map((task) => ({ ...task, module }));
});

const begun = new Set<string>();
export const results = new Map<string, unknown>();

/** Runs each named task once, after those that it depends on. */
export async function runStartup(names: string[]): Promise<void> {
  for (const { name, module, srcEntry, dependencies = [] } of declared.filter((task) => names.includes(task.name))) {
    const file = sourceFile(module, srcEntry);
    if (begun.has(name) || file === undefined) continue;
    begun.add(name);
    await runStartup(dependencies);
    const task = new (loadFile(file).default as new () => Task)();
    for (const other of dependencies) task.onDependencyCompleted?.(other, results.get(other));
    results.set(name, await task.init(new AbilityStageContext(module)));
  }
}

export function runAutomaticStartup(): Promise<void> {
  return runStartup(declared.filter((task) => !task.excludeFromAutoStart).map(({ name }) => name));
}
