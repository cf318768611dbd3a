/** Finds an app's windows, and makes dialog and floating ones, which are sub-windows here. */
import { currentAbility } from './ability/abilities';
import type { Ability } from './ability/abilities';
import { queued } from '../host/errors';
import { abilityOf } from './ability/context';
import { demand } from './ability/permissions';
import { abnormal } from './window/stage';
import { createSubWindow, subWindows } from './window/sub-window';
import { mainWindow, shown } from './window/window';
import type { Window } from './window/window';

const TYPE_FLOAT = 8;

const ownerOf = (context?: unknown): Ability => abilityOf(context) ?? currentAbility() ?? abnormal();

/** The topmost sub-window that is shown, or else the main window. */
export const getLastWindow = queued((context?: unknown): Window => {
  const ability = ownerOf(context);
  const top = ability.window.subWindows.at(-1);
  return subWindows(ability).find((window) => shown(window) === top) ?? mainWindow(ability);
});
export const getTopWindow = getLastWindow;

/** The focus follows the component that has it, in whichever window. */
export const shiftAppWindowFocus = queued((): void => undefined);

export function findWindow(name: string): Window {
  return [mainWindow(ownerOf()), ...subWindows()].find((window) => shown(window).name === name) ?? abnormal();
}

export const createWindow = queued(({ name, windowType, ctx }: { name: string; windowType: number; ctx?: unknown }) => {
  if (windowType === TYPE_FLOAT) demand('SYSTEM_FLOAT_WINDOW');
  const service = Object(ctx) as object | { _createWindow(name: string): object };
  return '_createWindow' in service ? service._createWindow(name) : createSubWindow(ownerOf(ctx), name);
});
