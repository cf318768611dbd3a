// Which attributes the runtime acts on. Any other that is more than visual is a gap.

import { reportGap } from '../host/gap';
import { type Element, acceptAttribute, common } from './element';

/** The lists as they were declared. A process looks up few names, so they are not taken apart. */
let modelled = ' ';
/** The attributes that have been met and are no gaps. */
const isKnown: Record<string, true | undefined> = Object.create(null);

/** Declares attributes and events that some component acts on, as names with spaces between. */
export function modelAttributes(names: string): void {
  modelled += `${names.replaceAll('\n', ' ')} `;
}

export function modelledAttributes(): string[] {
  return [...new Set(modelled.trim().split(/ +/))];
}

modelAttributes('onAppear onDisAppear onAttach onDetach stateStyles attributeModifier reuse reuseId');

export function reportUnknownAttributes(element: Element): void {
  if (!element.isSpecial || element.takesAnyAttribute()) return;
  for (const name in element.attrs) {
    if (isKnown[name]) continue;
    if (common.accepts(name) || modelled.includes(` ${name} `) || name.endsWith('Earlier')) {
      isKnown[name] = true;
      acceptAttribute(name);
    } else {
      reportGap(`${element.type}.${name}`);
    }
  }
}
