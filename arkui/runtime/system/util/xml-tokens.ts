/** Splits XML into its tags, texts and other parts. Entities that a DTD declares are left as they are written. */
import { libraryError } from './errors';

export interface Token {
  kind: 'declaration' | 'instruction' | 'comment' | 'cdata' | 'doctype' | 'start' | 'end' | 'text';
  name: string;
  text: string;
  attributes: [string, string][];
  /** A tag that closes itself gives a start and an end. */
  isEmpty: boolean;
  /** The offset just after it. */
  end: number;
}

const ENTITIES: Record<string, string | undefined> = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };

const PARTS: [Token['kind'], RegExp][] = [
  ['text', /()([^<]+)/y],
  ['end', /<\/([^\s>]+)()\s*>/y],
  ['start', /<([^\s/>!?]+)((?:[^>"']|"[^"]*"|'[^']*')*)>/y],
  ['comment', /<!--()([^]*?)-->/y],
  ['cdata', /<!\[CDATA\[()([^]*?)\]\]>/y],
  ['doctype', /<!DOCTYPE\s*()([^>[]*(?:\[[^\]]*\])?)\s*>/iy],
  ['declaration', /<\?(xml)\s([^]*?)\?>/y],
  ['instruction', /<\?([^\s?]+)\s*([^]*?)\?>/y],
];

function unescaped(text: string): string {
  return text.replace(/&(#x[\da-f]{1,5}|#\d{1,6}|\w+);/gi, (whole, name: string) =>
    name.startsWith('#') ? String.fromCodePoint(Number(name.replace('#', '0'))) : (ENTITIES[name] ?? whole),
  );
}

function partAt(xml: string, offset: number, code: number): [Token['kind'], RegExpExecArray] {
  for (const [kind, pattern] of PARTS) {
    pattern.lastIndex = offset;
    const found = pattern.exec(xml);
    if (found) return [kind, found];
  }
  const end = { '<!-': '--', '<![': ']]>' }[xml.slice(offset, offset + 3)] ?? (xml[offset + 1] === '?' ? '?>' : '>');
  throw libraryError(code, `Cannot find the '${end}' in xml string.`);
}

/** `code` is that of the error for a part that does not end. */
export function* tokens(xml: string, code = 10200002): Generator<Token> {
  for (let end = 0; end < xml.length;) {
    const [kind, [whole, name, inner]] = partAt(xml, end, code);
    end += whole.length;
    const hasAttributes = kind === 'start' || kind === 'declaration';
    const pairs = hasAttributes ? [...inner.matchAll(/([^\s=]+)\s*=\s*(?:"([^"]*)"|'([^']*)')/g)] : [];
    const attributes = pairs.map(([, key, double, single]): [string, string] => [key, unescaped(double ?? single)]);
    const text = hasAttributes ? '' : kind === 'text' ? unescaped(inner) : inner;
    const token = { kind, name, text, attributes, isEmpty: kind === 'start' && inner.endsWith('/'), end };
    yield token;
    if (token.isEmpty) yield { ...token, kind: 'end', attributes: [], isEmpty: false };
  }
}
