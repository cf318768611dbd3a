/**
 * Opens a page, a destination or a `@Preview` struct by its name alone. Its parameters are missing, so what follows from
 * that is suspect.
 */
import { type StructClass, namedRoutes } from '../core/component';
import { allElements } from '../core/element';
import { Use } from '../host/invention';
import { loadFile, pageFile } from '../host/loader';
import { reportFailure } from '../host/log';
import { NavigationElement } from './navigation';
import { currentWindow } from './window';

function missingParameters(): undefined {
  const use = new Use();
  if (use.place !== undefined) use.simulated('no parameters for a page that was opened directly');
  return undefined;
}

/** The `@Preview` struct that is named `FILE#STRUCT`. */
function previewNamed(name: string): StructClass | undefined {
  const [, file, struct] = /^(.+\.ets)#([^#]+)$/.exec(name) ?? [];
  if (file === undefined) return undefined;
  return (loadFile(file).__previews as Record<string, StructClass> | undefined)?.[struct];
}

export function openDirectly(name: string): void {
  const window = currentWindow();
  if (window && pageFile(name, window.owner.moduleName) !== undefined) {
    return window.router.go({ url: name, onParamsRead: missingParameters }, false, true, () => undefined);
  }
  const preview = previewNamed(name);
  if (window && preview) {
    namedRoutes.set(name, preview);
    return window.router.go({ name, onParamsRead: missingParameters }, false, true, () => undefined);
  }
  const stack = allElements().find((element) => element instanceof NavigationElement)?.stack;
  if (!stack) return reportFailure('route', name);
  stack.pushPathByName(name, undefined);
  const info = stack.getPathStack().at(-1);
  if (info?.name === name) Object.defineProperty(info, 'param', { get: missingParameters, set(): void {} });
}
