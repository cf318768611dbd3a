/** What ties an app's controller object to the component that it was given to. */
import type { Element } from '../core/element';
import { openEnded } from '../host/gap';

/** A function, because state management neither observes nor copies those, and JSON leaves them out. */
export type Handle<T> = (() => void) & { target?: T };

export function handle<T>(target?: T): Handle<T> {
  return Object.assign((): void => undefined, { target });
}

export class Controller<T extends Element> {
  readonly link: Handle<T> = handle();

  /** The component, while it lives. A controller without one does nothing. */
  protected get component(): T | undefined {
    return this.link.target?.disposed ? undefined : this.link.target;
  }
}

openEnded(Controller, 'Controller');

export function control(controller: unknown, component: Element): void {
  const link = (controller as Partial<Controller<Element>> | undefined)?.link;
  if (typeof link === 'function') link.target = component;
}

/** A base class for option objects whose methods only record their argument and return the object. */
export function recorder(methods: string): new () => { readonly given: Record<string, unknown> } {
  class Recorder {
    readonly given: Record<string, unknown> = {};
  }
  for (const name of methods.split(' ')) {
    const value = function (this: Recorder, argument: unknown): Recorder {
      this.given[name] = argument;
      return this;
    };
    Object.defineProperty(Recorder.prototype, name, { value, writable: true, configurable: true });
  }
  return Recorder;
}

/** A class whose instances are their options. */
export class Options {
  constructor(options?: object) {
    Object.assign(this, options);
  }
}
