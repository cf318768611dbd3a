// Shows the view that the address names (#VIEW/NUMBER/...), and sends it the keys.

import { setUpChrome } from './chrome.js';
import { coverageView } from './coverage.js';
import { byId } from './dom.js';
import { writtenView } from './entries.js';
import { graphView } from './graph.js';
import { sourceView } from './source.js';
import { stepsView } from './steps.js';
import { reportFailure } from './words.js';

/** @type {Record<string, () => Promise<View>>} */
const VIEW_MAKERS = { coverage: coverageView, source: sourceView, graph: graphView, steps: stepsView };
/** @type {Map<string, Promise<View>>} */
const madeViews = new Map();
/** @type {View} */
let currentView = {};

const viewSections = [...document.querySelectorAll('section')].filter((section) => section.dataset.view);
const viewTabs = [...document.querySelectorAll('a')].filter((link) => link.matches('header nav a'));

async function route() {
  const [wanted, ...numbers] = location.hash.slice(1).split('/');
  const section = viewSections.find(({ dataset }) => dataset.view === wanted) ?? viewSections[0];
  const name = section.dataset.view ?? '';
  if (section.hidden) scrollTo(0, 0);
  for (const other of viewSections) other.hidden = other !== section;
  for (const tab of viewTabs) tab.ariaCurrent = tab.hash === `#${section.dataset.tab ?? name}` ? 'page' : null;
  section.ariaBusy = 'true';
  try {
    const make = (!('empty' in section.dataset) && VIEW_MAKERS[name]) || writtenView;
    const view = madeViews.get(name) ?? make(section);
    madeViews.set(name, view);
    currentView = await view;
    await currentView.show?.(numbers.map(Number).filter(Number.isInteger));
  } catch (error) {
    reportFailure(error);
  }
  section.ariaBusy = 'false';
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === 'Escape' && byId('keys').matches(':popover-open')) return;
  const search = document.querySelector('section[data-view]:not([hidden]) input[type=search]');
  if (key === 'Escape' && search instanceof HTMLInputElement && (search.value || search === target)) {
    search.value = '';
    search.dispatchEvent(new Event('input'));
    search.blur();
    return;
  }
  if (search === target) return;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ...Object.fromEntries(viewTabs.map((tab, index) => [index + 1, () => tab.click()])),
    '/': search instanceof HTMLElement ? () => search.focus() : undefined,
    '?': () => byId('keys').togglePopover(),
    t: () => byId('theme').click(),
    ...currentView.keys,
  };
  // Arrows keep their own meaning in the slider and in a box that scrolls.
  const action =
    key.startsWith('Arrow') && target instanceof Element && target.matches('input, .tree, #graph-panel')
      ? null
      : actions[key];
  if (!action) return;
  event.preventDefault();
  action();
}

export function start() {
  setUpChrome(viewSections.length > 0);
  if (!viewSections.length) return;
  window.addEventListener('hashchange', route);
  window.addEventListener('keydown', onKey);
  void route();
}
