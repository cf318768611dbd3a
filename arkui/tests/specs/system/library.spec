=== containers
--- main
import { ArrayList, Deque, HashMap, LinkedList, PlainArray, Stack, TreeMap, TreeSet, collections } from '@kit.ArkTS'
const list = new ArrayList<number>()
for (const n of [3, 1, 2]) list.add(n)
list.insert(9, 1)
list.sort((a, b) => a - b)
equal([list[0], list.length, list.removeByIndex(3), [...list.subArrayList(1, 3)]], [1, 4, 9, [2, 3]])
await fails(() => list.removeByIndex(3), 10200001)
await fails(() => new LinkedList().removeFirst(), 10200010)
const deque = new Deque()
deque.insertEnd(1)
deque.insertFront(0)
equal([deque.popLast(), deque.length, new Stack().pop()], [1, 1, undefined])
const tree = new TreeMap<number, string>((a, b) => a > b)
for (const key of [1, 3, 2]) tree.set(key, `v${key}`)
equal([[...tree.keys()], tree.getHigherKey(3), tree.remove(3), tree.getFirstKey()], [[3, 2, 1], 2, 'v3', 2])
const set = new TreeSet()
equal([set.add('b'), set.add('a'), set.add('a'), set.popFirst()], [true, true, false, 'a'])
const sparse = new PlainArray()
sparse.add(20, 'b')
sparse.add(10, 'a')
equal([sparse.getKeyAt(0), new HashMap().get('none'), collections.Array.create(2, 7)], [10, undefined, [7, 7]])

=== a container survives the copy that @Prop makes
--- page
import { ArrayList, HashMap } from '@kit.ArkTS'
@Component struct Sizes {
  @Prop map: HashMap<string, number>
  @Prop list: ArrayList<number>
  build() { Text(`${this.map.get('a')} ${this.list.length}`) }
}
const list = new ArrayList<number>()
list.add(5)
@Entry @Component struct Index { build() { Sizes({ map: new HashMap().set('a', 7), list }) } }
--- steps
see "7 1"

=== text, bytes and JSON
--- main
import { JSON as json, buffer, util } from '@kit.ArkTS'
const bytes = new util.TextEncoder().encodeInto('中a')
const decoder = util.TextDecoder.create('utf-8')
equal([decoder.decodeToString(bytes.slice(0, 2), { stream: true }), decoder.decodeToString(bytes.slice(2))], ['', '中a'])
equal(new util.TextEncoder('gbk').encodeInto('中'), [0xd6, 0xd0])
equal(new util.Base64Helper().encodeToStringSync(bytes), '5LitYQ==')
equal(buffer.from('5LitYQ==', 'base64').toString(), '中a')
equal([buffer.from('0102', 'hex').readUInt16BE(0), buffer.from(bytes.buffer).subarray(3).toString('hex')], [258, '61'])
equal(util.format('%s is %d', 'n', 2, 'more'), 'n is 2 more')
equal(/^[0-9a-f]{8}-[0-9a-f]{4}-4/.test(util.generateRandomUUID()), true)
await fails(() => json.parse('{'), 401)
const cache = new util.LRUCache(2)
for (const key of ['a', 'b', 'a', 'c']) cache.put(key, key)
equal(cache.keys(), ['a', 'c'])

=== decimals
--- main
import { Decimal } from '@kit.ArkTS'
equal([new Decimal(0.1).add('0.2'), new Decimal(2).div(-3), Decimal.mul('1.50', 1e3)], ['0.3', '-0.66666666666666666667', '1500'])
equal([new Decimal('1.005').toFixed(2), new Decimal(2.5).toFixed(0, Decimal.ROUND_HALF_EVEN), new Decimal(-0.5).floor().toNumber()], ['1.01', '2', -1])

=== URLs and URIs
--- main
import { uri, url } from '@kit.ArkTS'
const parsed = url.URL.parseURL('../b/中?q=a+b#top', 'HTTPS://me@Example.com:443/x/y/z')
equal([parsed.href, parsed.params.get('q')], ['https://me@example.com/x/b/%E4%B8%AD?q=a+b#top', 'a b'])
parsed.params.set('q', '1&2')
equal(parsed.search, '?q=1%262')
await fails(() => url.URL.parseURL('no scheme'), 10200002)
const otp = new uri.URI('otpauth://totp/A%20B?secret=X')
equal([otp.host, otp.port, otp.path, otp.getQueryValue('secret'), otp.fragment], ['totp', '-1', '/A B', 'X', null])

