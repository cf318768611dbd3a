/** The system's language and region, calendars, time zones, names of places, units, and classes of characters. */
import { Calendar, TimeZone, invalid, localeNamed } from './intl/calendar';
import { initialOf } from './intl/collation';
import { world } from './intl/data';
import { fill, joined } from './intl/formatter';
import { Locale, canonicalTags, isTag, supportedLocalesOf } from './intl/locale';
import { unitConvert } from './intl/measures';
import { hourLetterIn, isField, kindOf, partsOf, patternFor, periodName, piecesOf } from './intl/patterns';
import type { Setting } from './intl/patterns';
import { appZone } from './intl/zones';
import { after } from '../host/clock';
import { parameterError } from '../host/errors';
import { inert, openEnded, reportGap } from '../host/gap';
import { choose, profile, systemProfile } from '../host/profile';

export { TimeZone };
export { AdvancedMeasureFormat, getSimpleNumberFormatBySkeleton } from './intl/measures';

function checked(tag: unknown, what = 'locale'): Locale {
  if (typeof tag !== 'string') throw parameterError(`The type of ${what} must be string.`);
  if (!isTag(tag.replaceAll('_', '-'))) throw invalid(what);
  return new Locale(tag.replaceAll('_', '-'));
}

const languageOf = ({ language, script }: Locale): string => [language, script].filter(Boolean).join('-');
const capital = (text: string, isWanted: boolean): string =>
  isWanted ? text.charAt(0).toUpperCase() + text.slice(1) : text;

export const getSystemLanguage = (): string => languageOf(new Locale(systemProfile.locale));
export const getSystemRegion = (): string => new Locale(systemProfile.locale).maximize().region ?? '';
export const getSystemLocale = (): string => systemProfile.locale;
export const getPreferredLanguageList = (): string[] => [getSystemLanguage()];
export const is24HourClock = (): boolean => true;
export const isRTL = (locale: string): boolean =>
  isTag(locale) && /Arab|Hebr|Thaa|Nkoo|Adlm|Syrc|Rohg/.test(new Locale(locale).maximize().script ?? '');
export { getSystemLanguage as getFirstPreferredLanguage };

/** Only the system may change its settings. */
const refused = (): boolean => false;
export { refused as addPreferredLanguage, refused as removePreferredLanguage, refused as set24HourClock };

export function getDisplayCountry(country: string, locale: string, isSentence = true): string {
  const { names } = localeNamed(checked(locale)).data;
  const region = /^(?:[a-z]{2}|\d{3})$/i.test(country)
    ? country.toUpperCase()
    : isTag(country) && new Locale(country).region;
  return capital(names.region[region || ''] ?? '', isSentence);
}

export function getDisplayLanguage(tag: string, locale: string, isSentence = true): string {
  const { names } = localeNamed(checked(locale)).data;
  const parsed = checked(tag, 'language');
  const [name = '', region] = [
    names.language[languageOf(parsed)] ?? names.language[parsed.language],
    names.region[parsed.region ?? ''],
  ];
  if (!name) reportGap(`@ohos.i18n.getDisplayLanguage(${tag})`);
  return capital(region && !parsed.script ? fill(names.pattern.localePattern ?? '', name, region) : name, isSentence);
}

/** What `setAppPreferredLanguage` has been given and the app has yet to take up. */
let preferred: string | undefined;

export const System = openEnded(
  {
    getSystemLanguage,
    getSystemRegion,
    getSystemLocale,
    getPreferredLanguageList,
    is24HourClock,
    getDisplayCountry,
    getDisplayLanguage,
    getFirstPreferredLanguage: getSystemLanguage,
    getSystemLocaleInstance: (): Locale => new Locale(systemProfile.locale),
    getSystemLanguages: (): string[] => ['zh-Hans', 'en-Latn-US'],
    getSystemCountries: (language: string): string[] => (
      checked(language, 'language'),
      Object.keys(localeNamed('en').data.names.region).filter((region) => world.regionCodes[region])
    ),
    isSuggested: (language: string, region = getSystemRegion()): boolean =>
      checked(language, 'language').maximize().region === region ||
      ` ${world.locales.all} `.includes(` ${new Locale(language).language}-${region} `),
    getSimplifiedLanguage: (tag = systemProfile.locale): string => checked(tag, 'language').minimize().baseName,
    getAppPreferredLanguage: (): string =>
      preferred ?? (profile.locale === systemProfile.locale ? getSystemLanguage() : profile.locale),
    setAppPreferredLanguage(tag: string): void {
      const locale = (preferred = tag === 'default' ? undefined : checked(tag, 'language').baseName);
      after(0, () => choose({ locale }));
    },
    getUsingLocalDigit: (): boolean => false,
    getFirstDayOfWeek: (): number => 7,
    getTemperatureType: (): number => 1,
    getTemperatureName(type: number): string {
      const name = ['celsius', 'fahrenheit', 'kelvin'][type - 1];
      if (!name) throw invalid('type');
      return name;
    },
  },
  '@ohos.i18n.System',
);

