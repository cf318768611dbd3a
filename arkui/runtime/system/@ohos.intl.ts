/** The formatters of `Intl` under their older names, which pass over a locale or an option that makes no sense. */
import * as collation from './intl/collation';
import * as dates from './intl/dates';
import * as locales from './intl/locale';
import * as numbers from './intl/numbers';
import * as words from './intl/words';
import { profile } from '../host/profile';

const tagsIn = (given: unknown): string[] =>
  [given]
    .flat()
    .map((tag) => String(tag ?? '').replaceAll('_', '-'))
    .filter(locales.isTag);

function lenient(type: new (tags: unknown, options?: locales.Options) => object): unknown {
  return class extends type {
    static readonly isLenient = true;

    constructor(tags?: unknown, options?: locales.Options) {
      super(tagsIn(tags), options);
    }
  };
}

export const Collator = lenient(collation.Collator);
export const DateTimeFormat = lenient(dates.DateTimeFormat);
export const NumberFormat = lenient(numbers.NumberFormat);
export const PluralRules = lenient(words.PluralRules);
export const RelativeTimeFormat = lenient(words.RelativeTimeFormat);

export class Locale extends locales.Locale {
  constructor(tag?: unknown, options?: locales.Options) {
    super(tagsIn(tag)[0] ?? profile.locale, options);
    const fields = this as unknown as locales.Options;
    for (const name of ['script', 'region', 'calendar', 'collation', 'hourCycle', 'caseFirst', 'numberingSystem'])
      fields[name] ??= '';
  }
}
