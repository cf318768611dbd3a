/** Converting units, and the formats of `i18n` that are built on `Intl.NumberFormat`. */
import { invalid, localeNamed } from './calendar';
import { world } from './data';
import { Locale } from './locale';
import type { Options } from './locale';
import { NumberFormat } from './numbers';
import { RelativeTimeFormat } from './words';
import { facts } from '../../host/facts';
import type { Declarations } from '../../host/facts';
import { reportGap } from '../../host/gap';

const PREFIXES: Readonly<Record<string, number>> = {
  nano: -9,
  micro: -6,
  milli: -3,
  centi: -2,
  kilo: 3,
  mega: 6,
  giga: 9,
  tera: 12,
  peta: 15,
};

function conversionOf(unit: string): [base: string, factor: number, offset: number] | undefined {
  // The platform counts 30 days in a month and 365 in a year.
  if (unit === 'month' || unit === 'year') return ['second', (unit === 'year' ? 365 : 30) * 86_400, 0];
  if (world.conversions[unit]) return world.conversions[unit];
  const [top, bottom] = unit.includes('-per-') ? unit.split('-per-').map(conversionOf) : [];
  if (top && bottom) return [`${top[0]}-per-${bottom[0]}`, top[1] / bottom[1], 0];
  const side = unit.startsWith('square-') && conversionOf(unit.slice('square-'.length));
  if (side) return [`square-${side[0]}`, side[1] ** 2, 0];
  const prefix = Object.keys(PREFIXES).find((each) => unit.startsWith(each)) ?? '';
  const plain = world.conversions[unit.slice(prefix.length)];
  return plain && [plain[0], plain[1] * 10 ** PREFIXES[prefix], 0];
}

/** Nothing if the two units do not measure the same thing. */
function converted(value: number, from: string, to: string): number | undefined {
  const [one, other] = [conversionOf(from), conversionOf(to)];
  if (!one || !other) reportGap(`@ohos.i18n(converting ${from} to ${to})`);
  return one && one[0] === other?.[0] ? (value * one[1] + one[2] - other[2]) / other[1] : undefined;
}

interface UnitInfo {
  unit: string;
  measureSystem: string;
}

export function unitConvert(from: UnitInfo, to: UnitInfo, value: number, locale: string, style = 'short'): string {
  if ([from, to].some(({ measureSystem }) => measureSystem === 'UK')) reportGap('@ohos.i18n.unitConvert(UK)');
  const result = converted(value, from.unit, to.unit);
  const unitDisplay = style === 'long' || style === 'narrow' ? style : 'short';
  const options = { style: 'unit', unit: result === undefined ? from.unit : to.unit, unitDisplay };
  return new NumberFormat(localeNamed(locale).tag, options).format(result ?? value);
}

/** For each `UnitUsage`, the units of the world at large, and then those of the regions that differ. */
const USAGES: Readonly<Record<string, string | undefined>> = {
  AREA_LAND: 'hectare GB=acre US=acre',
  LENGTH_PERSON: 'centimeter AT=meter,centimeter SE=meter,centimeter CA=inch GB=inch US=inch',
  LENGTH_PERSON_SMALL: 'centimeter US=inch',
  LENGTH_PERSON_INFORMAL: ' BR|CN|DE|MX|NL|NO=meter,centimeter CA|GB|US=foot,inch',
  LENGTH_PERSON_SMALL_INFORMAL: ' CA|GB=inch',
  LENGTH_RAINFALL: 'millimeter BR=centimeter US=inch',
  LENGTH_SNOWFALL: 'centimeter US=inch',
  LENGTH_ROAD: 'meter GB=yard SE=mile-scandinavian,kilometer US=mile',
  LENGTH_ROAD_SMALL: 'meter GB=yard US=foot',
  LENGTH_ROAD_INFORMAL: ' SE=mile-scandinavian',
  LENGTH_VEHICLE: 'meter MX=meter,centimeter GB|US=foot,inch',
  LENGTH_VISIBLTY: 'meter GB|US=mile,foot',
  LENGTH_VISIBLTY_SMALL: 'meter GB|US=foot',
  SPEED_ROAD_TRAVEL: 'kilometer-per-hour GB|US=mile-per-hour',
  SPEED_WIND: 'kilometer-per-hour KR|NO|SE=meter-per-second US=mile-per-hour',
  TEMPERATURE_PERSON: 'celsius US=fahrenheit',
  TEMPERATURE_WEATHER: 'celsius BS|US=fahrenheit',
  VOLUME_VEHICLE_FUEL: 'liter US=gallon',
  ELAPSED_TIME_SECOND: 'year,month,day,hour,minute,second',
  SIZE: 'petabyte,terabyte,gigabyte,megabyte,kilobyte,byte',
};

export class AdvancedMeasureFormat {
  private readonly _usage: string;

  constructor(
    private readonly _format: NumberFormat,
    options?: { unitUsage?: number },
  ) {
    const names = facts<Declarations>('module @ohos.i18n')?.enums?.UnitUsage.match(/[A-Z_]+/g) ?? [];
    this._usage = names[(options?.unitUsage ?? 0) - 1] ?? '';
  }