=== the clock, the zone and the locale are the device's
--- main
import { i18n, intl } from '@kit.LocalizationKit'
const date = new Date(2025, 0, 5, 14, 7, 9)
equal([new Date().toString(), date.toISOString()], ['Mon Jun 16 2025 10:00:00 GMT+0800', '2025-01-05T06:07:09.000Z'])
equal(['2025/1/5 14:07:09', '2025-01-05T14:07:09', 'Jan 5, 2025 2:07:09\u202fPM'].map(Date.parse), [+date, +date, +date])
equal([date.toLocaleString(), date.toLocaleString('en-US')], ['2025/1/5 14:07:09', '1/5/2025, 2:07:09\u202fPM'])
equal(date.toLocaleDateString('zh-CN', { year: 'numeric', month: 'long', day: 'numeric', weekday: 'long' }), '2025年1月5日星期日')
equal(new intl.DateTimeFormat('en-US', { dateStyle: 'full' }).format(date), 'Sunday, January 5, 2025')
equal(date.toLocaleTimeString('zh-CN', { hour: '2-digit', minute: '2-digit' }), '14:07')
equal([(1234.5678).toLocaleString(), (1.005).toLocaleString('zh-CN', { style: 'currency', currency: 'CNY' })], ['1,234.568', '¥1.01'])
equal(['张', '阿', '李', 'b', 'A'].sort((a, b) => a.localeCompare(b)), ['A', 'b', '阿', '李', '张'])
equal(['张', '阿', 'é', '1'].map(i18n.getInstance().getIndex), ['Z', 'A', 'E', '…'])
const calendar = i18n.getCalendar('zh-Hans')
calendar.set(2025, 0, 31)
calendar.add('month', 1)
equal([calendar.get('date'), calendar.get('day_of_week')], [28, 6])

=== a locale has the parts and the options of its tag
--- main
import { intl } from '@kit.LocalizationKit'
const locale = new intl.Locale('ZH-hant-hk-u-hc-h12-kn', { calendar: 'roc' })
equal([locale.baseName, locale.hourCycle, locale.numeric, locale.calendar], ['zh-Hant-HK', 'h12', true, 'roc'])
equal(new intl.Locale('en', { hourCycle: 'h23' }).toString(), 'en-u-hc-h23')
equal(['zh-TW', 'en'].map((tag) => new intl.Locale(tag).maximize().baseName), ['zh-Hant-TW', 'en-Latn-US'])
equal(['zh-Hans-CN', 'en-Latn-GB'].map((tag) => new intl.Locale(tag).minimize().baseName), ['zh', 'en-GB'])
equal(new Date(2025, 0, 5, 14, 7, 9).toLocaleTimeString('en-US-u-hc-h23'), '14:07:09')
equal(['a10', 'a9'].sort(new intl.Collator('en-u-kn').compare), ['a9', 'a10'])
equal(['a', 'A'].sort(new intl.Collator('en', { caseFirst: 'upper' }).compare), ['A', 'a'])
equal(new intl.Collator('en', { sensitivity: 'case' }).compare('e', 'é'), 0)

=== distances in time and ordinals have their words
--- main
import { intl } from '@kit.LocalizationKit'
const [chinese, english] = ['zh', 'en'].map((tag) => new intl.RelativeTimeFormat(tag, { numeric: 'auto' }))
equal([chinese.format(-2, 'day'), chinese.format(1, 'year'), chinese.format(-3, 'day')], ['前天', '明年', '3天前'])
equal([english.format(-1, 'weeks'), english.format(0, 'second'), english.format(2, 'day')], ['last week', 'now', 'in 2 days'])
const ordinals = new intl.PluralRules('en', { type: 'ordinal' })
equal([1, 12, 22, 103, 4].map((place) => ordinals.select(place)), ['one', 'other', 'two', 'few', 'other'])

=== an option or a method that a formatter lacks is a gap
--- main
new Intl.NumberFormat('sv').format(1)
new Intl.NumberFormat('en', { style: 'unit', unit: 'furlong' }).format(1)
new Intl.DateTimeFormat('en', { calendar: 'hebrew' })
--- steps
gap "Intl(locale sv) at"
gap "Intl.NumberFormat(unit furlong) at"
gap "Intl.DateTimeFormat(calendar hebrew) at"

