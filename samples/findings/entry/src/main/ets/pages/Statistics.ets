import { deviceInfo } from '@kit.BasicServicesKit';
import { http } from '@kit.NetworkKit';
import { Terms } from '../model/Terms';

@Entry
@Component
struct Statistics {
  aboutToAppear(): void {
    http.createHttp().request('https://example.com/version', () => {}); // twin: before-consent
    setTimeout(() => {
      http.createHttp().request(`https://example.com/start?id=${deviceInfo.ODID}`, () => {}); // bug: before-consent
    }, 100);
  }

  build() {
    Scroll() {
      Column({ space: 12 }) {
        Terms()
      }
      .width('100%')
      .padding(12)
    }
  }
}
