/** Stands in for `@ohos/hamock`, whose mocks are those of an early Hypium. */
import { MockKit as HypiumKit } from './hypium/mocks';

export { ArgumentMatchers } from './hypium/arguments';
export { when } from './hypium/mocks';

export class MockKit extends HypiumKit {
  protected override manners = { byFirstArgument: true, callsThrough: false };
}

type Methods = Record<string, ((this: Methods) => unknown) | undefined>;

/** Has a component's method run before its `aboutToAppear`. */
export function MockSetup(prototype: Methods, name: string): void {
  const { aboutToAppear } = prototype;
  prototype.aboutToAppear = function () {
    this[name]?.();
    return aboutToAppear?.call(this);
  };
}
