/** Locale tags. */
import { logReserved, placeOf } from '../../host/log';
import { profile } from '../../host/profile';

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

export class Locale {
  readonly language: string;
  readonly script: string;
  readonly region: string;
  readonly baseName: string;

  constructor(tag?: unknown) {
    this.baseName = chosenLocale(tag).replace(/-u-.*/, '');
    const [language, ...rest] = this.baseName.split('-');
    this.language = language;
    this.script = rest.find((part) => part.length === 4) ?? '';
    this.region = rest.find((part) => part.length < 4) ?? '';
  }

  maximize(): Locale {
    const [script, region] = this.language === 'zh' ? ['Hans', 'CN'] : ['Latn', 'US'];
    return new Locale([this.language, this.script || script, this.region || region].join('-'));
  }

  minimize(): Locale {
    return new Locale(this.language);
  }

  toString(): string {
    return this.baseName;
  }
}
