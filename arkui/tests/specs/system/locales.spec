The expected texts in the tables are those of ICU, as Node gives them, with every kind of space as a plain one.

=== numbers
--- main
const cases = [
  ['de', {  }, 1234567.891, '1.234.567,891'],
  ['es', {  }, 1234, '1234'],
  ['en-IN', {  }, 12345678, '1,23,45,678'],
  ['ar-EG', { style: 'percent' }, 0.256, '٢٦٪؜'],
  ['fr', { style: 'currency', currency: 'EUR' }, -1234.5, '-1 234,50 €'],
  ['en', { style: 'currency', currency: 'CHF' }, 3, 'CHF 3.00'],
  ['en', { style: 'currency', currency: 'USD', currencySign: 'accounting' }, -3, '($3.00)'],
  ['ru', { style: 'currency', currency: 'USD', currencyDisplay: 'name', maximumFractionDigits: 0 }, 22, '22 доллара США'],
  ['ja', { style: 'currency', currency: 'JPY' }, 99.5, '￥100'],
  ['zh', { notation: 'compact' }, 99999999, '1亿'],
  ['en', { notation: 'compact' }, 1549, '1.5K'],
  ['de', { notation: 'compact', compactDisplay: 'long' }, 2100000, '2,1 Millionen'],
  ['en', { notation: 'engineering' }, 0.00012, '120E-6'],
  ['en', { maximumSignificantDigits: 2, minimumSignificantDigits: 2 }, 0.0999, '0.10'],
  ['en', { maximumFractionDigits: 0, roundingMode: 'halfEven' }, 2.5, '2'],
  ['en', { maximumFractionDigits: 2, minimumFractionDigits: 2, roundingIncrement: 25 }, 1.13, '1.25'],
  ['en', { signDisplay: 'exceptZero', maximumFractionDigits: 0 }, -0.2, '0'],
  ['en', { minimumIntegerDigits: 2 }, 1e+21, '1,000,000,000,000,000,000,000'],
  ['en', { style: 'unit', unit: 'gram-per-liter', unitDisplay: 'long' }, 2, '2 grams per liter'],
  ['ru', { style: 'unit', unit: 'day', unitDisplay: 'long' }, 5, '5 дней'],
]
for (const [tag, options, value, expected] of cases) equal([tag, new Intl.NumberFormat(tag, options).format(value).replace(/\s/g, ' ')], [tag, expected])
equal([(12345678901234567890n).toLocaleString('en'), [1000, 2000].toLocaleString('de')], ['12,345,678,901,234,567,890', '1.000,2.000'])
equal(new Intl.NumberFormat('de', { style: 'currency', currency: 'EUR' }).formatRange(3, 5), '3,00–5,00\u00a0€')

=== dates
--- main
const cases = [
  ['en', { dateStyle: 'long', timeStyle: 'short' }, 'January 5, 2025 at 2:07 PM'],
  ['en-GB', { dateStyle: 'short', timeStyle: 'medium' }, '05/01/2025, 14:07:09'],
  ['de', { weekday: 'long', day: 'numeric', month: 'long' }, 'Sonntag, 5. Januar'],
  ['ja', { dateStyle: 'full' }, '2025年1月5日日曜日'],
  ['ru', { month: 'long' }, 'январь'],
  ['fr', { year: '2-digit', month: '2-digit', day: '2-digit' }, '05/01/25'],
  ['zh', { hour: 'numeric', minute: '2-digit', hour12: true }, '下午2:07'],
  ['zh', { month: 'long', day: 'numeric', weekday: 'short' }, '1月5日周日'],
  ['en', { timeStyle: 'short', hour12: false }, '14:07'],
  ['en', { minute: '2-digit', second: '2-digit', fractionalSecondDigits: 2 }, '07:09.04'],
  ['en', { hour: 'numeric', timeZoneName: 'short', timeZone: 'America/New_York' }, '1 AM EST'],
  ['zh', { timeStyle: 'full', timeZone: 'Europe/Paris' }, '中欧标准时间 07:07:09'],
  ['en', { hour: 'numeric', timeZoneName: 'short', timeZone: 'Asia/Kathmandu' }, '11 AM GMT+5:45'],
  ['en', { era: 'short', year: 'numeric' }, '2025 AD'],
  ['zh-u-ca-chinese', { dateStyle: 'long' }, '2024甲辰年腊月初六'],
]
for (const [tag, options, expected] of cases) equal([tag, new Intl.DateTimeFormat(tag, options).format(1736057229045).replace(/\s/g, ' ')], [tag, expected])

