--- resources/base/element/string.json
{ "string": [{ "name": "hello", "value": "Hello %s, %d" }, { "name": "alias", "value": "$string:only" }, { "name": "only", "value": "base" }] }
--- resources/zh_CN/element/string.json
{ "string": [{ "name": "hello", "value": "你好 %s，%d" }] }
--- resources/base/element/other.json
{ "color": [{ "name": "ink", "value": "#102030" }], "float": [{ "name": "gap", "value": "4vp" }] }
--- resources/dark/element/color.json
{ "color": [{ "name": "ink", "value": "#80FFFFFF" }] }
--- resources/rawfile/data/a.txt
raw

=== by id, by resource and by name
--- main
import { util } from '@kit.ArkTS'
const manager = context.resourceManager
equal(manager.getStringSync($r('app.string.hello').id, 'A', 2), '你好 A，2')
equal([await manager.getStringValue($r('app.string.alias')), manager.getStringByNameSync('only')], ['base', 'base'])
equal([manager.getColorSync($r('app.color.ink')), manager.getNumber($r('app.float.gap'))], [0xff102030, 13])
equal(util.TextDecoder.create().decodeToString(await manager.getRawFileContent('data/a.txt')), 'raw\n\n')
equal(manager.getRawFileListSync(''), ['data'])
await fails(() => manager.getStringSync($r('app.color.ink').id), '9001002')
await fails(() => manager.getRawFileContentSync('../../module.json5'), '9001005')

=== a raw file may be named with the shared library that holds it
--- page
@Entry @Component struct Index {
  build() { Text(`${$rawfile('[entry].data/a.txt').type}`) }
}
--- steps
see 30000
no failure

=== the profile chooses the locale, colours, screen and API level
--- device
{ locale: 'en-US', dark: true, width: 1600, height: 2560, density: 2, apiLevel: 12 }
--- main
import { deviceInfo } from '@kit.BasicServicesKit'
import { display } from '@kit.ArkUI'
import { i18n } from '@kit.LocalizationKit'
equal(context.resourceManager.getStringByNameSync('hello', 'A', 2), 'Hello A, 2')
equal(context.resourceManager.getColorByNameSync('ink'), 0x80ffffff)
equal([deviceInfo.deviceType, deviceInfo.sdkApiVersion, i18n.System.getSystemLanguage()], ['tablet', 12, 'en'])
equal([display.getDefaultDisplaySync().width, px2vp(1600)], [1600, 800])

=== a phone has a hole for its camera, and the callback hears of success with code 0
--- main
import { display } from '@kit.ArkUI'
const [error, info] = await new Promise((done) => display.getDefaultDisplaySync().getCutoutInfo((...given) => done(given)))
equal([error.code, info.boundingRects], [0, [{ left: 591, top: 26, width: 78, height: 78 }]])

=== a symbol's code point, and a resource that threads share
--- resources/base/element/symbol.json
{ "symbol": [{ "name": "star", "value": "0xF0003" }] }
--- main
import { sendableResourceManager as sharing } from '@kit.LocalizationKit'
import { ArkTSUtils } from '@kit.ArkTS'
equal(context.resourceManager.getSymbolByName('star'), 0xf0003)
const shared = sharing.resourceToSendableResource($r('app.symbol.star'))
equal([ArkTSUtils.isSendable(shared), context.resourceManager.getSymbol(sharing.sendableResourceToResource(shared))], [true, 0xf0003])
