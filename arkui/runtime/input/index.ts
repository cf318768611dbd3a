/** The finger and the keys. */
import { modelAttributes } from '../core/attributes';
import { observeUpdates } from '../core/element';
import { afterLayout } from '../core/frame';
import { defineGlobals } from '../host/globals';
import { defineCommonAttribute } from '../visual/common';
import type { Props } from '../visual/props';
import { firstFocusable, focus, requestFocus } from './focus';
import { Gesture, gestureGlobals } from './gestures';

export { keyboardHeight, onKeyboardChange } from './focus';
export { key, typeText } from './keys';
export { cancelTouch, touch } from './touch';

defineGlobals({ ...gestureGlobals(), focusControl: { requestFocus } });

modelAttributes(`
  onClick onTouch gesture priorityGesture parallelGesture gestureModifier onGestureJudgeBegin onFocus onBlur focusable
  defaultFocus focusOnTouch onKeyEvent onKeyPreIme draggable onDragStart onDragEnter onDragMove onDragLeave onDrop
  allowDrop keyboardShortcut onDragEnd editMode onItemDragStart onItemDragEnter onItemDragMove onItemDragLeave onItemDrop
`);

// These wait for a mouse, a wheel, a crown or a screen reader, and the device has none.
modelAttributes(`
  onHover onHoverMove onMouse onAxisEvent onFocusAxisEvent onDigitalCrown bindTips onAccessibilityHover
  onAccessibilityHoverTransparent onAccessibilityFocus onAccessibilityActionIntercept
`);

/** A phone's dump tells of a plain tap or long press, and of no other gesture. */
function advertise(props: Props, gesture: unknown): void {
  if (!(gesture instanceof Gesture)) return;
  if (gesture.includes('TAP')) props.clickable = true;
  if (gesture.includes('LONG_PRESS')) props.longClickable = true;
}

for (const binding of ['gesture', 'priorityGesture', 'parallelGesture']) {
  defineCommonAttribute(binding, advertise);
  defineCommonAttribute(`${binding}Earlier`, (props, ...calls) => {
    for (const args of calls) if (Array.isArray(args)) advertise(props, args[0]);
  });
}
defineCommonAttribute('onDragStart', (props) => (props.longClickable = true));

observeUpdates('defaultFocus', (element, first) => {
  if (!first || element.attrs.defaultFocus?.[0] !== true) return;
  afterLayout(() => {
    const target = element.disposed || __scene.visibleRatio(element.id) === 0 ? undefined : firstFocusable(element);
    if (target) focus(target);
  });
});
