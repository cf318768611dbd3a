/** The hash of a file. */
import { asynchronous } from '../host/errors';
import { toHex } from '../core/bytes';
import { fileError, readAll } from './files/access';

export const hash = asynchronous((path: string, algorithm: string) => {
  const digest = __crypto.digest(String(algorithm).toUpperCase(), readAll(path));
  if (!digest) throw fileError('EINVAL');
  return toHex(new Uint8Array(digest)).toUpperCase();
});
