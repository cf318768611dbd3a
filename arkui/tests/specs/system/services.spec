=== a service extension is started by a want, and shows a window of its own
--- module
{ extensionAbilities: [{ name: 'Helper', type: 'service', srcEntry: './ets/Helper.ets' }], requestPermissions: [{ name: 'ohos.permission.SYSTEM_FLOAT_WINDOW' }] }
--- ets/Helper.ets
import { ServiceExtensionAbility } from '@kit.AbilityKit'
import { window } from '@kit.ArkUI'
export default class Helper extends ServiceExtensionAbility {
  onCreate() { console.log('created') }
  async onRequest(want, count) {
    console.log(`request ${count}`)
    const floating = await window.createWindow({ name: 'note', windowType: window.WindowType.TYPE_FLOAT, ctx: this.context })
    await floating.loadContent('pages/Note')
    await floating.showWindow()
  }
}
--- ets/pages/Note.ets
import { window } from '@kit.ArkUI'
@Entry @Component struct Note { build() { Button('close').onClick(() => window.findWindow('note').destroyWindow()).margin(100) } }
--- page
@Entry @Component struct Index { build() { Text('home') } }
--- main
await context.startAbility({ bundleName: context.abilityInfo.bundleName, abilityName: 'Helper' })
--- steps
wait 200
log created "request 1"
tap close
wait 100
texts home
