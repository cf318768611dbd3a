// Writes runtime/sdk/cldr/: the part of Unicode's CLDR that `Intl` and `i18n` read.
//
//   npm install --prefix FOLDER cldr-{core,bcp47,dates-full,numbers-full,units-full,misc-full,localenames-full}@45.0.0
//   node arkui/tools/locale-data.cjs FOLDER/node_modules
//
// The platform has ICU 74, whose CLDR 44 hardly differs from 45. The Chinese calendar comes from Node's own ICU.
const fs = require('node:fs');
const path = require('node:path');

const LANGUAGES = 'ar bo de en es fr id it ja ko my pt ru th tr ug zh'.split(' ');
/** Each of these holds only what differs from the locale that is named beside it. */
const VARIANTS = {
  'ar-AE': 'ar',
  'ar-EG': 'ar',
  'en-GB': 'en',
  'en-IN': 'en-GB',
  'zh-Hant': 'zh',
  'zh-Hant-HK': 'zh-Hant',
};
/** What ECMA-402 allows, and what the platform's conversions name. */
const UNITS = new Set(
  (
    'acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram hectare hour ' +
    'inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian ' +
    'milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone terabit ' +
    'terabyte week yard year cup kelvin knot kilocalorie square-meter square-kilometer square-foot kilometer-per-hour ' +
    'meter-per-second mile-per-hour mile-per-gallon liter-per-kilometer millimole-per-liter'
  ).split(' '),
);
const [FIRST_LUNAR_YEAR, LAST_LUNAR_YEAR] = [1900, 2100];

const root = process.argv[2];
const out = path.join(__dirname, '../runtime/sdk/cldr');
const read = (file) => JSON.parse(fs.readFileSync(path.join(root, `cldr-${file}.json`), 'utf8'));
const supplement = (name) => read(`core/supplemental/${name}`).supplemental;

/** The entries for which `change` gives a key and a value. */
const each = (object, change) =>
  Object.fromEntries(
    Object.entries(object ?? {}).flatMap(([key, value]) => [change(key, value)].filter((it) => it?.[1])),
  );
const keep = (object, holds) => each(object, (key, value) => holds(key) && [key, value]);
const plain = (object) => keep(object, (key) => !/-alt-|-count-/.test(key));
const lists = (widths) => each(widths, (width, names) => [width, Object.values(plain(names))]);

/** Patterns by plural category, without those that are as `other` is. */
function counted(object, prefix) {
  const other = object?.[`${prefix}-count-other`];
  return each(object, (key, text) => {
    const count = key.startsWith(`${prefix}-count-`) && key.slice(`${prefix}-count-`.length);
    return count && !count.includes('-') && (count === 'other' || text !== other) && [count, text];
  });
}

const { currencyData } = supplement('currencyData');
const inUse = (spells) => spells.flatMap((spell) => Object.keys(spell).filter((code) => !spell[code]._to));
const CURRENCIES = new Set(Object.values(currencyData.region).flatMap(inUse));
const { likelySubtags } = supplement('likelySubtags');
const available = read('core/availableLocales').availableLocales.full;
const known = new Set(available.map((tag) => tag.split('-')[0]));
const likely = keep(likelySubtags, (tag) => known.has(tag.split('-')[0]) && !tag.startsWith('und'));
const SCRIPTS = new Set([...Object.values(likely).map((tag) => tag.split('-')[1]), 'Hani', 'Hira', 'Kana', 'Hang']);

function numbers({ numbers: all }, { currencies }) {
  const own = (name) => all[`${name}-numberSystem-${all.defaultNumberingSystem}`];
  const compact = (length) => {
    const patterns = own('decimalFormats')[length].decimalFormat;
    return Array.from({ length: 12 }, (_, index) => counted(patterns, `1${'0'.repeat(index + 3)}`));
  };
  return {
    numbers: {
      system: all.defaultNumberingSystem,
      leastGrouped: Number(all.minimumGroupingDigits),
      decimal: own('decimalFormats').standard,
      percent: own('percentFormats').standard,
      currency: own('currencyFormats').standard,
      accounting: own('currencyFormats').accounting,
      named: own('currencyFormats')['unitPattern-count-other'],
      range: own('miscPatterns').range,
      short: compact('short'),
      long: compact('long'),
    },
    symbols: each(all, (key, symbols) => key.startsWith('symbols-') && [key.split('-')[2], plain(symbols)]),
    currencies: each(currencies, (code, it) => {
      const narrow = it['symbol-alt-narrow'];
      const symbols = {
        symbol: it.symbol === code ? undefined : it.symbol,
        narrow: narrow === it.symbol ? undefined : narrow,
      };
      const counts = each(counted(it, 'displayName'), (count, text) => text !== it.displayName && [count, text]);
      return CURRENCIES.has(code) && [code, { name: it.displayName, ...symbols, ...counts }];
    }),
  };
}