=== cryptography gives the published test vectors
--- main
import { cryptoFramework as crypto } from '@kit.CryptoArchitectureKit'
import { buffer } from '@kit.ArkTS'
const blob = (text, encoding = 'hex') => ({ data: new Uint8Array(buffer.from(text, encoding).buffer) })
const hex = (output) => buffer.from(output.data).toString('hex')
const key = (name, text) => crypto.createSymKeyGenerator(name).convertKeySync(blob(text))
const mac = crypto.createMac('SHA1')
await mac.init(key('HMAC', '0b'.repeat(20)))
await mac.update(blob('Hi There', 'utf8'))
equal(hex(await mac.doFinal()), 'b617318655057264e28bc0b6fb378c8ef146be00')
const derived = crypto.createKdf('PBKDF2|SHA1').generateSecretSync({ algName: 'PBKDF2', password: 'password', salt: blob('salt', 'utf8').data, iterations: 2, keySize: 20 })
equal(hex(derived), 'ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957')
const gcm = crypto.createCipher('AES128|GCM|NoPadding')
gcm.initSync(crypto.CryptoMode.ENCRYPT_MODE, key('AES128', '00'.repeat(16)), { iv: blob('00'.repeat(12)) })
equal([hex(gcm.updateSync(blob('00'.repeat(16)))), hex(gcm.doFinalSync(null))], ['0388dace60b6a392f328c2b971b2fe78', 'ab6e47d42cec13bdf53a67b21257bddf'])
const cbc = crypto.createCipher('AES128|CBC|PKCS7')
const [secret, iv] = [key('AES128', '2b7e151628aed2a6abf7158809cf4f3c'), blob('000102030405060708090a0b0c0d0e0f')]
cbc.initSync(crypto.CryptoMode.ENCRYPT_MODE, secret, { iv })
const sealed = cbc.doFinalSync(blob('6bc1bee22e409f96e93d7e117393172a'))
equal(hex(sealed).slice(0, 32), '7649abac8119b246cee98e9b12e9197d')
cbc.initSync(crypto.CryptoMode.DECRYPT_MODE, secret, { iv })
equal(hex(cbc.doFinalSync(sealed)), '6bc1bee22e409f96e93d7e117393172a')
cbc.initSync(crypto.CryptoMode.DECRYPT_MODE, secret, { iv })
await fails(() => cbc.doFinal(blob('00'.repeat(16))), 17630001)
crypto.createCipher('AES128|XTS')
--- steps
gap "createCipher(AES128|XTS)"

=== decimals have powers, roots and the written forms
--- main
import { Decimal } from '@kit.ArkTS'
const texts = (...values) => values.map(String)
equal(texts(new Decimal('1.1').pow(2), Decimal.pow(2, -3), new Decimal(2).sqrt(), Decimal.log(8, 2)), ['1.21', '0.125', '1.4142135623731', '3'])
equal(texts(Decimal.max(1, '2.5', 2), Decimal.min(1, -3), new Decimal(9).clamp(0, 5)), ['2.5', '-3', '5'])
equal([new Decimal('45.6').toPrecision(5), new Decimal('45.6').toPrecision(1), new Decimal('-0.00456').toExponential(1)], ['45.600', '5e+1', '-4.6e-3'])

=== a buffer searches backwards, compares ranges, and holds numbers of any size
--- main
import { buffer } from '@kit.ArkTS'
equal(buffer.from('this buffer is a buffer').lastIndexOf('buffer'), 17)
equal(buffer.from([1, 2, 3]).compare(buffer.from([9, 2, 3]), 1, 3, 1, 3), 0)
const bytes = new Uint8Array(3)
buffer.from(bytes).writeIntBE(-258, 0, 3)
equal([[...bytes], buffer.from(bytes).readIntBE(0, 3), buffer.from(bytes).readUIntLE(0, 2)], [[255, 254, 254], -258, 65279])

=== ASON writes and reads maps
--- main
import { ArkTSUtils, HashMap } from '@kit.ArkTS'
const table = new HashMap()
table.set('tags', new Set(['a']))
equal(ArkTSUtils.ASON.stringify(table), '{"tags":["a"]}')
equal(ArkTSUtils.ASON.parse('{"n":1}', undefined, { parseReturnType: ArkTSUtils.ASON.ParseReturnType.MAP }).get('n'), 1)

=== SM3 gives the digest of its standard's first example
--- main
import { cryptoFramework } from '@kit.CryptoArchitectureKit'
import { buffer } from '@kit.ArkTS'
const hash = cryptoFramework.createMd('SM3')
hash.updateSync({ data: new Uint8Array([97, 98, 99]) })
equal(buffer.from(hash.digestSync().data).toString('hex'), '66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0')

=== a UI test's observer hears of the next toast alone
--- main
import { Driver } from '@kit.TestKit'
import { promptAction } from '@kit.ArkUI'
const heard = []
const observer = Driver.create().createUIEventObserver()
observer.once('toastShow', (element) => heard.push(element.text))
for (const message of ['Saved', 'Sent']) promptAction.showToast({ message })
await new Promise((done) => setTimeout(done, 10))
equal(heard, ['Saved'])

=== the device has one user, no lock and no screen reader, and a system timer fires
--- main
import { osAccount, screenLock, settings } from '@kit.BasicServicesKit'
import { accessibility } from '@kit.AccessibilityKit'
import systemTimer from '@ohos.systemTimer'
equal([await osAccount.getAccountManager().getOsAccountLocalId(), screenLock.isLocked(), accessibility.isOpenAccessibilitySync()], [100, false, false])
equal([settings.setValueSync(context, 'a', '1'), settings.getValueSync(context, 'a', 'unset')], [false, 'unset'])
let fired = 0
const timer = await systemTimer.createTimer({ type: systemTimer.TIMER_TYPE_EXACT, repeat: false, callback: () => fired++ })
await systemTimer.startTimer(timer, Date.now() + 500)
await sleep(400)
equal(fired, 0)
await sleep(200)
equal(fired, 1)
--- steps
simulated "@ohos.settings.getValue"
