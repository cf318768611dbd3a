/** The globals by which a test looks at a component and touches it from within the app. */
import { attributesOf } from './attributes';
import { rectOf } from '../../controls/widget';
import type { Element } from '../../core/element';
import { allElements } from '../../core/element';
import { layoutNow } from '../../core/frame';
import { after } from '../../host/clock';
import { enumName } from '../../host/enums';
import { reportGap } from '../../host/gap';
import { profile } from '../../host/profile';
import { touch } from '../../input/touch';
import type { TouchKind } from '../../input/touch';

const CLICK = 10;
const LONG_CLICK = 11;
const LONG_CLICK_MS = 1000;

/** Of several with one key, the first that is laid out. */
function elementById(key: string): Element | undefined {
  const named = allElements().filter((element) => (element.attr('id') ?? element.attr('key')) === key);
  const page = (element: Element): unknown => element.host?.pageOf(element);
  const placed = named.filter((element) => __scene.rect(element.id) !== undefined);
  return placed.find((element) => page(element) === page(placed[placed.length - 1])) ?? named.at(-1);
}

function pixelsOf(element: Element): number[] {
  return rectOf(element.id).map((length) => length * profile.density);
}

function describe(element: Element): Record<string, unknown> {
  const [x, y, width, height] = pixelsOf(element);
  // A phone lays out in whole pixels.
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) => Math.round(edge).toFixed(2));
  return {
    $type: element.type,
    $ID: element.id,
    $rect: `[${left}, ${top}],[${right},${bottom}]`,
    $debugLine: element.debugLine,
    $attrs: attributesOf(element),
  };
}

export function getInspectorByKey(key: string): string {
  layoutNow();
  const element = elementById(key);
  return element ? JSON.stringify(describe(element)) : '';
}

export function getInspectorTree(): object {
  reportGap('the nodes that a phone has within a component, in getInspectorTree');
  layoutNow();
  const tree = (element: Element): object => ({ ...describe(element), $children: element.elements().map(tree) });
  const roots = allElements().filter((each) => !each.parentElement() && __scene.visibleRatio(each.id) > 0);
  const size = { width: profile.width.toFixed(6), height: profile.height.toFixed(6) };
  return { $type: 'root', ...size, $resolution: profile.density.toFixed(6), $children: roots.map(tree) };
}

/** Touches the middle of a component, so whatever lies over it there gets the touch. */
export function sendEventByKey(key: string, action: number): boolean {
  layoutNow();
  const element = elementById(key);
  if (!element) return false;
  const [x, y, width, height] = pixelsOf(element);
  const finger = (kind: TouchKind) => (): void => touch(kind, 0, x + width / 2, y + height / 2);
  if (action === CLICK || action === LONG_CLICK) {
    after(0, finger('down'));
    after(action === CLICK ? 0 : LONG_CLICK_MS, finger('up'));
  }
  return true;
}

export function sendTouchEvent({ type, id, x, y }: { type: unknown; id: number; x: number; y: number }): boolean {
  const kind = enumName('TouchType', type)?.toLowerCase() as TouchKind | undefined;
  if (kind !== undefined) after(0, () => touch(kind, id, x * profile.density, y * profile.density));
  return kind !== undefined;
}
