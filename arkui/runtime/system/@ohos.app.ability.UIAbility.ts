/** The base class of an app's abilities. */
import { contextOfNext } from './ability/abilities';
import { inert } from '../host/gap';

export default class UIAbility {
  /** There already for the initialisers of a subclass's fields. */
  context = contextOfNext;

  get callee(): unknown {
    return inert('UIAbility.callee');
  }

  onDump(): string[] {
    return [];
  }
}

// A subclass may call any of these through `super`.
const HOOKS =
  'onCreate onWindowStageCreate onWindowStageWillDestroy onWindowStageDestroy onWindowStageRestore onDestroy ' +
  'onWillForeground onForeground onDidForeground onWillBackground onBackground onDidBackground onNewWant ' +
  'onConfigurationUpdate onMemoryLevel onBackPressed onContinue onSaveState onShare onPrepareToTerminate';
for (const name of HOOKS.split(' ')) Object.defineProperty(UIAbility.prototype, name, { value() {}, writable: true });
