import { preferences } from '@kit.ArkData';

export function settings(context: Context, name: string): preferences.Preferences {
  return preferences.getPreferencesSync(context, { name });
}
