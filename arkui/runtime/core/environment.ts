// What `@Env` reads: the window's size and what keeps clear of its edges.

import { enumValue } from '../host/enums';
import { inert } from '../host/gap';
import { onProfileChange, profile } from '../host/profile';
import { tracedDeeply } from './traced';
import type { UiHost } from './window';

/** In pixels. */
interface Size {
  width: number;
  height: number;
}

export function widthBreakpoint({ width }: Size = profile): unknown {
  const passed = [320, 600, 840, 1440].filter((least) => width / profile.density >= least).length;
  return enumValue('WidthBreakpoint', `WIDTH_${['XS', 'SM', 'MD', 'LG', 'XL'][passed]}`);
}

export function heightBreakpoint({ width, height }: Size = profile): unknown {
  const passed = [0.8, 1.2].filter((least) => height / width >= least).length;
  return enumValue('HeightBreakpoint', `HEIGHT_${['SM', 'MD', 'LG'][passed]}`);
}

/** `key` is a member of `SystemProperties`. */
function valueOf(key: string, size: Size): unknown {
  const scale = key.endsWith('.px') ? profile.density : 1;
  const [width, height] = [size.width, size.height].map((pixels) => (pixels / profile.density) * scale);
  const strip = (top: number, thickness: number): object => ({
    left: 0,
    top: thickness > 0 ? top : 0,
    width: thickness > 0 ? width : 0,
    height: thickness,
  });
  const area = (top: number, bottom: number): object => ({
    visible: top + bottom > 0,
    leftRect: strip(0, 0),
    topRect: strip(0, top),
    rightRect: strip(0, 0),
    bottomRect: strip(height - bottom, bottom),
  });
  const [status, navigation, keyboard] = __scene.insets().map((inset) => inset * scale);
  switch (key.replace(/\.px$/, '')) {
    case 'system.arkui.breakpoint':
      return { widthBreakpoint: widthBreakpoint(size), heightBreakpoint: heightBreakpoint(size) };
    case 'system.window.size':
      return { width, height };
    case 'system.window.avoidarea':
      return {
        statusBar: area(status, 0),
        cutout: area(0, 0),
        keyboard: area(0, keyboard),
        navigationIndicator: area(0, navigation),
      };
    default:
      return inert(`@Env ${key}`);
  }
}

/** The values that a window's components have asked for, and its size if it does not fill the screen. */
const windows = new Map<UiHost | undefined, { size?: Size; values: Map<string, unknown> }>();

function stateOf(window: UiHost | undefined): { size?: Size; values: Map<string, unknown> } {
  const state = windows.get(window) ?? { values: new Map() };
  windows.set(window, state);
  return state;
}

/** All components of a window get one object, whose fields are observed and change in place. */
export function environmentValue(key: string, window: UiHost | undefined): unknown {
  const { size = profile, values } = stateOf(window);
  if (!values.has(key)) values.set(key, tracedDeeply(valueOf(key, size)));
  return values.get(key);
}

export function resized(window: UiHost | undefined, size?: Size): void {
  for (const [key, value] of Object.assign(stateOf(window), { size }).values)
    if (typeof value === 'object') Object.assign(value as object, valueOf(key, size ?? profile));
}

onProfileChange(() => windows.forEach(({ size }, window) => resized(window, size)));
