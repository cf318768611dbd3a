/** What compiled UI code asks of the component that it runs in: add a node, and tell of that node's branch or items. */
import { branch } from '../core/branch';
import type { Component } from '../core/component';
import type { UiCode } from '../core/element';
import { forEach, lazyForEach } from '../core/for-each';
import { currentCursor } from '../core/node';
import { repeat } from '../core/repeat';
import { type Describe, type Draft, type Values, currentDraft, drafts } from './draft';
import { addElement, asComponent } from './elements';
import { addChild, createChild } from './views';

type Items = Parameters<typeof forEach>;
type Chain = Record<string, ((...args: unknown[]) => unknown) | undefined>;

function addNode(describe: Describe): void {
  if (currentCursor() === undefined) return;
  const [first, next] = drafts(describe);
  if (first.child !== undefined) return addChild(first.child, next);
  switch (first.type) {
    case undefined:
      return;
    case 'If':
      return branch((show) => {
        const chosen = next().branch;
        if (chosen !== undefined) show(...chosen);
      });
    case 'ForEach': {
      const [, builder, generator] = first.args as Items;
      return forEach(() => next().args[0], builder, generator, moveHandler(first));
    }
    case 'Repeat':
      return repeat((start) => {
        const { args, attributes } = next();
        const settings = start(args[0] as unknown[]) as unknown as Chain;
        for (const [name, given] of attributes) settings[name]?.(...given);
      });
    default:
      return addElement(first, next);
  }
}

function moveHandler({ attributes }: Draft): unknown {
  return attributes.find(([name]) => name === 'onMove')?.[1][0];
}

function nothing(): void {}

/** A builder runs with a component for its `this`, be that compiled or not, or with this object. */
export const NODE_METHODS = {
  observeComponentCreation: addNode,
  observeComponentCreation2: addNode,
  observeRecycleComponentCreation: (_name: unknown, describe: Describe): void => addNode(describe),
  reuseOrCreateNewComponent(given: { componentClass: new (...args: unknown[]) => object; getParams(): Values }): void {
    addNode((_, isFirst) => {
      const values = given.getParams();
      if (isFirst) createChild(new given.componentClass(this, values));
      else NODE_METHODS.updateStateVarsOfChildByElmtId(0, values);
    });
  },
  ifElseBranchUpdateFunction(key: unknown, code: UiCode): void {
    const draft = currentDraft();
    if (draft !== undefined) draft.branch = [key, code];
  },
  forEachUpdateFunction(_id: unknown, ...args: unknown[]): void {
    const draft = currentDraft();
    if (draft !== undefined) draft.args = args;
  },
  updateStateVarsOfChildByElmtId(_id: unknown, values: Values): void {
    const draft = currentDraft();
    if (draft !== undefined) draft.values = values;
  },
  // The runtime keeps for itself what these tell a phone.
  updateFuncByElmtId: { set: nothing },
  finishUpdateFunc: nothing,
};

let lazyList: { args: Items; onMove?: unknown } | undefined;

export const NODE_GLOBALS = {
  If: asComponent('If', { canRetake: (): boolean => false, branchId: nothing, pop: nothing }),
  ForEach: asComponent('ForEach', { pop: nothing }),
  LazyForEach: {
    create(_id: unknown, _view: Component, source: unknown, builder: Items[1], generator: Items[2]): void {
      lazyList = { args: [() => source, builder, generator] };
    },
    onMove(handler: unknown): void {
      if (lazyList !== undefined) lazyList.onMove = handler;
    },
    pop(): void {
      const list = lazyList;
      lazyList = undefined;
      if (list !== undefined && currentCursor()) lazyForEach(list.args[0], list.args[1], list.args[2], list.onMove);
    },
  },
  Repeat(...args: unknown[]): object {
    const draft = currentDraft();
    if (draft !== undefined) [draft.type, draft.args] = ['Repeat', args];
    const note =
      (name: string) =>
      (...given: unknown[]): object => (draft?.attributes.push([name, given]), chain);
    const chain: object = new Proxy({}, { get: (_, name) => note(String(name)) });
    return chain;
  },
};
