/** The one screen, which does not fold. */
import { Emitter, emit, moduleEvents } from '../core/emitter';
import { businessError, makeAsynchronous, queued } from '../host/errors';
import { openEnded } from '../host/gap';
import { cutouts, onProfileChange, profile } from '../host/profile';

const NO_RECT = { left: 0, top: 0, width: 0, height: 0 };

class Display extends Emitter {
  id = 0;
  name = 'Built-in Screen';
  alive = true;
  state = 2;
  refreshRate = 60;
  supportedRefreshRates = [60];
  rotation = profile.rotation;
  orientation = profile.rotation;
  x = 0;
  y = 0;
  width = profile.width;
  height = profile.height;
  availableWidth = profile.width;
  availableHeight = profile.height;
  densityDPI = profile.density * 160;
  densityPixels = profile.density;
  scaledDensity = profile.density;
  xDPI = this.densityDPI;
  yDPI = this.densityDPI;
  colorSpaces = [4];
  hdrFormats = [];
  sourceMode = 1;
  screenShape = 0;

  getCutoutInfo(): object {
    const edges = { left: NO_RECT, right: NO_RECT, top: NO_RECT, bottom: NO_RECT };
    return { boundingRects: cutouts(), waterfallDisplayAreaRects: edges };
  }

  getAvailableArea(): object {
    return { ...NO_RECT, width: this.width, height: this.height };
  }

  getRoundedCorner(): object[] {
    return [];
  }
}
makeAsynchronous(Display, 'getCutoutInfo getAvailableArea', queued);
openEnded(Display, '@ohos.display.Display');

export const getDefaultDisplaySync = (): Display => new Display();
export const getPrimaryDisplaySync = getDefaultDisplaySync;
export const getDefaultDisplay = queued(getDefaultDisplaySync);
export const getAllDisplays = queued(() => [new Display()]);
export const getAllDisplay = getAllDisplays;

export function getDisplayByIdSync(id: number): Display {
  if (id !== 0) throw businessError(1400003, 'This display manager service works abnormally.');
  return new Display();
}

export const isFoldable = (): boolean => false;
export const isCaptured = (): boolean => false;
export const getFoldStatus = (): number => 0;
export const getFoldDisplayMode = (): number => 0;
export const getCurrentFoldCreaseRegion = (): object => ({ displayId: 0, creaseRects: [] });

const events = moduleEvents();
export const { on, off } = events;

onProfileChange((before) => {
  const isResized = before.width * before.height !== profile.width * profile.height;
  if (isResized || before.rotation !== profile.rotation) emit(events.source, 'change', 0);
  // Only folding changes the screen under a running app. Both enums have 1 for open, and 2 for folded.
  for (const event of isResized ? ['foldStatusChange', 'foldDisplayModeChange'] : [])
    emit(events.source, event, profile.deviceType === 'tablet' ? 1 : 2);
});
