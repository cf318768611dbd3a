/** Registers the globals of animation. */
import { observeUpdates } from '../core/element';
import { defineGlobals } from '../host/globals';
import { TransitionEffect, animateTo, followAnimation, followTransition } from './animate';

defineGlobals({ animateTo, animateToImmediately: animateTo, TransitionEffect });

observeUpdates('transition animation', (element, first, previous) => {
  if (first && element.attrs.transition) followTransition(element);
  if (!first && element.attrs.animation) followAnimation(element, previous);
});
