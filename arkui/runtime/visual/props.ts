/** What a component needs to make its props. */
export type * from '../core/props';
export { colour } from './colour';
export { commonProps } from './common';
export { FULL, edges, enumName, length, text, vp } from './units';
export { fontProps } from './font';
