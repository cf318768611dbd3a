The vendor's kits, and the phone's other apps and senses.

--- module
{ requestPermissions: [{ name: 'ohos.permission.ACCELEROMETER' }, { name: 'ohos.permission.READ_CALENDAR' }, { name: 'ohos.permission.WRITE_CALENDAR' }] }

=== a sensor reports until it is turned off, and needs its permission
--- main
import { sensor } from '@kit.SensorServiceKit'
const seen: number[] = []
sensor.on(sensor.SensorId.ACCELEROMETER, (data) => seen.push(data.z), { interval: 'normal' })
sensor.once(sensor.SensorId.AMBIENT_LIGHT, (data) => console.log(`light ${data.intensity}`))
await sleep(450)
sensor.off(sensor.SensorId.ACCELEROMETER)
await sleep(450)
equal(seen, [9.8, 9.8])
await fails(() => sensor.on(sensor.SensorId.GYROSCOPE, () => {}), 201)
equal((await sensor.getSingleSensor(sensor.SensorId.GRAVITY)).sensorId, 257)
--- steps
wait 1000
logs "light 300"

=== a calendar keeps, finds, changes and forgets events
--- main
import { abilityAccessCtrl } from '@kit.AbilityKit'
import { calendarManager } from '@kit.CalendarKit'
const manager = calendarManager.getCalendarManager(context)
await fails(() => manager.getCalendar(), 201)
await abilityAccessCtrl.createAtManager().requestPermissionsFromUser(context, ['ohos.permission.READ_CALENDAR', 'ohos.permission.WRITE_CALENDAR'])
const account = { name: 'mine', type: calendarManager.CalendarType.LOCAL }
await fails(() => manager.getCalendar(account), 23900003)
const calendar = await manager.createCalendar(account)
const id = await calendar.addEvent({ type: 0, title: 'Dentist', startTime: 10, endTime: 20 })
await calendar.addEvents([{ type: 0, title: 'Lunch', startTime: 30, endTime: 40 }])
await calendar.updateEvent({ id, type: 0, title: 'Doctor', startTime: 10, endTime: 20 })
const titles = async (filter) => (await (await manager.getCalendar(account)).getEvents(filter)).map((event) => event.title)
equal(await titles(calendarManager.EventFilter.filterByTime(0, 15)), ['Doctor'])
await calendar.deleteEvent(id)
equal(await titles(undefined), ['Lunch'])
equal(await (await manager.getCalendar()).getEvents(), [])
--- steps
tap 允许

=== the camera takes a photo that can be opened, or is cancelled
--- main
import { cameraPicker } from '@kit.CameraKit'
import { fileIo } from '@kit.CoreFileKit'
const pick = () => cameraPicker.pick(context, [cameraPicker.PickerMediaType.PHOTO], { cameraPosition: 1 })
equal(fileIo.statSync(fileIo.openSync((await pick()).resultUri).fd).size > 0, true)
equal((await pick()).resultCode, -1)
--- steps
tap 拍照
back

=== the scanner offers the codes of the wanted types
--- main
import { scanBarcode, scanCore } from '@kit.ScanKit'
const code = await scanBarcode.startScanForResult(context, { scanTypes: [scanCore.ScanType.ONE_D_CODE] })
equal([code.scanType, code.originalValue], [8, '6901234567892'])
await fails(() => scanBarcode.startScanForResult(context), 1000500002)
--- steps
absent https://example.com/
tap 6901234567892
see https://example.com/
back

=== the share panel tells of its end
--- main
import { systemShare } from '@kit.ShareKit'
const panel = new systemShare.ShareController(new systemShare.SharedData({ utd: 'general.text', title: 'Note', content: 'Hi' }))
panel.on('shareCompleted', () => console.log('shared'))
panel.on('dismiss', () => console.log('gone'))
await panel.show(context, { previewMode: systemShare.SharePreviewMode.DETAIL })
--- steps
see Note
tap 华为分享
logs shared gone

=== signing in is silent, and the account's details need consent
--- main
import { authentication } from '@kit.AccountKit'
const [provider, controller] = [new authentication.HuaweiIDProvider(), new authentication.AuthenticationController(context)]
const login = provider.createLoginWithHuaweiIDRequest()
login.state = 'nonce'
const response = await controller.executeRequest(login)
equal([response.state, typeof response.data.unionID], ['nonce', 'string'])
const profile = provider.createAuthorizationWithHuaweiIDRequest()
profile.scopes = ['profile']
await fails(() => controller.executeRequest(profile), authentication.AuthenticationErrorCode.USER_CANCELED)
equal((await controller.executeRequest(profile)).data.nickName, '张三')
--- steps
tap 不允许
tap 允许

=== the sign-in button waits for the agreement
--- page
import { LoginWithHuaweiIDButton, loginComponentManager as kit } from '@kit.AccountKit'
@Entry @Component struct Index {
  controller = new kit.LoginWithHuaweiIDButtonController()
    .setAgreementStatus(kit.AgreementStatus.NOT_ACCEPTED)
    .onClickLoginWithHuaweiIDButton((error, credential) => console.log(`${error?.code ?? credential.openID}`))
  build() {
    Column() {
      LoginWithHuaweiIDButton({ params: { style: kit.Style.BUTTON_RED }, controller: this.controller })
      Button('agree').onClick(() => this.controller.setAgreementStatus(kit.AgreementStatus.ACCEPTED).continueLogin(() => {}))
    }
  }
}
--- steps
tap 华为账号登录
tap agree
logs 1005300001 virtual-open-id

=== a functional button gives an avatar, and what it cannot give is a gap
--- page
import { FunctionalButton, functionalButtonComponentManager as kit } from '@kit.ScenarioFusionKit'
@Entry @Component struct Index {
  build() {
    Column() {
      FunctionalButton({
        params: { openType: kit.OpenType.CHOOSE_AVATAR, label: 'me', styleOption: { styleConfig: new kit.ButtonConfig().width(90) } },
        controller: new kit.FunctionalButtonController().onChooseAvatar((_, data) => console.log(data.avatarUri)),
      })
      FunctionalButton({
        params: { openType: kit.OpenType.CHOOSE_ADDRESS, label: 'home' },
        controller: new kit.FunctionalButtonController().onChooseAddress((error) => console.log(`${error.code}`)),
      })
    }
  }
}
--- steps
rect me _ _ 90 _
tap me
tap IMG_001.jpg
tap home
log IMG_001.jpg 801
gap "FunctionalButton(CHOOSE_ADDRESS)"

=== an advertisement fails to load, so a splash screen goes on
--- main
import { advertising, identifier } from '@kit.AdsKit'
equal(await identifier.getOAID(), '00000000-0000-0000-0000-000000000000')
const loaded = new Promise((done) => new advertising.AdLoader(context).loadAd({ adId: 'a' }, {}, { onAdLoadFailure: done }))
equal(await loaded, 21800003)
