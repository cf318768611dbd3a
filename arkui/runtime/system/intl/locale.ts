/** Locale tags, and what the formatters cannot write. */
import { reportGap } from '../../host/gap';
import { logReserved, placeOf } from '../../host/log';
import { profile } from '../../host/profile';

export type Options = Record<string, string | boolean | number | undefined>;

/** The key of each option in the `-u-` part of a tag. */
const KEYS = {
  calendar: 'ca',
  collation: 'co',
  hourCycle: 'hc',
  caseFirst: 'kf',
  numeric: 'kn',
  numberingSystem: 'nu',
};

/** The first of the locales that a caller has given, or else the app's. */
export function chosenLocale(locales: unknown): string {
  const first: unknown = Array.isArray(locales) ? locales[0] : locales;
  return first ? String(first).replaceAll('_', '-') : profile.locale;
}

/** As `chosenLocale`, for a formatter. Only Chinese and English are written in their own ways. */
export function writtenLocale(locales: unknown): string {
  const locale = chosenLocale(locales);
  if (!/^(?:zh|en)\b/i.test(locale)) logReserved('Gap', `Intl(locale ${locale})`, placeOf(new Error().stack));
  return locale;
}

/** The options that a tag such as `zh-CN-u-hc-h12` carries, under those that the caller has given. */
export function optionsOf(tag: string, given?: Options): Options {
  const extension = /-u(-.*)/.exec(tag.toLowerCase())?.[1] ?? '';
  const carried = Object.entries(KEYS).flatMap(([name, key]) => {
    const value = new RegExp(`-${key}((?:-\\w{3,})*)(?!\\w)`).exec(extension)?.[1].slice(1);
    return value === undefined ? [] : [[name, name === 'numeric' ? value !== 'false' : value]];
  });
  return Object.fromEntries([...carried, ...Object.entries(given ?? {}).filter(([, value]) => value !== undefined)]);
}

/** Makes a gap of each option in `honoured` that is set to a value which is not listed there. */
export function reportOtherOptions(type: string, options: Options, honoured: Record<string, unknown[]>): void {
  for (const [name, values] of Object.entries(honoured)) {
    const value = options[name];
    if (value !== undefined && !values.includes(value)) reportGap(`Intl.${type}(${name} ${value})`);
  }
}

export class Locale {
  readonly language: string;
  readonly script: string;
  readonly region: string;
  readonly baseName: string;
  readonly calendar: string = '';
  readonly collation: string = '';
  readonly hourCycle: string = '';
  readonly caseFirst: string = '';
  readonly numberingSystem: string = '';
  readonly numeric: boolean = false;
  private readonly _options: Options;

  constructor(locale?: unknown, options?: Options) {
    const tag = chosenLocale(locale);
    const given = optionsOf(tag, options);
    const [language, ...rest] = tag
      .toLowerCase()
      .replace(/-\w-.*/, '')
      .split('-');
    const script = String(given.script ?? rest.find((part) => part.length === 4) ?? '');
    this.language = String(given.language ?? language);
    this.script = script.charAt(0).toUpperCase() + script.slice(1);
    this.region = String(given.region ?? rest.find((part) => part.length < 4) ?? '').toUpperCase();
    const variants = rest.filter((part) => part.length > 4);
    this.baseName = [this.language, this.script, this.region, ...variants].filter(Boolean).join('-');
    this._options = Object.fromEntries(Object.entries(given).filter(([name]) => name in KEYS));
    Object.assign(this, this._options);
  }

  maximize(): Locale {
    const chinese = writtenLocale(this.language) === 'zh';
    const traditional = this.script ? this.script === 'Hant' : /TW|HK|MO/.test(this.region);
    const [script, region] = !chinese ? ['Latn', 'US'] : traditional ? ['Hant', 'TW'] : ['Hans', 'CN'];
    return new Locale([this.language, this.script || script, this.region || region].join('-'), this._options);
  }

  /** The shortest tag that stands for the same locale. */
  minimize(): Locale {
    const { language, script, region, baseName } = this.maximize();
    const shorter = [language, `${language}-${region}`, `${language}-${script}`];
    return new Locale(
      shorter.find((tag) => new Locale(tag).maximize().baseName === baseName) ?? baseName,
      this._options,
    );
  }

  toString(): string {
    const keywords = Object.entries(KEYS).flatMap(([name, key]) =>
      name in this._options ? [`-${key}-${this._options[name]}`] : [],
    );
    return this.baseName + (keywords.length > 0 ? `-u${keywords.join('')}` : '');
  }
}
