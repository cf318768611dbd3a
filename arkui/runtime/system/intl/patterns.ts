/** Unicode's date patterns such as `yyyy-MM-dd HH:mm`: writing by one, and finding the one for a set of fields. */
import { world } from './data';
import type { LocaleData } from './data';
import { fill, inDigits, literal, merged } from './formatter';
import type { Part } from './formatter';
import { DAY_MS, lunarDate, offsetName, offsetText, wallClock, zoneAt, zoneName } from './zones';
import { reportGap } from '../../host/gap';

/** All that decides how a pattern is written. */
export interface Setting {
  data: LocaleData;
  zone: string;
  system: string;
  isLunar?: boolean;
}

/** The letters of each field, from the largest field to the smallest. The first letter stands for them all. */
const FIELDS = {
  era: 'G',
  year: 'yYu',
  relatedYear: 'r',
  yearName: 'U',
  month: 'ML',
  day: 'dD',
  weekday: 'Ec',
  dayPeriod: 'aBb',
  hour: 'hHkK',
  minute: 'm',
  second: 's',
  fractionalSecond: 'S',
  timeZoneName: 'zZvOXx',
};
const DATE_LETTERS = /[GyYurUMLdDEc]/;

const fieldOf = (letter: string): [string, string] | undefined =>
  Object.entries(FIELDS).find(([, letters]) => letters.includes(letter));
export const kindOf = (run: string): string => fieldOf(run[0])?.[1][0] ?? run[0];

/** Runs of a letter, quoted texts, and what lies between them. */
export const piecesOf = (pattern: string): string[] =>
  pattern.match(/([a-zA-Z])\1*|'(?:[^']|'')*'?|[^a-zA-Z']+/g) ?? [];
export const isField = (piece: string): boolean => /^[a-zA-Z]/.test(piece);

const widthOf = (length: number): string => ({ 4: 'wide', 5: 'narrow' })[length] ?? 'abbreviated';

export function periodName({ periods, calendar }: LocaleData, hour: number, length = 3): string {
  const within = ([from, to]: number[]): boolean => (from < to ? hour >= from && hour < to : hour >= from || hour < to);
  const names = calendar.periods[widthOf(length)];
  return names[Object.keys(periods).find((name) => within(periods[name])) ?? ''] ?? names[hour < 12 ? 'am' : 'pm'];
}

function zoneText(run: string, time: number, { data, zone, system }: Setting): string {
  const [, offset = 0, isSummer = false] = zoneAt(zone, time) ?? [];
  if (/^(?:[Xx]+|Z{1,3}|Z{5})$/.test(run)) {
    const hasColon = run[0] === 'Z' ? run.length === 5 : run.length % 2 === 1;
    const text = hasColon ? offsetText(offset) : offsetText(offset).replace(':', '');
    return offset === 0 && /X|Z{5}/.test(run) ? 'Z' : /^[Xx]$/.test(run) ? text.replace(/:00|:/, '') : text;
  }
  const name = /[zv]/.test(run) ? zoneName(data, zone, isSummer, run.length > 3) : undefined;
  return name ?? inDigits(offsetName(data, offset, run.length > 3), system);
}

function lunarText(run: string, wall: Date): string | undefined {
  const date = lunarDate(wall);
  if (!date) return void reportGap('the Chinese calendar before 1900 or after 2100');
  const { year, month, day, isLeap } = date;
  const names = '正 二 三 四 五 六 七 八 九 十 十一 腊'.split(' ');
  const tens = day <= 10 ? '初' : day < 20 ? '十' : day === 20 ? '二' : day < 30 ? '廿' : '三';
  return {
    r: String(year),
    U: '庚辛壬癸甲乙丙丁戊己'[year % 10] + '申酉戌亥子丑寅卯辰巳午未'[year % 12],
    M: (isLeap ? '闰' : '') + (run.length > 2 ? `${names[month]}月` : month + 1),
    d: run.length > 2 ? tens + '十一二三四五六七八九'[day % 10] : String(day),
  }[run[0]];
}

function fieldText(run: string, time: number, wall: Date, setting: Setting): string {
  const [[letter], { length }, { calendar }] = [run, run, setting.data];
  const [year, month, weekday, hour] = [
    wall.getUTCFullYear(),
    wall.getUTCMonth(),
    wall.getUTCDay(),
    wall.getUTCHours(),
  ];
  if (kindOf(run) === 'z') return zoneText(run, time, setting);
  if (letter === 'B') return periodName(setting.data, hour, length);
  if (kindOf(run) === 'a') return calendar.periods[widthOf(length)][hour < 12 ? 'am' : 'pm'];
  const index = { G: Number(year > 0), E: weekday, M: length > 2 ? month : undefined }[kindOf(run)];
  if (index !== undefined) return calendar[letter as 'M'][widthOf(length)][index];
  const ofEra = year > 0 ? year : 1 - year;
  const number = {
    y: length === 2 ? ofEra % 100 : ofEra,
    M: month + 1,
    d: letter === 'd' ? wall.getUTCDate() : Math.floor((wall.getTime() - Date.UTC(year, 0, 0)) / DAY_MS),
    h: { h: hour % 12 || 12, K: hour % 12, k: hour || 24 }[letter] ?? hour,
    m: wall.getUTCMinutes(),
    s: wall.getUTCSeconds(),
    S: String(wall.getUTCMilliseconds()).padStart(3, '0').padEnd(length, '0').slice(0, length),
  }[kindOf(run)];
  if (number === undefined) reportGap(`the letter ${letter} in a date pattern`);
  return inDigits(String(number ?? '').padStart(length, '0'), setting.system);
}

