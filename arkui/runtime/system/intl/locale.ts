/** Locale tags: their parts, their likeliest completions, and the data that serves each. */
import { dataOf, world } from './data';
import type { LocaleData } from './data';
import { platformError } from '../../host/errors';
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

const TAG =
  /^([a-z]{2,3}|[a-z]{5,8})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?((?:-(?:[a-z\d]{5,8}|\d[a-z\d]{3}))*)((?:-[a-wyz\d](?:-[a-z\d]{2,8})+)*(?:-x(?:-[a-z\d]{1,8})+)?)$/;

export const rangeError = (message: string): Error => platformError(new RangeError(message));
export const isTag = (text: unknown): text is string => typeof text === 'string' && TAG.test(text.toLowerCase());

function partsOf(tag: string): string[] {
  const [, language, script = '', region = '', variants, extensions] = TAG.exec(tag.toLowerCase()) ?? [];
  if (!language) throw rangeError('invalid locale');
  return [language, script.charAt(0).toUpperCase() + script.slice(1), region.toUpperCase(), variants, extensions];
}

/** The tags that a caller has given, each in its usual case. */
export function canonicalTags(locales: unknown): string[] {
  const isOne = typeof locales === 'string' || locales instanceof Locale;
  const given = isOne ? [locales] : Array.from((locales ?? []) as ArrayLike<unknown>);
  const written = given.map((tag) => partsOf(String(tag)));
  return [...new Set(written.map((parts) => parts.slice(0, 3).filter(Boolean).join('-') + parts[3] + parts[4]))];
}

const has = (list: string, tag: string): boolean => ` ${list} `.includes(` ${tag} `);
const isKnown = (tag: string): boolean => has(world.locales.all, tag.split('-')[0]);

export const supportedLocalesOf = (locales: unknown): string[] => canonicalTags(locales).filter(isKnown);

/** The options that a tag such as `zh-CN-u-hc-h12` carries, under those that the caller has given. */
export function optionsOf(tag: string, given?: Options): Options {
  const extension = /-u(-.*)/.exec(tag.toLowerCase())?.[1] ?? '';
  const carried = Object.entries(KEYS).flatMap(([name, key]) => {
    const value = new RegExp(`-${key}((?:-\\w{3,})*)(?!\\w)`).exec(extension)?.[1].slice(1);
    return value === undefined ? [] : [[name, name === 'numeric' ? value !== 'false' : value]];
  });
  return Object.fromEntries([...carried, ...Object.entries(given ?? {}).filter(([, value]) => value !== undefined)]);
}

export class Locale {
  readonly language: string;
  readonly script: string | undefined;
  readonly region: string | undefined;
  readonly baseName: string;
  readonly numeric: boolean = false;
  private readonly _options: Options;

  constructor(locale: unknown, options?: Options) {
    const [language, script, region, variants] = partsOf(String(locale));
    const given = optionsOf(String(locale), options);
    const parts = [given.language ?? language, given.script ?? script, given.region ?? region];
    [this.baseName] = canonicalTags(parts.filter(Boolean).join('-') + variants);
    [this.language, this.script, this.region] = partsOf(this.baseName).map((part) => part || undefined) as string[];
    this._options = Object.fromEntries(Object.entries(given).filter(([name]) => name in KEYS));
    Object.assign(this, this._options);
  }

  private _with(parts: unknown[]): this {
    return new (this.constructor as new (...args: unknown[]) => this)(parts.filter(Boolean).join('-'), this._options);
  }

  maximize(): this {
    const { language, script, region } = this;
    const likely = [script, region].map((part) => world.likely[`${language}-${part}`]).find(Boolean);
    const [, usualScript, usualRegion] = (likely ?? world.likely[language] ?? '').split('-');
    return this._with([language, script || usualScript, region || usualRegion]);
  }

  /** The shortest tag that stands for the same locale. */
  minimize(): this {
    const whole = this.maximize();
    const { language, script, region } = whole;
    const shorter = [[language], [language, region], [language, script]].map((parts) => this._with(parts));
    return shorter.find((each) => each.maximize().baseName === whole.baseName) ?? whole;
  }

  toString(): string {
    const keywords = Object.entries(KEYS).flatMap(([name, key]) =>
      name in this._options ? [`-${key}-${this._options[name]}`.replace(/-true$/, '')] : [],
    );
    return this.baseName + (keywords.length > 0 ? `-u${keywords.join('')}` : '');
  }
}

/** The locale in which a formatter writes. */
export interface Written {
  tag: string;
  language: string;
  region: string;
  data: LocaleData;
}

/** The regions whose English is America's. That of the others is nearer to Britain's. */
const AMERICAN = 'US AS BI CN GU MH MP PH PR UM VI';

const settled = new Map<string, [Written, isApproximate: boolean]>();

function settle(tag: string): [Written, boolean] {
  const { language, script, region = '' } = new Locale(tag).maximize();
  const usual = world.likely[language]?.split('-') ?? [];
  const names = [[script, region], [script], [region], []].map((parts) => [language, ...parts].join('-'));
  const exact = names.find((name) => has(world.locales.all, name) && name !== `${language}-${usual[1]}`);
  const ours = names.find((name) => has(world.locales.ours, name));
  const name = ours === 'en' && exact !== ours && !has(AMERICAN, region) ? 'en-GB' : (ours ?? 'en');
  const isApproximate = !ours || (exact !== ours && region !== usual[2] && language !== 'zh');
  return [{ tag, language, region, data: dataOf(name) }, isApproximate];
}

/** The first of the caller's locales that exists, or else the app's. One for which we have no data is a gap. */
export function writtenLocale(locales?: unknown): Written {
  const tag = supportedLocalesOf(locales)[0] ?? profile.locale;
  const [written, isApproximate] = settled.get(tag) ?? settle(tag);
  settled.set(tag, [written, isApproximate]);
  if (isApproximate) logReserved('Gap', `Intl(locale ${tag})`, placeOf(new Error().stack));
  return written;
}
