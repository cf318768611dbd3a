// Words and numbers in the page's language, and the links that every view makes.

import { byId, fill, html } from './dom.js';

/** @type {Record<string, string>} */
const strings = JSON.parse(byId('strings').textContent ?? '{}');

/** @param {number} value */
export function count(value) {
  return value.toLocaleString('en-US');
}

/**
 * A phrase, with its `{blanks}` filled. One of the form `singular|plural` goes by the blank `n`.
 * @param {string} key
 * @param {Record<string, string | number>} blanks
 */
export function t(key, blanks = {}) {
  const forms = (strings[key] ?? key).split('|');
  return forms[blanks.n === 1 ? 0 : forms.length - 1].replace(/\{(\w+)\}/g, (_, name) => {
    const value = blanks[name];
    return typeof value === 'number' ? count(value) : value;
  });
}

/**
 * Rounds down, so that only what is complete shows as 100%.
 * @param {Share} share
 */
export function percent({ covered, total }) {
  return total ? `${(Math.floor((covered * 1000) / total) / 10).toFixed(1)}%` : '–';
}

/** @param {Share} share */
export function meter(share) {
  if (!share.total) return html('span', { class: 'muted' }, '–');
  return html(
    'span',
    { class: 'share' },
    html('meter', { value: share.covered / share.total, low: 0.5, high: 0.8, optimum: 1, 'aria-hidden': 'true' }),
    html('b', {}, percent(share)),
    html('small', {}, `${count(share.covered)}/${count(share.total)}`),
  );
}

/** @param {number} ms */
function clock(ms) {
  const minutes = Math.floor(ms / 60000);
  return `${minutes}:${((ms % 60000) / 1000).toFixed(2).padStart(5, '0')}`;
}

/** @param {Action} action */
export function describe({ event, direction, detail, target }) {
  const how = direction ? t(`direction.${direction}`) : detail;
  return [strings[`event.${event}`] ?? event, how, how && target && '·', target].filter(Boolean).join(' ');
}

/**
 * What the run stored in English for a step, in the page's language.
 * @param {StepRow} step
 * @param {string} text
 */
export function said({ chinese = {} }, text) {
  return document.documentElement.lang !== 'en' && Object.hasOwn(chinese, text) ? chinese[text] : text;
}

/** @param {Action} action */
export function timing({ ms, took }) {
  return t('time.took', { clock: clock(ms), ms: took });
}

/** @param {unknown} cause */
export function reportFailure(cause) {
  fill(byId('failure'), t('load.failed', { cause: String(cause) })).hidden = false;
}

/** @param {string} path */
export function baseName(path) {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** @param {number} step */
export function stepLink(step) {
  return html('a', { href: `#steps/${step}` }, t('step.n', { n: step }));
}

/** @param {number[]} numbers */
export function faultLinks(numbers = []) {
  return numbers.flatMap((n) => [html('a', { href: `#faults/${n}`, class: 'tag bad' }, t('fault.n', { n })), ' ']);
}

/** @param {Place} place */
export function placeLink({ path, line, file }) {
  const href = file === undefined ? null : `#source/${file}/${line}`;
  return html('a', { href, class: 'place', title: `${path}:${line}` }, `${baseName(path)}:${line}`);
}
