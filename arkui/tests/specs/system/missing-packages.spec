A package that is not installed costs only its own feature.

--- before
allow gap

=== a missing component shows what it was given, and takes the user's input
--- page
import { Action, Field, Frame, Popup, Rows } from '@vendor/widgets'
@Entry @Component struct Index {
  @State name: string = ''
  @State isOpen: boolean = false
  @Builder note() { Text('Note') }
  @Builder spinner() { Text('Loading') }
  @Builder row(item: string, index: number) { Text(`${index} ${item}`) }
  build() {
    Column() {
      Field({ label: 'Name', value: $name, placeholder: 'Who' })
      Action({ text: 'Open', onBtnClick: () => { this.isOpen = true } })
      Action({ text: 'Off', disabled: true, onBtnClick: () => console.info('never') })
      Popup({ visible: this.isOpen }) { Text(`Hello ${this.name}`) }
      Frame({ header: this.note, loadingView: this.spinner, onRefresh: () => console.info('refresh'), onError: () => console.info('never') })
      Rows({ items: ['a', 'b'], itemLayout: (item: string, index: number) => { this.row(item, index) } })
    }
  }
}
--- steps
texts Name Open Off Refresh Note "0 a" "1 b"
tap Off
tap Refresh
logs refresh
tap @TextInput
type Ann
tap Open
see "Hello Ann"

=== waiting for a missing SDK does not keep the first page from loading, and its other calls fail
--- ets/EntryAbility.ets
import { UIAbility } from '@kit.AbilityKit'
import { Push } from '@vendor/push'
export default class EntryAbility extends UIAbility {
  async onWindowStageCreate(stage) {
    await Push.fetchToken()
    Push.init(this.context, { onSuccess: () => stage.loadContent('pages/Index') })
  }
}
--- page
import { Push } from '@vendor/push'
@Entry @Component struct Index {
  async aboutToAppear() {
    await Push.initChannels()
    await Push.fetchToken().catch((error) => console.info(`failed ${error.code}`))
  }
  build() { Text('Home') }
}
--- steps
see Home
logs "failed 801"
gap "@vendor/push (no source in oh_modules)"

=== the helpers of harmony-utils that logic depends on answer, and the rest are gaps
--- main
import { DateUtil, EmitterUtil, JSONUtil, PreferencesUtil, StrUtil } from '@pura/harmony-utils'
equal([StrUtil.isEmpty(''), StrUtil.isEmpty(' '), StrUtil.isNotBlank(' '), StrUtil.isNotEmpty(null)], [true, false, false, false])
await PreferencesUtil.put('token', 'abc')
equal([PreferencesUtil.getStringSync('token'), PreferencesUtil.getBooleanSync('first', true), await PreferencesUtil.getNumber('n')], ['abc', true, 0])
equal([JSONUtil.jsonToBean('{"a":1}'), JSONUtil.jsonToBean(''), DateUtil.getTodayStr('yyyy/MM/dd')], [{ a: 1 }, null, '2025/06/16'])
EmitterUtil.onSubscribe('news', (data) => console.info(data))
EmitterUtil.post('news', 'sent')
StrUtil.strToBase64('a')
await sleep(5)
--- steps
log sent
gap "@pura/harmony-utils.StrUtil.strToBase64"
