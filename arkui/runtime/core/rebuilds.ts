// Tells a run that watches the app of lists that build more rows than they need.

import { sign } from '../host/signs';
import { Element } from './element';
import { afterLayout } from './frame';
import type { UiNode } from './node';

/** So many rows that are built again for nothing take several frames on a phone. */
const MANY_REBUILT = 50;
/** So many rows that are built at once take most of a second. */
const MANY_BUILT = 2000;

/** All that a row shows. */
function lookOf(node: UiNode): string {
  return (node instanceof Element ? node.sentProps : '') + node.children.map(lookOf).join('');
}

function lineOf(row: UiNode): string | undefined {
  return row.elements()[0]?.debugLine.replace(/\((\d+):\d+\)$/, ':$1') || undefined;
}

/** Called when a list has `made` new rows, and before it destroys those that are `gone`. */
export function watchRows(made: UiNode[], gone: UiNode[]): void {
  if (made.length >= MANY_BUILT) afterLayout(() => sign('rows', '', lineOf(made[0]), made.length));
  if (Math.min(made.length, gone.length) < MANY_REBUILT) return;
  const looks = new Set(gone.map(lookOf));
  // Rows that all look alike, as the cells of an empty board do, say nothing of which data they show.
  if (looks.size < MANY_REBUILT) return;
  afterLayout(() => {
    const same = made.filter((row) => !row.disposed && looks.has(lookOf(row))).length;
    if (same >= Math.max(MANY_REBUILT, made.length * 0.9)) sign('rebuilt', '', lineOf(made[0]), same);
  });
}
