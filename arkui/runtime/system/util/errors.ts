/** The errors of the language's base library: `util`, `buffer`, `url`, `uri` and JSON. They are named `BusinessError`. */
import { businessError } from '../../host/errors';

export function libraryError(code: number, message: string): Error {
  return Object.assign(businessError(code, message), { name: 'BusinessError' });
}

export function wrongType(value: unknown, wanted: string): Error {
  const shown =
    typeof value === 'object' && value !== null && !('toString' in value) ? '[object Object]' : String(value);
  return libraryError(401, `Parameter error. The type of ${shown} must be ${wanted}`);
}

export function requireType(value: unknown, type: 'string' | 'number' | 'object' | 'function' | 'boolean'): void {
  if (typeof value !== type) throw wrongType(value, type);
}