function units(all) {
  const width = (name) => ({
    per: { other: all[name].per.compoundUnitPattern },
    ...each(all[name], (key, it) => {
      const unit = key.replace(/^\w+-/, '');
      return UNITS.has(unit) && [unit, { ...counted(it, 'unitPattern'), per: it.perUnitPattern }];
    }),
  });
  return { longUnits: width('long'), shortUnits: width('short'), narrowUnits: width('narrow') };
}

function dates({ months, days, dayPeriods, eras, dateFormats, timeFormats, dateTimeFormats, ...rest }) {
  const { availableFormats, intervalFormats, appendItems, ...joins } = dateTimeFormats;
  const texts = (styles) => each(plain(styles), (style, pattern) => [style, pattern._value ?? pattern]);
  return {
    calendar: {
      M: lists(months.format),
      L: lists(months['stand-alone']),
      E: lists(days.format),
      c: lists(days['stand-alone']),
      G: lists({ abbreviated: eras.eraAbbr, wide: eras.eraNames, narrow: eras.eraNarrow }),
      periods: each(dayPeriods.format, (width, names) => [width, plain(names)]),
      dates: texts(dateFormats),
      times: texts(timeFormats),
      joins,
      joinsAt: rest['dateTimeFormats-atTime'].standard,
      appended: { G: appendItems.Era, z: appendItems.Timezone, E: appendItems['Day-Of-Week'] },
      between: intervalFormats.intervalFormatFallback,
    },
    skeletons: keep(texts(availableFormats), (skeleton) => !/[QWw]/.test(skeleton)),
    intervals: each(plain(intervalFormats), (key, it) => !/[GBv]|Fallback/.test(key) && [key, plain(it)]),
  };
}

function locale(tag) {
  const main = (kit, file) => Object.values(read(`${kit}-full/main/${tag}/${file}`).main)[0];
  const names = (file) => main('localenames', file).localeDisplayNames;
  const [language] = tag.split('-');
  const rules = (file, type) =>
    each(supplement(file)[`plurals-type-${type}`][language], (key, rule) => [
      key.split('-')[2],
      rule.split(' @')[0].trim(),
    ]);
  const zones = main('dates', 'timeZoneNames').dates.timeZoneNames;
  const { languages } = names('languages');
  return {
    ...numbers(main('numbers', 'numbers'), main('numbers', 'currencies').numbers),
    ...units(main('units', 'units').units),
    ...dates(main('dates', 'ca-gregorian').dates.calendars.gregorian),
    plurals: { cardinal: rules('plurals', 'cardinal'), ordinal: rules('ordinals', 'ordinal') },
    periods: each(supplement('dayPeriods').dayPeriodRuleSet[language], (name, { _from, _before }) => [
      name,
      _from && [parseInt(_from), parseInt(_before)],
    ]),
    fields: each(main('dates', 'dateFields').dates.fields, (key, it) => {
      const words = each(
        it,
        (name, word) => name.startsWith('relative-type-') && [name.slice('relative-type-'.length), word],
      );
      const [future, past] = ['future', 'past'].map((way) =>
        counted(it[`relativeTime-type-${way}`], 'relativeTimePattern'),
      );
      return it.displayName && [key, { name: it.displayName, ...(future.other && { words, future, past }) }];
    }),
    lists: each(main('misc', 'listPatterns').listPatterns, (key, it) => [key.slice('listPattern-type-'.length), it]),
    zones: {
      offsets: { pattern: zones.gmtFormat, zero: zones.gmtZeroFormat },
      ...each({ ...zones.metazone, UTC: zones.zone.Etc.UTC }, (name, { long, short }) => [
        name,
        {
          long: [long?.standard ?? '', long?.daylight ?? ''],
          short: short && [short.standard ?? '', short.daylight ?? ''],
        },
      ]),
    },
    names: {
      language: keep(plain(languages), (code) => /^\w\w(?:-|$)|^(?:fil|yue)$/.test(code)),
      region: plain(names('territories').territories),
      script: keep(names('scripts').scripts, (code) => SCRIPTS.has(code)),
      calendar: plain(names('localeDisplayNames').types?.calendar),
      pattern: names('localeDisplayNames').localeDisplayPattern,
    },
    index: { letters: main('misc', 'characters').characters.index?.replace(/[[\]{}]/g, '') },
  };
}

