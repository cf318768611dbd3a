/** Shows the device's screen and tree, and sends what a person does to the recorder. App text is only ever text. */
import { say, translatePage } from './words.js';

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ type: string, parent?: number, text?: string, hint?: string, id?: string, bounds: number[],
 *   covered?: boolean, clickable?: boolean }} Component
 * @typedef {{ bounds: number[], page: string, destination?: string, components: Component[] }} DeviceScreen
 * @typedef {{ version: number, screenId: string, hasPicture: boolean,
 *   view: { screen: DeviceScreen, script: string, path: string, notice: string | null,
 *     unsaved: string | null, secrets: string[] } }} News
 */

const LONG_PRESS_MS = 500;
/** A press that moves less than this share of the screen's width is a tap. */
const SLOP = 0.03;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const glass = element('glass');
const picture = /** @type {HTMLImageElement} */ (element('picture'));
const tree = /** @type {HTMLSelectElement} */ (element('tree'));
const text = /** @type {HTMLInputElement} */ (element('text'));

/** @type {DeviceScreen} */
let screen = { bounds: [0, 0, 1, 1], page: '', components: [] };
let screenId = '';
/** @type {number | undefined} */
let chosen;
let isSaved = true;

/** @param {Record<string, unknown>} action */
async function send(action) {
  const request = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(action) };
  const reply = await fetch('action', request).catch(() => undefined);
  if (!reply?.ok) {
    element('notice').textContent = say(reply ? 'The device is busy; try again.' : 'That did not arrive; try again.');
  }
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
function pointOf(event) {
  const box = picture.getBoundingClientRect();
  return {
    x: Math.round(((event.clientX - box.left) / box.width) * screen.bounds[2]),
    y: Math.round(((event.clientY - box.top) / box.height) * screen.bounds[3]),
  };
}

/**
 * @param {Component} component
 * @returns {number}
 */
const area = ({ bounds: [left, top, right, bottom], covered }) => (covered ? 0 : (right - left) * (bottom - top));

/**
 * The smallest component at a point.
 * @param {Point} point
 * @returns {number | undefined}
 */
function componentAt({ x, y }) {
  const holding = [...screen.components.entries()].filter(([, component]) => {
    const [left, top, right, bottom] = component.bounds;
    return area(component) > 0 && x >= left && x < right && y >= top && y < bottom;
  });
  return holding.reverse().sort(([, a], [, b]) => area(a) - area(b))[0]?.[0];
}

/** @returns {Point | undefined} */
function middleOfChosen() {
  if (chosen === undefined) return undefined;
  const [left, top, right, bottom] = screen.components[chosen].bounds;
  return { x: Math.floor((left + right) / 2), y: Math.floor((top + bottom) / 2) };
}

/**
 * @param {string} id
 * @param {number | undefined} index
 */
function mark(id, index) {
  const box = element(id);
  box.hidden = index === undefined;
  if (index !== undefined) {
    const [left, top, right, bottom] = screen.components[index].bounds;
    const [, , width, height] = screen.bounds;
    const shares = [top / height, 1 - right / width, 1 - bottom / height, left / width];
    box.style.inset = shares.map((share) => `${share * 100}%`).join(' ');
  }
}

/** @param {number | undefined} index */
function choose(index) {
  chosen = index;
  tree.value = String(index);
  mark('chosen', index);
  for (const button of element('on-chosen').querySelectorAll('button')) {
    button.disabled = index === undefined;
  }
}

function listComponents() {
  /** @type {number[]} */
  const depths = [];
  const options = screen.components.flatMap((component, index) => {
    depths.push(component.parent === undefined ? 0 : depths[component.parent] + 1);
    const words = component.text || component.hint;
    const name = [component.type, component.id && `#${component.id}`, words && JSON.stringify(words.slice(0, 60))];
    const label = '\u00a0'.repeat(Math.min(depths[index], 40)) + name.filter(Boolean).join(' ');
    return area(component) > 0 ? [new Option(label, String(index))] : [];
  });
  tree.replaceChildren(...options);
}

