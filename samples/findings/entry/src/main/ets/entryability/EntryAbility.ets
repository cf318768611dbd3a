import { UIAbility } from '@kit.AbilityKit';
import { window } from '@kit.ArkUI';
import { settings } from '../model/Store';

export default class EntryAbility extends UIAbility {
  onWindowStageCreate(windowStage: window.WindowStage): void {
    windowStage.loadContent('pages/Index');
  }

  onForeground(): void {
    AppStorage.setOrCreate('returns', (AppStorage.get<number>('returns') ?? 0) + 1);
  }

  onBackground(): void {
    settings(this.context, 'lazy').flushSync();
  }
}