function settingOf(locale: unknown): Setting {
  const { data } = localeNamed(locale);
  return { data, zone: appZone.id, system: data.numbers.system };
}

function threeLetters(code: string | undefined): string {
  if (!code) throw invalid('locale');
  return code;
}

export const I18NUtil = openEnded(
  {
    unitConvert,
    getDateOrder: (locale: string): string =>
      piecesOf(localeNamed(locale).data.calendar.dates.short).filter(isField).map(kindOf).join('-').replace('M', 'L'),
    getTimePeriodName: (hour: number, locale = profile.locale): string =>
      periodName(localeNamed(checked(locale)).data, ((hour % 24) + 24) % 24),
    getThreeLetterLanguage: (locale: string): string => threeLetters(world.languageCodes[checked(locale).language]),
    getThreeLetterRegion: (locale: string): string =>
      threeLetters(
        world.regionCodes[/^[A-Z]{2}$/.test(locale) && locale !== 'AA' ? locale : (checked(locale).region ?? '')],
      ),
    convertCanonicalLocaleIdentifier: (locale: string): string => canonicalTags(checked(locale))[0],
    getBestMatchLocale(locale: string, choices: string[]): string {
      const wanted = checked(locale).maximize();
      const alike = choices.filter((each) => languageOf(checked(each).maximize()) === languageOf(wanted));
      const inRegion = (region?: string): string | undefined =>
        alike.find((each) => checked(each).maximize().region === region);
      return inRegion(wanted.region) ?? inRegion(new Locale(languageOf(wanted)).maximize().region) ?? alike[0] ?? '';
    },
    /** Marks keep each name left to right, in a path that runs from right to left. */
    getUnicodeWrappedFilePath(path: string, delimiter = '/', locale: unknown = systemProfile.locale): string {
      if (!path || delimiter.length !== 1) throw invalid(path ? 'delimiter' : 'path');
      if (!isRTL(String(locale)) || !path.includes(delimiter)) return path;
      const wrapped = (name: string, at: number): string => name && `${at === 0 ? '\u200f' : ''}\u200e${name}\u200e`;
      return path.split(delimiter).map(wrapped).join(`\u200f${delimiter}`);
    },
  },
  '@ohos.i18n.I18NUtil',
);

export const Util = { unitConvert };

export function getCalendar(locale: string, type = /-ca-(\w+)/.exec(locale)?.[1] ?? 'gregory'): unknown {
  if (/^(?:buddhist|coptic|ethiopic|hebrew|indian|islamic.*|japanese|persian)$/.test(type))
    return (inert(`@ohos.i18n.getCalendar(${type})`) as () => unknown)();
  const [tag = profile.locale] = supportedLocalesOf([locale].filter(isTag));
  return new Calendar(new Locale(tag).maximize().region ?? '', type === 'chinese' ? type : 'gregory');
}

export const getTimeZone = (id?: string): TimeZone => new TimeZone(id || appZone.id);

/** The `IndexUtil`. */
export function getInstance(locale?: string): object {
  const lettersOf = (tag?: string): string[] => [...(localeNamed(tag).data.index.letters?.split(' ') ?? []), '…'];
  const letters = ['…', ...lettersOf(locale)];
  return {
    getIndexList: (): string[] => [...letters],
    getIndex: (text: string): string =>
      [text.charAt(0).toUpperCase(), initialOf(text)].find((each) => letters.includes(each ?? '')) ?? '…',
    addLocale(tag: string): void {
      const more = lettersOf(tag);
      if (!letters.includes(more[0])) letters.push(...more);
    },
  };
}

