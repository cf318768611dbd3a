/** What the formatters of `Intl` share: their options, and text in parts. */
import { world } from './data';
import { optionsOf, rangeError, supportedLocalesOf, writtenLocale } from './locale';
import type { Options, Written } from './locale';

export interface Part {
  type: string;
  value: string;
  unit?: string;
}

export const literal = (value: string): Part[] => (value ? [{ type: 'literal', value }] : []);
export const joined = (parts: Part[]): string => parts.map(({ value }) => value).join('');

/** Makes one part of each run of literal text. */
export function merged(parts: Part[]): Part[] {
  const all: Part[] = [];
  for (const part of parts) {
    const last = all.at(-1);
    if (last?.type === 'literal' && part.type === 'literal') last.value += part.value;
    else all.push({ ...part });
  }
  return all;
}

/** Puts parts into a pattern such as `{0} and {1}`. */
export function filled(pattern: string, values: Part[][], around = literal): Part[] {
  return pattern.split(/\{(\d)\}/).flatMap((piece, at) => (at % 2 === 1 ? values[Number(piece)] : around(piece)));
}

export const fill = (pattern: string, ...values: string[]): string => joined(filled(pattern, values.map(literal)));

export class Formatter {
  /** `@ohos.intl` passes over an option that `Intl` refuses. */
  static readonly isLenient: boolean = false;
  static readonly supportedLocalesOf = supportedLocalesOf;

  protected readonly _locale: Written;
  protected readonly _given: Options;
  protected readonly _isLenient: boolean;
  /** What `resolvedOptions` gives, in the order in which it was read. */
  readonly _options: Options;

  constructor(locales: unknown, options?: Options) {
    this._locale = writtenLocale(locales);
    this._given = optionsOf(this._locale.tag, options);
    this._isLenient = new.target.isLenient;
    this._options = { locale: this._locale.tag };
  }

  private _take<T extends Options[string]>(name: string, value: T | undefined, usual: T): T {
    if (value === undefined && this._given[name] !== undefined && !this._isLenient)
      throw rangeError(`Value ${this._given[name]} out of range for the option ${name}`);
    if ((value ?? usual) !== undefined) this._options[name] = value ?? usual;
    return value ?? usual;
  }

  /** One of the words in `allowed`. */
  protected _choice<T extends string | undefined>(name: string, allowed: string, usual?: T): string | T {
    return this._take<string | T>(
      name,
      allowed.split(' ').find((word) => word === this._given[name]),
      usual as T,
    );
  }

  protected _count<T extends number | undefined>(name: string, least: number, most: number, usual?: T): number | T {
    const count = Math.floor(Number(this._given[name]));
    return this._take<number | T>(name, count >= least && count <= most ? count : undefined, usual as T);
  }

  protected _numberingSystem(): string {
    const given = String(this._given.numberingSystem);
    return (this._options.numberingSystem = world.digits[given] ? given : this._locale.data.numbers.system);
  }

  resolvedOptions(): object {
    return { ...this._options };
  }
}

export function inDigits(text: string, system: string): string {
  if (system === 'latn') return text;
  const digits = [...(world.digits[system] ?? '')];
  return text.replace(/\d/g, (digit) => digits[Number(digit)]);
}
