import { preferences } from '@kit.ArkData';
import { promptAction } from '@kit.ArkUI';
import { settings } from '../model/Store';

@Entry
@Component
struct Signature {
  private store: preferences.Preferences = settings(getContext(this), 'profile');
  @State text: string = this.store.getSync('my signature', '') as string;

  build() {
    Scroll() {
      Column({ space: 12 }) {
        TextInput({ placeholder: 'Signature', text: $$this.text })
        Button('Keep').onClick(() => { // twin: lost-data
          this.store.putSync('my signature', this.text);
          this.store.flushSync();
          promptAction.showToast({ message: 'Saved' });
        })
      }
      .width('100%')
      .padding(12)
    }
  }
}