export function getLineInstance(): object {
  let [text, breaks, at] = ['', [0], 0];
  const move = (index: number): number => (index >= 0 && index < breaks.length ? breaks[(at = index)] : -1);
  const following = (offset: number): number => move(breaks.findIndex((each) => each > offset));
  return {
    setLineBreakText: (given: string): void =>
      void ([text, breaks, at] = [given, [0, ...__locale.lineBreaks(given)], 0]),
    getLineBreakText: (): string => text,
    current: (): number => breaks[at],
    first: (): number => move(0),
    last: (): number => move(breaks.length - 1),
    next: (count = 1): number => move(at + count),
    previous: (): number => move(at - 1),
    following,
    isBoundary: (offset: number): boolean => following(offset - 1) === offset,
  };
}

export function getSimpleDateTimeFormatByPattern(pattern: string, locale?: unknown): object {
  if (!pattern || piecesOf(pattern).some((piece) => /^[fijJlnoptCINPRT]/.test(piece))) throw invalid('pattern');
  const setting = settingOf(locale);
  return { format: (date: Date): string => joined(partsOf(pattern, Number(date), setting)) };
}

export function getSimpleDateTimeFormatBySkeleton(skeleton: string, locale?: unknown): object {
  if (/[finopt]/.test(skeleton)) throw invalid('skeleton');
  const fields = String(skeleton).replaceAll('j', hourLetterIn(localeNamed(locale).region));
  return getSimpleDateTimeFormatByPattern(patternFor(settingOf(locale), fields), locale);
}

const startsWith =
  (kind: RegExp) =>
  (text: string): boolean =>
    kind.test(text);

const CATEGORIES =
  'Lu UPPERCASE_LETTER,Ll LOWERCASE_LETTER,Lt TITLECASE_LETTER,Lm MODIFIER_LETTER,Lo OTHER_LETTER,Mn NON_SPACING_MARK,' +
  'Me ENCLOSING_MARK,Mc COMBINING_SPACING_MARK,Nd DECIMAL_DIGIT_NUMBER,Nl LETTER_NUMBER,No OTHER_NUMBER,' +
  'Zs SPACE_SEPARATOR,Zl LINE_SEPARATOR,Zp PARAGRAPH_SEPARATOR,Cc CONTROL_CHAR,Cf FORMAT_CHAR,Co PRIVATE_USE_CHAR,' +
  'Cs SURROGATE,Pd DASH_PUNCTUATION,Ps START_PUNCTUATION,Pe END_PUNCTUATION,Pc CONNECTOR_PUNCTUATION,' +
  'Po OTHER_PUNCTUATION,Sm MATH_SYMBOL,Sc CURRENCY_SYMBOL,Sk MODIFIER_SYMBOL,So OTHER_SYMBOL,' +
  'Pi INITIAL_PUNCTUATION,Pf FINAL_PUNCTUATION';

export const Unicode = openEnded(
  {
    isDigit: startsWith(/^\p{Nd}/u),
    isSpaceChar: startsWith(/^\p{Z}/u),
    isWhitespace: startsWith(/^(?![\u00a0\u2007\u202f\ufeff])\s/),
    isRTL: startsWith(/^[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc]/),
    isIdeograph: startsWith(/^\p{Ideographic}/u),
    isLetter: startsWith(/^\p{L}/u),
    isLowerCase: startsWith(/^\p{Ll}/u),
    isUpperCase: startsWith(/^\p{Lu}/u),
    getType(text: string): string {
      const holds = (each: string): boolean => new RegExp(`^\\p{${each.slice(0, 2)}}`, 'u').test(text);
      return `U_${CATEGORIES.split(',').find(holds)?.slice(3) ?? 'UNASSIGNED'}`;
    },
  },
  '@ohos.i18n.Unicode',
);

export const Normalizer = {
  getInstance(mode: number): object {
    if (!(mode >= 1 && mode <= 4)) throw parameterError('The mode must be a NormalizerMode.');
    return { normalize: (text: string) => text.normalize(['NFC', 'NFD', 'NFKC', 'NFKD'][mode - 1]) };
  },
};
