/** Some of the platform's modules give an error's code as text, so that `=== 401` does not hold of it. */
import type { BusinessError } from './errors';

export const codeAsText = (error: BusinessError): BusinessError =>
  Object.assign<BusinessError, object>(error, { code: String(error.code) });
