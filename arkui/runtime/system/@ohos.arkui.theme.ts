/** Themes. Components are told of the app's colours, but the system's controls keep their own. */
import { setThemeColours } from '../core/theme';
import { fields } from '../visual/units';

export const ThemeControl = {
  setDefaultTheme(theme: unknown): void {
    setThemeColours(fields(fields(theme).colors));
  },
};
