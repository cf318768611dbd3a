/** The events that tell any component about its own geometry. */
import { call } from '../controls/widget';
import { modelAttributes } from '../core/attributes';
import { observeUpdates } from '../core/element';
import type { Element } from '../core/element';
import { afterEveryLayout } from '../core/frame';
import { fields } from './units';

const EVENTS = 'onAreaChange onSizeChange onVisibleAreaChange onVisibleAreaApproximateChange';
modelAttributes(EVENTS);

interface Area {
  width: number;
  height: number;
  position: { x: number; y: number };
  globalPosition: { x: number; y: number };
}

/** What an element was last told. */
interface Told {
  area: Area;
  ratio: number;
}

const NOWHERE: Area = { width: 0, height: 0, position: { x: 0, y: 0 }, globalPosition: { x: 0, y: 0 } };
const watched = new Map<Element, Told>();

function tellArea(element: Element, told: Told): void {
  const place = __scene.area(element.id);
  if (!place) return;
  const [x, y, width, height, globalX, globalY] = place;
  const old = told.area;
  const resized = width !== old.width || height !== old.height;
  const moved = x !== old.position.x || y !== old.position.y;
  if (!resized && !moved && globalX === old.globalPosition.x && globalY === old.globalPosition.y) return;
  told.area = { width, height, position: { x, y }, globalPosition: { x: globalX, y: globalY } };
  if (resized) element.emit('onSizeChange', { width: old.width, height: old.height }, { width, height });
  element.emit('onAreaChange', copyOf(old), copyOf(told.area));
}

/** A copy, since the app may keep and change what it gets. */
function copyOf(area: Area): Area {
  return { ...area, position: { ...area.position }, globalPosition: { ...area.globalPosition } };
}

function tellVisibility(element: Element, told: Told, thresholds: unknown, callback: unknown): void {
  const [before, ratio] = [told.ratio, __scene.visibleRatio(element.id)];
  if (ratio === before || !Array.isArray(thresholds)) return;
  told.ratio = ratio;
  const [low, high] = [Math.min(before, ratio), Math.max(before, ratio)];
  const crossed = (threshold: number): boolean =>
    threshold <= 0 ? low === 0 : low < threshold && high >= Math.min(threshold, 1);
  if (thresholds.some(crossed)) call(callback, ratio > before, ratio);
}

observeUpdates(EVENTS, (element) => {
  const { attrs } = element;
  const watches =
    attrs.onAreaChange ?? attrs.onSizeChange ?? attrs.onVisibleAreaChange ?? attrs.onVisibleAreaApproximateChange;
  if (!watches || watched.has(element)) return;
  watched.set(element, { area: NOWHERE, ratio: 0 });
  element.onDispose(() => watched.delete(element));
});

afterEveryLayout(() => {
  for (const [element, told] of watched) {
    const {
      onAreaChange,
      onSizeChange,
      onVisibleAreaChange: exact,
      onVisibleAreaApproximateChange: rough,
    } = element.attrs;
    if (onAreaChange ?? onSizeChange) tellArea(element, told);
    if (exact) tellVisibility(element, told, exact[0], exact[1]);
    else if (rough) tellVisibility(element, told, fields(rough[0]).ratios, rough[1]);
  }
});
