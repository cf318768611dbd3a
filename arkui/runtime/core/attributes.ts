// Which attributes the runtime acts on. Any other that is more than visual is a gap.

import { reportGap } from '../host/gap';
import { type Element, common } from './element';

const modelled = new Set<string>();

/** Declares attributes and events that some component acts on, as names with spaces between. */
export function modelAttributes(names: string): void {
  for (const name of names.trim().split(/\s+/)) modelled.add(name);
}

export function modelledAttributes(): string[] {
  return [...modelled];
}

modelAttributes('onAppear onDisAppear onAttach onDetach stateStyles attributeModifier reuse reuseId');

export function reportUnknownAttributes(element: Element): void {
  if (element.takesAnyAttribute()) return;
  for (const name in element.attrs) {
    if (modelled.has(name) || name.endsWith('Earlier') || common.accepts(name)) continue;
    reportGap(`${element.type}.${name}`);
  }
}
