/** Filters and visual effects, which are not painted. */
export { cosmetic as createEffect, cosmetic as createFilter } from '../host/gap';