export function partsOf(pattern: string, time: number, setting: Setting): Part[] {
  const wall = wallClock(setting.zone, time);
  const part = (piece: string): Part[] => {
    if (!isField(piece)) return literal(piece === "''" ? "'" : piece.replace(/^'|'$/g, '').replaceAll("''", "'"));
    const value = (setting.isLunar ? lunarText(piece, wall) : undefined) ?? fieldText(piece, time, wall, setting);
    return [{ type: fieldOf(piece[0])?.[0] ?? 'unknown', value }];
  };
  return merged(piecesOf(pattern).flatMap(part));
}

const isText = (run: string): boolean => /^(?:[GEcB]|[ML]{3})/.test(run);
const isTwelve = (run: string): boolean => /[hK]/.test(run);
const runOf = (runs: string[], kind: string): string | undefined => runs.find((run) => kindOf(run) === kind);

/** Of the skeletons that have just these fields, the one whose widths are nearest. */
export function nearest(skeletons: string[], runs: string[]): string | undefined {
  const distance = (skeleton: string): number => {
    const own = piecesOf(skeleton);
    const apart = (run: string): number => {
      const other = runOf(own, kindOf(run));
      if (!other || isTwelve(run) !== isTwelve(other)) return Infinity;
      const width = (each: string): number => (each[0] === 'E' ? Math.max(each.length, 3) : each.length);
      return Math.abs(width(run) - width(other)) + (isText(run) === isText(other) ? 0 : 100);
    };
    return own.length === runs.length ? runs.reduce((sum, run) => sum + apart(run), 0) : Infinity;
  };
  const distances = skeletons.map(distance);
  return skeletons[distances.findIndex((each) => each < Infinity && each === Math.min(...distances))];
}

/** Gives a pattern's fields the widths that were asked for, where its own skeleton has others. */
export function widened(pattern: string, skeleton: string, runs: string[]): string {
  const change = (piece: string): string => {
    const [wanted, own] = [runs, piecesOf(skeleton)].map((all) => isField(piece) && runOf(all, kindOf(piece)));
    if (!wanted || piece[0] === 'a') return piece;
    if (/[hz]/.test(kindOf(piece)))
      return wanted[0].repeat(Math.max(wanted.length, kindOf(piece) === 'h' ? piece.length : 0));
    const stays = /[ms]/.test(piece) || (own && own.length === wanted.length) || isText(piece) !== isText(wanted);
    return stays ? piece : piece[0].repeat(wanted.length);
  };
  return piecesOf(pattern).map(change).join('');
}

function patternOfHalf(data: LocaleData, runs: string[]): string {
  if (runs.length === 0) return '';
  const skeleton = nearest(Object.keys(data.skeletons), runs);
  if (skeleton) return widened(data.skeletons[skeleton], skeleton, runs);
  if (runs.length === 1) return runs[0];
  const extra = ['S', 'z', 'G', 'a', 'E'].map((kind) => runOf(runs, kind)).find(Boolean) ?? runs[runs.length - 1];
  const rest = patternOfHalf(
    data,
    runs.filter((run) => run !== extra),
  );
  if (extra[0] === 'S' && /s/.test(rest)) return rest.replace(/s+/, `$&${data.symbols.latn?.decimal}${extra}`);
  return fill(data.calendar.appended[kindOf(extra)] ?? '{0} {1}', rest, extra);
}

/** The fields of the date and those of the time, and the length of the pattern that joins the two. */
export function halvesOf(skeleton: string): [date: string[], time: string[], style: string] {
  const runs = piecesOf(skeleton).filter((run) => isField(run) && run[0] !== 'a');
  const width = runOf(runs, 'M')?.length;
  const style = width === 4 ? (runOf(runs, 'E') ? 'full' : 'long') : width === 3 ? 'medium' : 'short';
  return [runs.filter((run) => DATE_LETTERS.test(run)), runs.filter((run) => !DATE_LETTERS.test(run)), style];
}

export function bothHalves(data: LocaleData, style: string, date: string, time: string): string {
  return date && time ? fill(data.calendar.joinsAt[style], time, date) : date || time;
}

/** The Chinese calendar is written as Chinese writes it. */
function lunarPattern(runs: string[]): string {
  const [year, month, day, weekday = ''] = ['y', 'M', 'd', 'E'].map((kind) => runOf(runs, kind));
  const ofYear = !year ? '' : (month?.length ?? 4) > 3 || !day ? 'rU年' : 'r年';
  return ofYear + (month ? 'MMM' : '') + (!day ? '' : month ? 'd' : 'd日') + weekday;
}

export function patternFor({ data, isLunar }: Setting, skeleton: string): string {
  const [date, time, style] = halvesOf(skeleton);
  return bothHalves(data, style, isLunar ? lunarPattern(date) : patternOfHalf(data, date), patternOfHalf(data, time));
}

export const hourLetterIn = (region: string): string => world.hours[region] ?? 'H';
