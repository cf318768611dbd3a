/** The base class of a module's stage, which is created before the module's first ability. */
import { contextOfNext } from './ability/abilities';

export default class AbilityStage {
  context = contextOfNext;

  onCreate(): void {}

  onDestroy(): void {}

  onAcceptWant(): string {
    return '';
  }

  onConfigurationUpdate(): void {}

  onMemoryLevel(): void {}
}
