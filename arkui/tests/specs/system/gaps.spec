=== a module that is not modelled has its enums, and never fakes success
--- main
import { sms } from '@kit.TelephonyKit'
import { wifiManager } from '@kit.ConnectivityKit'
equal(wifiManager.WifiSecurityType.WIFI_SEC_TYPE_OPEN, 1)
wifiManager.on('wifiStateChange', () => { throw new Error('a listener must stay silent') })
await fails(() => wifiManager.getLinkedInfo(), 801)
equal(await new Promise((done) => sms.getDefaultSmsSlotId((error) => done(error.code))), 801)
--- steps
gap "@ohos.wifiManager.on at entry/src/main/ets/Main.ets:4"
gap "@ohos.wifiManager.getLinkedInfo at"
gap "@ohos.telephony.sms.getDefaultSmsSlotId at"

=== a member that an object lacks is a gap only if the SDK has it
--- main
import http from '@ohos.net.http'
equal([http.createHttp().ownField, context.ownField], [undefined, undefined])
context.windowStage.setWindowModal(true)
--- steps
gap "WindowStage.setWindowModal at"

=== a missing package is one gap, however it is used
--- main
import { Chart } from '@vendor/charts/src/Chart'
new Chart().axis().colour(1)
class Mine extends Chart {}
new Mine().draw()
--- steps
gap "@vendor/charts (no source in oh_modules) at"

=== a file that does not parse is a gap, and the rest goes on
--- ets/Broken.ets
export const = 1
--- main
import { value } from './Broken'
value()
--- steps
gap "Broken.ets"

=== an app cannot write a line with a reserved tag
--- main
import hilog from '@ohos.hilog'
hilog.info(0, 'HapscopeGap', 'mine %{public}s %s', 'a', 'b')
--- steps
logs "mine a <private>"

=== an app that retries a gap at once is slowed down
--- main
import { wifiManager } from '@kit.ConnectivityKit'
let tries = 0
const retry = () => wifiManager.getLinkedInfo().catch(() => { tries++; retry() })
retry()
await sleep(1200)
equal(tries, 22)
--- steps
wait 1300
gap "@ohos.wifiManager.getLinkedInfo"

=== a static method that a class lacks is a gap, and a look is none
--- main
import { uiEffect } from '@kit.ArkGraphics2D'
uiEffect.createFilter().blur(2).pixelStretch([0, 0, 0, 0], uiEffect.TileMode.CLAMP)
await fails(() => StyledString.fromHtml('<b>a</b>'), 801)
--- steps
gap "StyledString.fromHtml at"

=== any member that a vendor's object lacks is a gap
--- main
import { rcp } from '@kit.RemoteCommunicationKit'
await fails(() => rcp.createSession().downloadToFile('https://example.com/a', {}), 801)
--- steps
gap "rcp.Session.downloadToFile at"
