/** The global `Intl`. */
import { openEnded } from '../../host/gap';
import { DateTimeFormat } from './dates';
import { Collator } from './collation';
import { Locale, canonicalTags } from './locale';
import { NumberFormat } from './numbers';
import { DisplayNames, ListFormat, PluralRules, RelativeTimeFormat } from './words';

/** These three may be called without `new`. */
function callable<T extends new (...args: never[]) => object>(type: T): T {
  return new Proxy(type, { apply: (target, _, args) => Reflect.construct(target, args) });
}

export const Intl = openEnded(
  {
    Collator: callable(Collator),
    DateTimeFormat: callable(DateTimeFormat),
    NumberFormat: callable(NumberFormat),
    DisplayNames,
    ListFormat,
    Locale,
    PluralRules,
    RelativeTimeFormat,
    getCanonicalLocales: canonicalTags,
  },
  'Intl',
);
