/** `Intl.Collator`. GB 2312 lists the 3,755 commonest characters by their Pinyin, which gives Chinese its order. */
import { Formatter } from './formatter';
import type { Options } from './locale';
import { reportGap } from '../../host/gap';
import { profile } from '../../host/profile';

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

export class Collator extends Formatter {
  constructor(locales?: unknown, options?: Options) {
    super(locales, options);
    const { ignorePunctuation, numeric, collation = 'default' } = this._given;
    this._choice('usage', 'sort search', 'sort');
    this._choice('sensitivity', 'base accent case variant', 'variant');
    Object.assign(this._options, {
      ignorePunctuation: Boolean(ignorePunctuation),
      collation,
      numeric: Boolean(numeric),
    });
    this._choice('caseFirst', 'upper lower false', 'false');
    if (collation !== 'default' && collation !== 'pinyin') reportGap(`Intl.Collator(collation ${collation})`);
  }

  /** Text that sorts by its code units as the original should, apart from accents and case. */
  private _key(text: string): string {
    let key = unaccented(text.toLowerCase());
    if (this._options.numeric) key = key.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
    if (this._locale.language !== 'zh') return key;
    return key.replace(/[\u4e00-\u9fff]/g, (each) =>
      String.fromCharCode(pinyinRank(each) === undefined ? each.charCodeAt(0) : 0x3400 + (pinyinRank(each) ?? 0)),
    );
  }

  compare = (first: unknown, second: unknown): number => {
    const [one, other] = [first, second].map((text) =>
      this._options.ignorePunctuation ? String(text).replace(/[\p{P}\s]/gu, '') : String(text),
    );
    if (one === other) return 0;
    const base = order(this._key(one), this._key(other));
    if (base !== 0 || this._options.sensitivity === 'base') return base;
    const { sensitivity, caseFirst } = this._options;
    const accents = sensitivity === 'case' ? 0 : order(one.toLowerCase(), other.toLowerCase());
    if (accents !== 0 || sensitivity === 'accent') return accents;
    const [plain, otherPlain] = [unaccented(one), unaccented(other)];
    return caseFirst === 'upper' ? order(plain, otherPlain) : order(otherPlain, plain);
  };
}

const usual = new Map<string, Collator>();

/** `localeCompare`, which a sort calls very often. */
export function compareText(one: string, other: string, locales?: unknown, options?: Options): number {
  const key = `${profile.locale} ${String(locales)} ${JSON.stringify(options)}`;
  const collator = usual.get(key) ?? new Collator(locales, options);
  usual.set(key, collator);
  return collator.compare(one, other);
}
