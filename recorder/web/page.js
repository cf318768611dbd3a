/** Shows the device's screen and tree, and sends what a person does to the recorder. App text is only ever text. */
import { Keyboard } from './keyboard.js';
import { Outbox } from './outbox.js';
import { say, translatePage } from './words.js';

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ type: string, parent?: number, text?: string, hint?: string, id?: string, bounds: number[],
 *   covered?: boolean, clickable?: boolean }} Component
 * @typedef {{ bounds: number[], page: string, destination?: string, components: Component[] }} DeviceScreen
 * @typedef {{ screen: DeviceScreen, is_in_app: boolean, field: { component: number, is_password: boolean } | null,
 *   script: string, path: string, notice: { words: string, detail: string } | null, unsaved: string | null,
 *   secrets: string[] }} View
 * @typedef {{ version: number, screenId: string, hasPicture: boolean, view: View }} News
 * @typedef {import('./outbox.js').Action} Action
 */

const LONG_PRESS_MS = 500;
/** A press that moves less than this share of the screen's width is a tap. */
const SLOP = 0.03;
/** A swipe that a button makes covers this share of the screen. */
const STROKE = 0.3;
/** The recorder has ended once it has been asked this often in vain, with this pause in between. */
const [ATTEMPTS, PAUSE_MS] = [3, 200];

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const glass = element('glass');
const picture = /** @type {HTMLImageElement} */ (element('picture'));
const tree = /** @type {HTMLSelectElement} */ (element('tree'));
const text = /** @type {HTMLInputElement} */ (element('text'));
const keys = /** @type {HTMLInputElement} */ (element('keys'));
const outbox = new Outbox(showNotice);
const keyboard = new Keyboard(keys, (action) => outbox.add(action));

/** @type {DeviceScreen} */
let screen = { bounds: [0, 0, 1, 1], page: '', components: [] };
let screenId = '';
/** @type {number | undefined} */
let chosen;
/** @type {View | undefined} */
let view;

/**
 * Sends an action, after any typing that came before it.
 * @param {Action} action
 */
function send(action) {
  keyboard.finish();
  outbox.add(action);
}

function showNotice() {
  const { words = '', detail = '' } = view?.notice ?? {};
  const unsaved = view?.unsaved ? `${say('Not saved:')} ${view.unsaved}` : '';
  element('notice').textContent = say(outbox.trouble) || unsaved || `${say(words)} ${detail}`.trim();
  element('retry').hidden = outbox.trouble === '';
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
  if (index !== undefined) lay(box, screen.components[index]);
}

/**
 * Puts a box over a component's place in the picture.
 * @param {HTMLElement} box
 * @param {Component} component
 */
function lay({ style }, { bounds: [left, top, right, bottom] }) {
  const [, , width, height] = screen.bounds;
  const shares = [left / width, top / height, (right - left) / width, (bottom - top) / height];
  [style.left, style.top, style.width, style.height] = shares.map((share) => `${share * 100}%`);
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
  view = news.view;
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
  element('open').hidden = view.is_in_app;
  const field = screen.components[view.field?.component ?? -1];
  if (field) lay(keys, field);
  keyboard.show(field && { text: field.text ?? '', isPassword: view.field?.is_password === true });
  showNotice();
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
  const isSaved = !view?.unsaved && outbox.trouble === '';
  const notice = element('notice');
  const saved = say('The recording has ended and is saved. You can close this page.');
  notice.textContent = isSaved ? saved : `${say('The recording has ended.')} ${notice.textContent}`;
  notice.classList.toggle('saved', isSaved);
  document.querySelectorAll('button').forEach((button) => (button.disabled = true));
}

async function follow() {
  for (let version = 0, failures = 0; failures < ATTEMPTS;) {
    const reply = await fetch(`view/${version}`).catch(() => undefined);
    const news = /** @type {News | undefined} */ (await reply?.json().catch(() => undefined));
    failures = news ? 0 : failures + 1;
    version = news?.version ?? version;
    if (news) show(news);
    else await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
  end();
}

function listenToGlass() {
  /** @type {{ at: Point, time: number } | undefined} */
  let press;
  glass.addEventListener('pointerdown', (event) => {
    if (event.button !== 0 || event.ctrlKey || event.target !== picture) return;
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
      send({ kind: 'swipe', from: at, to });
    } else {
      send({ kind: event.timeStamp - time > LONG_PRESS_MS ? 'long_press' : 'tap', at });
    }
    keys.focus({ preventScroll: true });
  });
  glass.addEventListener('pointermove', (event) => mark('hovered', componentAt(pointOf(event))));
  glass.addEventListener('pointerleave', () => mark('hovered', undefined));
  glass.addEventListener('contextmenu', (event) => {
    event.preventDefault();
    choose(componentAt(pointOf(event)));
  });
}

/**
 * A swipe from the chosen component, or else from the middle of the screen.
 * @param {string} way The finger's steps across and down, such as `0,-1`.
 * @returns {Action}
 */
function swipe(way) {
  const [[across, down], [, , width, height]] = [way.split(',').map(Number), screen.bounds];
  const from = middleOfChosen() ?? { x: Math.floor(width / 2), y: Math.floor(height / 2) };
  const to = { x: Math.round(from.x + across * width * STROKE), y: Math.round(from.y + down * height * STROKE) };
  return { kind: 'swipe', from, to };
}

function listenToControls() {
  /** @type {Record<string, () => Action>} */
  const actions = {
    tap: () => ({ kind: 'tap', at: middleOfChosen() }),
    'double-tap': () => ({ kind: 'double_tap', at: middleOfChosen() }),
    'long-press': () => ({ kind: 'long_press', at: middleOfChosen() }),
    visible: () => ({ kind: 'assert', check: 'visible', component: chosen, screen: screenId }),
    looks: () => ({ kind: 'assert', check: 'picture', component: chosen, screen: screenId }),
    absent: () => ({ kind: 'assert_absent', text: text.value }),
    finish: () => ({ kind: 'finish' }),
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id).addEventListener('click', () => send(action()));
  }
  for (const button of document.querySelectorAll('button')) {
    const { action: kind, way } = button.dataset;
    if (way) button.addEventListener('click', () => send(swipe(way)));
    if (kind) button.addEventListener('click', () => send({ kind }));
  }
  element('retry').addEventListener('click', () => void outbox.deliver());
  tree.addEventListener('change', () => choose(Number(tree.value)));
  element('typing').addEventListener('submit', (event) => {
    event.preventDefault();
    send({ kind: 'type', at: middleOfChosen(), text: text.value });
    text.value = '';
  });
}

translatePage();
listenToGlass();
listenToControls();
void follow();