/** For each year: its first day, counted from 1970; its leap month, or 0; and a digit for each month, 1 if it has 30 days. */
function lunarYears() {
  const format = new Intl.DateTimeFormat('en-u-ca-chinese', {
    timeZone: 'UTC',
    year: 'numeric',
    month: 'numeric',
    day: 'numeric',
  });
  const years = [];
  for (let day = Date.UTC(FIRST_LUNAR_YEAR, 0, 31) / 864e5; ;) {
    const field = (at, type) => format.formatToParts(at * 864e5).find((part) => part.type === type).value;
    const [month, isLong] = [field(day, 'month'), field(day + 29, 'day') === '30'];
    if (Number(field(day, 'relatedYear')) > LAST_LUNAR_YEAR) return years;
    if (month === '1') years.push([day, 0, '']);
    if (month.endsWith('bis')) years.at(-1)[1] = parseInt(month);
    years.at(-1)[2] += Number(isLong);
    day += isLong ? 30 : 29;
  }
}

/** A term such as `231 * in3_to_m3 / 16`, in which all that follows the stroke divides. */
function valueOf(term) {
  const factor = (name) =>
    Number.isNaN(Number(name)) ? valueOf(supplement('units').unitConstants[name.trim()]._value) : Number(name);
  const [above, below = 1] = term
    .split('/')
    .map((side) => side.split('*').reduce((product, name) => product * factor(name), 1));
  return above / below;
}

function world() {
  const { weekData } = supplement('weekData');
  const zonesIn = (tree, prefix) =>
    Object.entries(tree).flatMap(([name, it]) =>
      Array.isArray(it) ? [[prefix + name, it.at(-1).usesMetazone]] : zonesIn(it, `${prefix}${name}/`),
    );
  const present = Object.fromEntries(zonesIn(supplement('metaZones').metaZones.metazoneInfo.timezone, ''));
  const spellings = Object.values(read('bcp47/bcp47/timezone').keyword.u.tz).map((it) => it._alias?.split(' ') ?? []);
  const metazones = spellings.flatMap((all) =>
    all.map((name) => [name, all[0] === 'Etc/UTC' ? 'UTC' : !present[all[0]]?._to && present[all[0]]?._mzone]),
  );
  const aliases = supplement('aliases').metadata.alias.languageAlias;
  return {
    locales: { all: available.join(' '), ours: [...LANGUAGES, ...Object.keys(VARIANTS)].join(' ') },
    likely,
    digits: each(supplement('numberingSystems').numberingSystems, (name, it) => [name, it._digits]),
    decimals: each(currencyData.fractions, (code, it) => CURRENCIES.has(code) && [code, it._digits]),
    firstDay: keep(plain(weekData.firstDay), (region) => weekData.firstDay[region] !== 'mon'),
    firstWeek: keep(weekData.minDays, (region) => weekData.minDays[region] !== '1'),
    hours: each(supplement('timeData').timeData, (region, it) => it._preferred !== 'H' && [region, it._preferred]),
    regionCodes: each(supplement('codeMappings').codeMappings, (code, it) => code.length === 2 && [code, it._alpha3]),
    languageCodes: each(
      aliases,
      (code, it) => it._reason === 'overlong' && code.length === 3 && [it._replacement, code],
    ),
    conversions: each(
      supplement('units').convertUnits,
      (unit, it) => UNITS.has(unit) && [unit, [it._baseUnit, valueOf(it._factor ?? '1'), valueOf(it._offset ?? '0')]],
    ),
    metazones: each(Object.fromEntries(metazones), (name, metazone) => [name, metazone]),
    lunar: { years: lunarYears() },
  };
}

/** Each section is on a line of its own. */
function write(name, sections) {
  const lines = Object.entries(sections).map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`);
  fs.writeFileSync(path.join(out, `${name}.json`), `{\n${lines.join(',\n')}\n}\n`);
}

fs.mkdirSync(out, { recursive: true });
write('world', world());
for (const tag of LANGUAGES) write(tag, locale(tag));
for (const [tag, parent] of Object.entries(VARIANTS)) {
  const inherited = locale(parent);
  const differing = (section, entries) =>
    keep(entries, (key) => JSON.stringify(entries[key]) !== JSON.stringify(inherited[section][key]));
  write(tag, { parent, ...each(locale(tag), (section, entries) => [section, differing(section, entries)]) });
}
fs.copyFileSync(path.join(root, 'cldr-core/LICENSE'), path.join(out, 'LICENSE'));
