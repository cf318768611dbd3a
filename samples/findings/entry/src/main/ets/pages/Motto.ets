import { preferences } from '@kit.ArkData';
import { promptAction } from '@kit.ArkUI';
import { settings } from '../model/Store';

@Entry
@Component
struct Motto {
  private store: preferences.Preferences = settings(getContext(this), 'profile');
  @State text: string = this.store.getSync('motto', '') as string;

  build() {
    Scroll() {
      Column({ space: 12 }) {
        TextInput({ placeholder: 'Motto', text: $$this.text })
        Button('Keep').onClick(() => { // bug: lost-data
          this.store.putSync('my motto', this.text);
          this.store.flushSync();
          promptAction.showToast({ message: 'Saved' });
        })
      }
      .width('100%')
      .padding(12)
    }
  }
}
