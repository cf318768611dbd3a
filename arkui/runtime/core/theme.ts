// The colours that the app has chosen, which components are told of.

import { makeResource } from '../host/resources';

let ownColours: Record<string, unknown> = {};

export function setThemeColours(colours: Record<string, unknown>): void {
  ownColours = colours;
}

/** What `onWillApplyTheme` gets. A colour such as `fontPrimary` is the resource `sys.color.font_primary`. */
export function currentTheme(): object {
  const colour = (name: string): unknown => {
    const resource = `sys.color.${name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)}`;
    return ownColours[name] ?? makeResource(resource);
  };
  return { colors: new Proxy({}, { get: (_none, name) => (typeof name === 'string' ? colour(name) : undefined) }) };
}
