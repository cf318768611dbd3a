/** Turns XML into objects. */
import { openEnded } from '../host/gap';
import { tokens } from './util/xml-tokens';
import type { Token } from './util/xml-tokens';

type Node = Record<string, unknown>;

/** The option that leaves out each kind of part. */
const IGNORED_BY: Partial<Record<Token['kind'], string>> = {
  ...{ declaration: 'ignoreDeclaration', instruction: 'ignoreInstruction', comment: 'ignoreComment' },
  ...{ cdata: 'ignoreCDATA', doctype: 'ignoreDoctype', text: 'ignoreText' },
};

function convert(xml: string, options: Node = {}): Node {
  const key = (name: string): string => (options[`${name}Key`] as string | undefined) ?? `_${name}`;
  const open: Node[] = [{}];
  for (const { kind, name, text, attributes } of tokens(xml)) {
    const parent = open[open.length - 1];
    const add = (type: string, node: Node): Node => {
      const typed = { [key('type')]: type, ...node };
      ((parent[key('elements')] ??= []) as Node[]).push(typed);
      return typed;
    };
    const given = attributes.length > 0 &&
      !options.ignoreAttributes && { [key('attributes')]: Object.fromEntries(attributes) };
    if (options[IGNORED_BY[kind] ?? ''] || (kind === 'text' && text.trim() === '')) continue;
    if (kind === 'declaration') parent[key('declaration')] = { ...given };
    else if (kind === 'start') open.push(add('element', { [key('name')]: name, ...given }));
    else if (kind === 'end') open.splice(Math.max(open.length - 1, 1));
    else add(kind, { ...(name && { [key('name')]: name }), [key(kind)]: options.trim ? text.trim() : text });
  }
  return open[0];
}

export class ConvertXML {
  convert = convert;
  convertToJSObject = convert;
  fastConvertToJSObject = convert;
  largeConvertToJSObject = convert;
}
openEnded(ConvertXML, '@ohos.convertxml.ConvertXML');