/** @param {News} news */
function show(news) {
  const { view } = news;
  if (news.screenId !== screenId) {
    // A ticking label should not take the choice away.
    const [old, now] = [screen, view.screen].map((it) => it.components[chosen ?? -1]);
    const isKept = old !== undefined && old.type === now?.type && String(old.bounds) === String(now.bounds);
    [screen, screenId] = [view.screen, news.screenId];
    listComponents();
    choose(isKept ? chosen : undefined);
    mark('hovered', undefined);
  }
  if (news.hasPicture) picture.src = `picture/${news.version}`;
  element('page').textContent = [screen.page, screen.destination].filter(Boolean).join(' › ');
  isSaved = view.unsaved === null;
  element('notice').textContent = isSaved ? say(view.notice ?? '') : `${say('Not saved:')} ${view.unsaved}`;
  const advice = say('Secrets are not stored. Before you replay the script, set these environment variables:');
  element('secrets').textContent = view.secrets.length > 0 ? `${advice} ${view.secrets.join(', ')}` : '';
  element('path').textContent = view.path;
  const script = element('script');
  if (script.textContent !== view.script) {
    script.textContent = view.script;
    script.scrollTop = script.scrollHeight;
  }
}

function end() {
  document.body.classList.add('over');
  if (isSaved) element('notice').textContent = say('The recording has ended and is saved. You can close this page.');
  document.querySelectorAll('button').forEach((button) => (button.disabled = true));
}

async function follow() {
  for (let version = 0; ;) {
    const reply = await fetch(`view/${version}`).catch(() => undefined);
    if (!reply?.ok) return end();
    const news = /** @type {News} */ (await reply.json());
    version = news.version;
    show(news);
  }
}

function listenToGlass() {
  /** @type {{ at: Point, time: number } | undefined} */
  let press;
  glass.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || event.ctrlKey) return;
    press = { at: pointOf(event), time: event.timeStamp };
    glass.setPointerCapture(event.pointerId);
  });
  glass.addEventListener('pointerup', (event) => {
    if (!press) return;
    const [{ at, time }, to] = [press, pointOf(event)];
    press = undefined;
    // Text now goes to the field that this touch gives the focus, not to one that was chosen earlier.
    choose(undefined);
    if (Math.hypot(to.x - at.x, to.y - at.y) > SLOP * screen.bounds[2]) {
      void send({ kind: 'swipe', from: at, to });
    } else {
      void send({ kind: event.timeStamp - time > LONG_PRESS_MS ? 'long_press' : 'tap', at });
    }
  });
  glass.addEventListener('pointermove', (event) => mark('hovered', componentAt(pointOf(event))));
  glass.addEventListener('pointerleave', () => mark('hovered', undefined));
  glass.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    choose(componentAt(pointOf(event)));
  });
}

function listenToControls() {
  /** @type {Record<string, () => Record<string, unknown>>} */
  const actions = {
    tap: () => ({ kind: 'tap', at: middleOfChosen() }),
    'double-tap': () => ({ kind: 'double_tap', at: middleOfChosen() }),
    visible: () => ({ kind: 'assert', check: 'visible', component: chosen, screen: screenId }),
    looks: () => ({ kind: 'assert', check: 'picture', component: chosen, screen: screenId }),
    absent: () => ({ kind: 'assert_absent', text: text.value }),
    finish: () => ({ kind: 'finish' }),
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener('click', () => void send(action()));
  }
  for (const button of document.querySelectorAll('button')) {
    const kind = button.dataset.action;
    if (kind) button.addEventListener('click', () => void send({ kind }));
  }
  tree.addEventListener('change', () => choose(Number(tree.value)));
  element('typing').addEventListener('submit', (event) => {
    event.preventDefault();
    void send({ kind: 'type', at: middleOfChosen(), text: text.value });
    text.value = '';
  });
}

translatePage();
listenToGlass();
listenToControls();
void follow();