=== ranges of dates
--- main
const cases = [
  ['en', { month: 'short', day: 'numeric' }, 1736316429045, 'Jan 5 – 8'],
  ['en', { year: 'numeric', month: 'long', day: 'numeric' }, 1753036200000, 'January 5 – July 21, 2025'],
  ['de', {  }, 1736143629045, '05.–06.01.2025'],
  ['en', { hour: 'numeric', minute: 'numeric' }, 1736060829045, '2:07 – 3:07 PM'],
  ['zh', { year: 'numeric', month: 'short' }, 1753036200000, '2025年1月至7月'],
]
for (const [tag, options, end, expected] of cases) equal([tag, new Intl.DateTimeFormat(tag, options).formatRange(1736057229045, end).replace(/\s/g, ' ')], [tag, expected])

=== words, and what Intl refuses but its older twin passes over
--- main
import { intl } from '@kit.LocalizationKit'
equal([1, 2, 5, 1.5].map((count) => new Intl.PluralRules('ru').select(count)), ['one', 'few', 'many', 'other'])
equal(new Intl.RelativeTimeFormat('de').format(-3, 'weeks'), 'vor 3 Wochen')
equal(new Intl.ListFormat('en', { type: 'disjunction' }).format(['a', 'b', 'c', 'd']), 'a, b, c, or d')
equal(new Intl.DisplayNames('ja', { type: 'region' }).of('fr'), 'フランス')
equal(Intl.Collator.supportedLocalesOf(['xyz', 'DE-at']), ['de-AT'])
const thrown = (make: () => unknown) => { try { make() } catch (error) { return error.name } }
equal([thrown(() => new Intl.NumberFormat('zh_CN')), thrown(() => new Intl.DateTimeFormat('zh', { month: 'wide' }))], ['RangeError', 'RangeError'])
equal(new intl.DateTimeFormat('zh_CN', { month: 'wide' }).format(new Date(1736057229045)), '2025/1/5')

=== time zones and calendars
--- main
import { i18n } from '@kit.LocalizationKit'
const zone = i18n.getTimeZone('Europe/Berlin')
equal([zone.getRawOffset(), zone.getOffset(1753036200000), zone.getDisplayName('en', true)], [3600000, 7200000, 'Central European Summer Time'])
equal(zone.getZoneRules().nextTransition(1736057229045).getMilliseconds(), Date.UTC(2025, 2, 30, 1))
const calendar = i18n.getCalendar('de')
calendar.setTimeZone('Europe/Berlin')
calendar.set(2021, 0, 3, 12, 0, 0)
equal(['week_of_year', 'year_woy', 'day_of_week'].map((field) => calendar.get(field)), [53, 2020, 1])
const lunar = i18n.getCalendar('zh-Hans', 'chinese')
lunar.setTime(new Date(2025, 6, 26))
equal(['year', 'month', 'is_leap_month', 'date'].map((field) => lunar.get(field)), [42, 5, 1, 2])
await fails(() => calendar.add('fortnight', 1), '890001')

=== names, skeletons, units and line breaks
--- main
import { i18n } from '@kit.LocalizationKit'
equal([i18n.System.getDisplayCountry('JP', 'zh-CN'), i18n.System.getDisplayLanguage('fr', 'fr')], ['日本', 'Français'])
equal(i18n.getSimpleDateTimeFormatBySkeleton('MMMEd', new Intl.Locale('en')).format(new Date(1736057229045)), 'Sun, Jan 5')
equal(i18n.getSimpleNumberFormatBySkeleton('%x100 .0 +!', new Intl.Locale('en')).format(0.125), '+12.5%')
equal(i18n.I18NUtil.unitConvert({ unit: 'mile', measureSystem: 'US' }, { unit: 'kilometer', measureSystem: 'SI' }, 2, 'en'), '3.219 km')
const bytes = new Intl.NumberFormat('en', { style: 'unit', unit: 'byte' })
equal(new i18n.AdvancedMeasureFormat(bytes, { unitUsage: i18n.UnitUsage.SIZE_FILE_BYTE }).format(1234567), '1.23 MB')
const lines = i18n.getLineInstance('en')
lines.setLineBreakText('😀 well-known')
equal([lines.next(), lines.next(), lines.next(), lines.next()], [3, 8, 13, -1])
