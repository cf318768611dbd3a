/** What the routers' build plugins do with decorators: they make routes of structs, and find classes by name. */
import { ComponentNode, isStruct } from '../../core/component';
import { build } from '../../core/element';
import type { Update } from '../../core/element';
import { addRoute, loadFile } from '../../host/loader';
import { manifest } from '../../host/manifest';
import type { Annotation } from '../../host/manifest';

/** An object of the app's, whose hooks are all optional. */
export type Hooks = Record<string, unknown>;

/** Every decorator of a router. It does nothing when the app runs. */
export const marker = () => (): void => undefined;

export function annotated(...kinds: string[]): Annotation[] {
  return manifest.annotations.filter(({ kind }) => kinds.includes(kind));
}

/** Its file runs only now, as on a phone. */
function classOf(annotation: Annotation): unknown {
  const exports = loadFile(annotation.file);
  return exports[annotation.class] ?? exports.default;
}

export function instantiate(annotation: Annotation): Hooks | undefined {
  const type = classOf(annotation);
  return typeof type === 'function' ? new (type as new () => Hooks)() : undefined;
}

export function callHook(target: Hooks | undefined, name: string, ...args: unknown[]): unknown {
  const method = target?.[name];
  return typeof method === 'function' ? (method.apply(target, args) as unknown) : undefined;
}

/** Makes a route of a page. With a `template`, the struct is put in a `NavDestination` that it describes. */
export function routeTo(page: Annotation, template: Update | undefined, data: Record<string, string> = {}): void {
  const content = (): void => {
    const type = classOf(page);
    if (isStruct(type)) ComponentNode.place(type, {});
  };
  const builder = template ? (): void => void build('NavDestination', template, content, page.site) : content;
  if (page.destination !== null) addRoute({ name: page.destination, file: page.file, builder, data });
}
