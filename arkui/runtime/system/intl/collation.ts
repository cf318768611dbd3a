/** `Intl.Collator`. GB 2312 lists the 3,755 commonest characters by their Pinyin, which gives Chinese its order. */
import { chosenLocale, optionsOf, reportOtherOptions } from './locale';
import type { Options } from './locale';

const [FIRST_BY_PINYIN, LAST_BY_PINYIN] = [0xb0a1, 0xd7f9];
/** The first character that is read with each initial. */
const INITIALS = { letters: 'ABCDEFGHJKLMNOPQRSTWXYZ', characters: '啊芭擦搭蛾发噶哈击喀垃妈拿哦啪期然撒塌挖昔压匝' };

function pinyinRank(character: string): number | undefined {
  const [high, low] = new Uint8Array(__codec.encode(character, 'gbk') ?? new ArrayBuffer(0));
  const code = high * 256 + low;
  return code >= FIRST_BY_PINYIN && code <= LAST_BY_PINYIN ? code - FIRST_BY_PINYIN : undefined;
}

/** The Latin letter under which a text is filed. */
export function initialOf(text: string): string | undefined {
  const first = text.normalize('NFD').charAt(0).toUpperCase();
  if (/[A-Z]/.test(first)) return first;
  const rank = pinyinRank(first) ?? -1;
  return INITIALS.letters[[...INITIALS.characters].findLastIndex((each) => (pinyinRank(each) ?? 0) <= rank)];
}

const order = (one: string, other: string): number => Number(one > other) - Number(one < other);
const unaccented = (text: string): string =>
  /[^ -~]/.test(text) ? text.normalize('NFD').replace(/\p{M}/gu, '') : text;

export class Collator {
  private readonly _locale: string;
  private readonly _options: Options;

  constructor(locales?: unknown, options?: Options) {
    this._locale = chosenLocale(locales);
    this._options = optionsOf(this._locale, options);
    reportOtherOptions('Collator', this._options, { collation: ['default', 'pinyin'], ignorePunctuation: [false] });
  }

  /** Text that sorts by its code units as the original should, apart from accents and case. */
  private _key(text: string): string {
    let key = unaccented(text.toLowerCase());
    if (this._options.numeric) key = key.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
    if (!this._locale.startsWith('zh')) return key;
    return key.replace(/[\u4e00-\u9fff]/g, (each) =>
      String.fromCharCode(pinyinRank(each) === undefined ? each.charCodeAt(0) : 0x3400 + (pinyinRank(each) ?? 0)),
    );
  }

  compare = (first: unknown, second: unknown): number => {
    const [one, other] = [String(first), String(second)];
    if (one === other) return 0;
    const base = order(this._key(one), this._key(other));
    if (base !== 0 || this._options.sensitivity === 'base') return base;
    const { sensitivity, caseFirst } = this._options;
    const accents = sensitivity === 'case' ? 0 : order(one.toLowerCase(), other.toLowerCase());
    if (accents !== 0 || sensitivity === 'accent') return accents;
    const [plain, otherPlain] = [unaccented(one), unaccented(other)];
    return caseFirst === 'upper' ? order(plain, otherPlain) : order(otherPlain, plain);
  };

  resolvedOptions(): Options {
    return { locale: this._locale, usage: 'sort', ...this._options };
  }
}
