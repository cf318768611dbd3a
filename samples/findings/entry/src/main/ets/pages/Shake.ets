import { sensor } from '@kit.SensorServiceKit';
import { Terms } from '../model/Terms';

@Entry
@Component
struct Shake {
  build() {
    Scroll() {
      Column({ space: 12 }) {
        Terms({
          onAgree: () => sensor.once(sensor.SensorId.ACCELEROMETER, () => {}), // twin: before-consent
          onRefuse: () => sensor.once(sensor.SensorId.ACCELEROMETER, () => {}), // bug: before-consent
        })
      }
      .width('100%')
      .padding(12)
    }
  }
}
