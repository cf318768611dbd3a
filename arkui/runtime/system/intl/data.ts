/** The locale data in `sdk/cldr/`, which `tools/locale-data.cjs` takes from Unicode's CLDR. */

type Table<T> = Readonly<Record<string, T>>;
type Sparse<T> = Table<T | undefined>;

/** Texts by plural category. `other` stands for those that are left out. */
export type Counted = Sparse<string>;

export interface LocaleData {
  numbers: Table<string> & { leastGrouped: number; short: Counted[]; long: Counted[] };
  symbols: Sparse<Table<string>>;
  currencies: Sparse<Counted>;
  longUnits: Sparse<Counted>;
  shortUnits: Sparse<Counted>;
  narrowUnits: Sparse<Counted>;
  calendar: Record<'M' | 'L' | 'E' | 'c' | 'G', Table<string[]>> &
    Record<'dates' | 'times' | 'joins' | 'joinsAt' | 'appended', Table<string>> & {
      periods: Table<Table<string>>;
      between: string;
    };
  skeletons: Table<string>;
  intervals: Table<Sparse<string>>;
  plurals: Table<Table<string>>;
  /** The hours at which each part of the day begins and ends. */
  periods: Table<[number, number]>;
  fields: Sparse<{ name: string; words: Sparse<string>; future?: Counted; past?: Counted }>;
  lists: Table<Table<string>>;
  /** Each name is given for standard and for summer time. */
  zones: Sparse<Sparse<string[]>> & { offsets: { pattern: string; zero: string } };
  names: Table<Sparse<string>>;
  index: { letters?: string };
}

interface World {
  locales: { all: string; ours: string };
  likely: Sparse<string>;
  digits: Sparse<string>;
  decimals: Sparse<string>;
  firstDay: Sparse<string>;
  firstWeek: Sparse<string>;
  hours: Sparse<string>;
  regionCodes: Sparse<string>;
  languageCodes: Sparse<string>;
  conversions: Sparse<[base: string, factor: number, offset: number]>;
  metazones: Sparse<string>;
  /** From 1900 on: a year's first day, its leap month or 0, and for each month 1 if it has 30 days. */
  lunar: { years: [day: number, leap: number, months: string][] };
}

export const world = JSON.parse(__locale.data('world') ?? '') as World;

const loaded = new Map<string, LocaleData>();

/** `name` is one of `world.locales.ours`. */
export function dataOf(name: string): LocaleData {
  let data = loaded.get(name);
  if (!data) {
    const { parent, ...own } = JSON.parse(__locale.data(name) ?? '') as LocaleData & { parent?: string };
    const merged = ([section, entries]: [string, object]): [string, object] => [
      section,
      { ...entries, ...own[section as keyof LocaleData] },
    ];
    data = parent ? (Object.fromEntries(Object.entries(dataOf(parent)).map(merged)) as unknown as LocaleData) : own;
    loaded.set(name, data);
  }
  return data;
}