  /** In the largest of the usage's units of which there is at least one. */
  format(value: number): string {
    const [usage, { locale, ...options }] = [this._usage, this._format._options];
    const [usual, ...regional] = (USAGES[usage] ?? USAGES[/AREA_LAND|SIZE/.exec(usage)?.[0] ?? ''] ?? '').split(' ');
    const { region = '' } = new Locale(locale).maximize();
    const units = regional.find((each) => each.split('=')[0].includes(region))?.split('=')[1] ?? usual;
    const amounts = (units && options.unit ? units.split(',') : []).map((unit) => ({
      unit,
      amount: converted(value, String(options.unit), unit),
    }));
    const { unit, amount } = amounts.find((each) => Math.abs(each.amount ?? 0) >= 1) ?? amounts.at(-1) ?? {};
    if (amount === undefined) return this._format.format(value);
    if (usage === 'ELAPSED_TIME_SECOND')
      return new RelativeTimeFormat(locale, { numeric: 'auto' }).format(-Math.floor(amount), unit);
    const isShort = usage.includes('SHORT');
    const decimals = unit === 'byte' || amount >= 100 ? 0 : amount < 1 || !isShort ? 2 : Number(amount < 10);
    const digits = usage.startsWith('SIZE') && { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
    return new NumberFormat(locale, { ...options, ...digits, unit }).format(amount);
  }
}

const camel = (word: string): string => word.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
const count = (text: string, digit: string): number => text.split(digit).length - 1;

/** The stems of ICU's number skeletons, each with the options that it stands for. */
const STEMS: [RegExp, (...groups: string[]) => Options][] = [
  [/^(?:percent|%)$/, () => ({ style: 'percent', scale: 0.01 })],
  [/^%x100$/, () => ({ style: 'percent' })],
  [/^currency\/([A-Z]{3})$/, (currency) => ({ style: 'currency', currency })],
  [/^(?:measure-unit\/\w+-|unit\/)(.+)$/, (unit) => ({ style: 'unit', unit })],
  [
    /^unit-width-(narrow|short)$/,
    (width) => ({ unitDisplay: width, currencyDisplay: width === 'short' ? 'symbol' : 'narrowSymbol' }),
  ],
  [/^unit-width-full-name$/, () => ({ unitDisplay: 'long', currencyDisplay: 'name' })],
  [/^unit-width-iso-code$/, () => ({ currencyDisplay: 'code' })],
  [
    /^(?:compact-(short|long)|K(K?))$/,
    (length, more) => ({ notation: 'compact', compactDisplay: length ?? (more ? 'long' : 'short') }),
  ],
  [/^(scientific|engineering)(\/sign-always)?$/, (notation, sign) => ({ notation, exponentSign: sign })],
  [/^E(E?)(\+!)?0$/, (more, sign) => ({ notation: more ? 'engineering' : 'scientific', exponentSign: sign })],
  [
    /^(?:precision-integer|\.(0*#*))$/,
    (digits = '') => ({ minimumFractionDigits: count(digits, '0'), maximumFractionDigits: digits.length }),
  ],
  [/^\.(0*)[*+]$/, (digits) => ({ minimumFractionDigits: digits.length, maximumFractionDigits: 100 })],
  [/^(@+#*)$/, (digits) => ({ minimumSignificantDigits: count(digits, '@'), maximumSignificantDigits: digits.length })],
  [/^(?:integer-width\/[*+])?(0+)$/, (digits) => ({ minimumIntegerDigits: digits.length })],
  [
    /^precision-increment\/(\d+)(?:\.(\d+))?$/,
    (whole, digits = '') => ({
      roundingIncrement: Number(whole + digits),
      minimumFractionDigits: digits.length,
      maximumFractionDigits: digits.length,
    }),
  ],
  [/^per-measure-unit\/\w+-(.+)$/, (per) => ({ per })],
  [/^scale\/([\d.]+)$/, (scale) => ({ factor: Number(scale) })],
  [/^(?:group-off|,_)$/, () => ({ useGrouping: false })],
  [/^(?:group-min2|,\?)$/, () => ({ useGrouping: 'min2' })],
  [/^sign-(auto|always|never|except-zero|negative)$/, (sign) => ({ signDisplay: camel(sign) })],
  [/^\+([!_?-])$/, (mark) => ({ signDisplay: { '!': 'always', _: 'never', '?': 'exceptZero' }[mark] ?? 'negative' })],
  [/^(?:sign-accounting|\(\))$/, () => ({ currencySign: 'accounting' })],
  [
    /^rounding-mode-(ceiling|floor|(?:half-)?(?:up|down)|half-even)$/,
    (mode) => ({ roundingMode: camel(mode.replace('up', 'expand').replace('down', 'trunc').replace('ing', '')) }),
  ],
  [/^(?:latin|numbering-system\/(\w+))$/, (numberingSystem = 'latn') => ({ numberingSystem })],
];
const OTHER_STEMS =
  /^(?:precision-|group-|sign-|decimal-|integer-width|unit-width-|per-|base-unit|notation-|permille|usage\/|[.@,(E])/;

export function getSimpleNumberFormatBySkeleton(skeleton: string, locale?: unknown): object {
  const read = (stem: string): Options => {
    const [pattern, options] = STEMS.find(([each]) => each.test(stem)) ?? [];
    if (!options && !OTHER_STEMS.test(stem)) throw invalid('skeleton');
    if (!options) reportGap(`@ohos.i18n.getSimpleNumberFormatBySkeleton(${stem})`);
    return options?.(...(pattern?.exec(stem)?.slice(1) ?? [])) ?? {};
  };
  const options = Object.assign(
    { roundingMode: 'halfEven' },
    ...String(skeleton).trim().split(/ +/).map(read),
  ) as Options;
  if (options.per) options.unit = `${options.unit}-per-${options.per}`;
  const isPlain = options.style !== 'currency' && options.notation !== 'compact';
  const format = new NumberFormat(localeNamed(locale).tag, {
    ...(isPlain && { maximumFractionDigits: 6 }),
    ...options,
  });
  const factor = Number(options.scale ?? 1) * Number(options.factor ?? 1);
  return { format: (value: number): string => format.format(Number((value * factor).toPrecision(15))) };
}
