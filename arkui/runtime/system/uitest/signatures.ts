/** How uitest checks a call's arguments. */
import { businessError } from '../../host/errors';

/** The fields of each kind of record. `?` marks what may be left out, here and in a signature. */
const RECORDS: Readonly<Record<string, Record<string, string> | undefined>> = {
  Point: { x: 'int', y: 'int', displayId: 'int?' },
  Rect: { left: 'int', top: 'int', right: 'int', bottom: 'int', displayId: 'int?' },
  WindowFilter: {
    bundleName: 'string?',
    title: 'string?',
    focused: 'bool?',
    actived: 'bool?',
    active: 'bool?',
    displayId: 'int?',
  },
  InputTextMode: { paste: 'bool?', addition: 'bool?' },
  TouchOptions: { speed: 'int?', duration: 'int?', pressure: 'float?' },
  KeyOptions: { key1: 'int?', key2: 'int?' },
  TouchPadSwipeOptions: { stay: 'bool?', speed: 'int?' },
  WindowChangeOptions: { timeout: 'int?', bundleName: 'string?' },
  ComponentEventOptions: { timeout: 'int?', on: 'On?' },
  PenKeyOperationOptions: { point: 'Point?' },
};

function fits(value: unknown, written: string): boolean {
  const type = written.replace('?', '');
  if (value === undefined || value === null) return type !== written;
  const fields = RECORDS[type];
  if (fields) {
    const given = value as Record<string, unknown>;
    const isKnown = Object.keys(given).every((name) => name in fields);
    return typeof value === 'object' && isKnown && Object.keys(fields).every((name) => fits(given[name], fields[name]));
  }
  if (type === 'int' || type === 'signedInt') return Number.isInteger(value) && (type !== 'int' || Number(value) >= 0);
  const primitive = { float: 'number', bool: 'boolean', string: 'string', function: 'function' }[type];
  return primitive ? typeof value === primitive : (value as object).constructor.name === type;
}

/** The newer calls have a code of their own for a bad argument. */
export function badArgument(message: string, isNewer = false): Error {
  return businessError(isNewer ? 17000007 : 401, message);
}

/** `signature` lists types, with `|` between the forms of a call. One that starts with `!` is of a newer call. */
export function checkArguments(signature: string, args: unknown[]): void {
  const forms = signature.replace('!', '').split('|');
  const complaints = forms.map((form) => {
    const types = form.split(' ').filter(Boolean);
    const wrong = types.findIndex((type, at) => !fits(args[at], type));
    return args.length > types.length
      ? 'Illegal argument count'
      : wrong >= 0 && `Check arg${wrong} failed: Expect ${types[wrong]}`;
  });
  if (complaints.every(Boolean)) throw badArgument(String(complaints[0]), signature.startsWith('!'));
}

export const refused = (message = 'This device can not support this action'): Error => businessError(17000005, message);
