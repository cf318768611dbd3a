/** Puts a question of the system's to the user, over the app's window. */
import { businessError } from '../../host/errors';
import { logReserved } from '../../host/log';
import { manifest } from '../../host/manifest';
import { profile } from '../../host/profile';
import { manifestText } from '../../host/resources';
import { currentWindow } from '../../navigation/window';
import type * as Prompts from '../../overlay/system-prompt';

/** As many as a prompt has room for. */
const MOST_CHOICES = 6;

/** The system's own texts come in Chinese and in English. */
export function say(chinese: string, english: string): string {
  return profile.locale.startsWith('zh') ? chinese : english;
}

export function appLabel(): string {
  return manifestText(manifest.app.label);
}

/** Gives the index of the button that was pressed. */
export function ask(question: Prompts.Question): Promise<number> {
  const window = currentWindow();
  if (!window) throw businessError(16000050, 'Internal error. The app has no window.');
  const { systemPrompt } = __host.requireRuntime('overlay/system-prompt.ts') as typeof Prompts;
  return new Promise((resolve) => systemPrompt(window, question, resolve));
}

export async function askToAllow(title: string, message?: string, counter?: string): Promise<boolean> {
  return (await ask({ title, message, counter, buttons: [say('不允许', 'Deny'), say('允许', 'Allow')] })) === 1;
}

/** Offers some items and Cancel. Gives the chosen one, or none. */
export async function askToChoose<T>(title: string, all: T[], nameOf: (item: T) => string): Promise<T[]> {
  if (all.length > MOST_CHOICES) logReserved('Gap', `more than ${MOST_CHOICES} choices in a picker`, undefined);
  const items = all.slice(-MOST_CHOICES);
  const index = await ask({ title, buttons: [...items.map(nameOf), say('取消', 'Cancel')], backAnswer: items.length });
  return items.slice(index, index + 1);
}

/** Offers Cancel and one action. */
export async function askToConfirm(title: string, message: string | undefined, action: string): Promise<boolean> {
  return (await ask({ title, message, buttons: [say('取消', 'Cancel'), action], backAnswer: 0 })) === 1;
}
