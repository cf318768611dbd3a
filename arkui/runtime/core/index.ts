// The globals of the core, and `__ui`, which lowered UI code calls.

import { defineGlobals, defineLazyGlobals } from '../host/globals';
import { onProfileChange } from '../host/profile';
import { branch } from './branch';
import {
  MutableBuilder,
  WrappedBuilder,
  bound,
  content,
  deferIfBuilder,
  markBuilders,
  mutableBuilder,
  unowned,
  wrapBuilder,
} from './builders';
import { Component, declareEntry, declareStruct } from './component';
import { decorate } from './decorators';
import { allElements } from './element';
import { forEach, lazyForEach } from './for-each';
import { raw } from './observed';
import { repeat } from './repeat';
import { element, use, useMember, useWrapped } from './statements';
import { AppStorage, LocalStorage } from './storage';

defineGlobals({
  __ui: {
    Component,
    struct: declareStruct,
    entry: declareEntry,
    decorate,
    builders: markBuilders,
    bound,
    content,
    deferIfBuilder,
    unowned,
    element,
    use,
    useMember,
    useWrapped,
    branch,
    forEach,
    lazyForEach,
    repeat,
    raw,
  },
  AppStorage,
  LocalStorage,
  WrappedBuilder,
  wrapBuilder,
  MutableBuilder,
  mutableBuilder,
});

defineLazyGlobals({
  PersistentStorage: () => __host.requireRuntime('core/persistent.ts').PersistentStorage,
  Environment: () => __host.requireRuntime('core/persistent.ts').Environment,
});

// Resources and units are resolved when props are made, so a new locale, theme or density needs them made again.
onProfileChange(() => {
  for (const each of allElements()) each.changed();
});
