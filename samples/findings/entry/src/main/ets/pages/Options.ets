import { settings } from '../model/Store';

@Entry
@Component
struct Options {
  build() {
    Scroll() {
      Column({ space: 12 }) {
        Button('Mute').onClick(() => {
          settings(getContext(this), 'sound').putSync('muted', true); // bug: lost-data
        })
        Button('Dim').onClick(() => {
          settings(getContext(this), 'lazy').putSync('dimmed', true); // twin: lost-data
        })
      }
      .width('100%')
      .padding(12)
    }
  }
}
