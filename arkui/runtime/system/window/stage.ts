/** `WindowStage`: an ability's handle on its main window. */
import type { LocalStorage } from '../../core/storage';
import type { Ability } from '../ability/abilities';
import { Emitter, emit } from '../../core/emitter';
import { businessError, makeAsynchronous, queued } from '../../host/errors';
import { openEnded } from '../../host/gap';
import { abilityOf } from '../ability/context';
import type * as SubWindows from './sub-window';
import type * as Windows from './window';

const StageEvent = { shown: 1, active: 2, inactive: 3, hidden: 4, resumed: 5, paused: 6 };

/** Throws the window manager's error 1300002. */
export function abnormal(detail?: string): never {
  throw businessError(1300002, `This window state is abnormal.${detail ? ` ${detail}` : ''}`);
}

export function requirePage(found: boolean): void {
  if (!found) abnormal('The page was not found.');
}

function own(stage: WindowStage): Ability {
  return abilityOf(stage) as Ability;
}

function windows(): typeof Windows {
  return __host.requireRuntime('system/window/window.ts') as typeof Windows;
}

function subWindows(): typeof SubWindows {
  return __host.requireRuntime('system/window/sub-window.ts') as typeof SubWindows;
}

export class WindowStage extends Emitter {
  readonly _ability: number;

  constructor(ability: Ability) {
    super();
    this._ability = ability.id;
  }

  loadContent(url: string, storage?: LocalStorage): void {
    requirePage(own(this).window.loadContent(url, storage));
  }

  loadContentByName(name: string, storage?: LocalStorage): void {
    requirePage(own(this).window.loadContentByName(name, storage));
  }

  getMainWindowSync(): object {
    return windows().mainWindow(own(this));
  }

  createSubWindow(name: string): object {
    return subWindows().createSubWindow(own(this), name);
  }

  createSubWindowWithOptions(name: string): object {
    return subWindows().createSubWindow(own(this), name);
  }

  getSubWindow(): object[] {
    return subWindows().subWindows(own(this));
  }

  setDefaultDensityEnabled(): void {}

  removeStartingWindow(): void {}
}
makeAsynchronous(
  WindowStage,
  'loadContent loadContentByName getMainWindow createSubWindow createSubWindowWithOptions getSubWindow removeStartingWindow',
  queued,
);
openEnded(WindowStage, 'WindowStage');

const focusListeners = new Map<number, (shown: boolean) => void>();

/** Lets an ability's `Window`, if the app ever asks for it, hear of its coming and going. */
export function onStageEvent(ability: Ability, listener: (shown: boolean) => void): void {
  focusListeners.set(ability.id, listener);
}

export function stageEvent(stage: WindowStage, shown: boolean): void {
  const { shown: appeared, active, resumed, paused, inactive, hidden } = StageEvent;
  for (const event of shown ? [appeared, active, resumed] : [paused, inactive, hidden]) {
    emit(stage, 'windowStageEvent', event);
  }
  focusListeners.get(stage._ability)?.(shown);
}
