// The global functions that convert between units.

import { profile } from '../host/profile';
import { vp } from './units';

type Conversion = (value: unknown) => number | undefined;

/** `vp2px`, `px2vp` and their relatives. What is no number gives `undefined`. */
export const conversions: Record<string, Conversion> = {};

for (const unit of ['vp', 'fp', 'lpx']) {
  const pixels = (): number => (vp(`1${unit}`) ?? 1) * profile.density;
  conversions[`${unit}2px`] = (value) => (typeof value === 'number' ? value * pixels() : undefined);
  conversions[`px2${unit}`] = (value) => (typeof value === 'number' ? value / pixels() : undefined);
}
