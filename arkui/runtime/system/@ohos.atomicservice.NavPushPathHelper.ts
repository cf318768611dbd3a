/** Opens a page of another module, which is always installed already. */
import { soon } from '../host/errors';

type Methods = Record<string, (...args: unknown[]) => unknown>;

const CALLS = 'pushPath pushDestination pushPathByName pushDestinationByName replacePath replacePathByName';

export class NavPushPathHelper {
  constructor(readonly _stack: Methods) {}
}

for (const name of CALLS.split(' ')) {
  const value = function (this: NavPushPathHelper, _module: string, ...args: unknown[]): Promise<unknown> {
    return new Promise<void>(soon).then(() => this._stack[name](...args));
  };
  Object.defineProperty(NavPushPathHelper.prototype, name, { value });
}
