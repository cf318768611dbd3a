import { deviceInfo } from '@kit.BasicServicesKit';
import { http } from '@kit.NetworkKit';
import { hilog } from '@kit.PerformanceAnalysisKit';

const TOKEN = 'made-up-4f9a7c2e81d3';

@Entry
@Component
struct Secrets {
  @State password: string = '';

  build() {
    Scroll() {
      Column({ space: 12 }) {
        TextInput({ placeholder: 'Password', text: $$this.password }).type(InputType.Password)
        Button('Sign in').onClick(() => {
          console.info(`signing in with ${this.password}`); // bug: secret-in-log
          hilog.info(0, 'account', 'signing in with %{private}s', this.password); // twin: secret-in-log
          const extraData = JSON.stringify({ password: this.password });
          const options: http.HttpRequestOptions = { method: http.RequestMethod.POST, extraData };
          http.createHttp().request('http://example.com/session', options, () => {}); // bug: cleartext
          http.createHttp().request('https://example.com/session', options, () => {}); // twin: cleartext
        })
        Button('Renew').onClick(() => {
          hilog.info(0, 'account', 'token: %{public}s', TOKEN); // bug: secret-in-log
          console.info(`token: ${TOKEN.slice(0, 4)}****`); // twin: secret-in-log
          const options: http.HttpRequestOptions = { header: { 'Authorization': `Bearer ${TOKEN}` } };
          http.createHttp().request('http://example.com/me', options, () => {}); // bug: cleartext
          http.createHttp().request('http://localhost:8080/me', options, () => {}); // twin: cleartext
        })
        Button('Count me').onClick(() => {
          console.info(`device ${deviceInfo.ODID}`); // bug: secret-in-log
          console.info(`device ${deviceInfo.deviceType}`); // twin: secret-in-log
          http.createHttp().request(`http://example.com/count?id=${deviceInfo.ODID}`, () => {}); // bug: cleartext
          http.createHttp().request('http://example.com/weather?city=1', () => {}); // twin: cleartext
        })
      }
      .width('100%')
      .padding(12)
    }
  }
}
