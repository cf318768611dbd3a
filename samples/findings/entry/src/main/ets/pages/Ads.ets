import { identifier } from '@kit.AdsKit';
import { Terms } from '../model/Terms';

@Entry
@Component
struct Ads {
  aboutToAppear(): void {
    identifier.getOAID(); // bug: before-consent
  }

  build() {
    Scroll() {
      Column({ space: 12 }) {
        Terms({ onAgree: () => identifier.getOAID() }) // twin: before-consent
      }
      .width('100%')
      .padding(12)
    }
  }
}
