// The steps view: a timeline, a list that draws only the rows in sight, and one step in full.

import { load, loadStep } from './data.js';
import { byId, facts, fill, html, onChoice, svg } from './dom.js';
import { drawTree, screenAfter, screenFigure } from './screen.js';
import { baseName, count, describe, faultLinks, placeLink, said, t, timing } from './words.js';

const STEP_HEIGHT = 34;
const TIMELINE_WIDTH = 1000;

/** @param {StepRow} step */
function stepTags({ faults = [], newState, lines = [] }) {
  const gained = lines.reduce((sum, [, numbers]) => sum + numbers.length, 0);
  return [
    faults.length > 0 && html('span', { class: 'tag bad' }, t('fault.n', { n: faults[0] })),
    newState && html('span', { class: 'tag info' }, t('new.state')),
    gained > 0 && html('span', { class: 'tag good', title: t('lines.new', { n: gained }) }, `+${gained}`),
  ];
}

/**
 * @param {number[]} steps
 * @param {number} total
 * @param {string} kind
 */
function timelineTicks(steps, total, kind) {
  const places = new Set(steps.map((step) => Math.round(((step - 0.5) / total) * TIMELINE_WIDTH)));
  const [top, height] = { bad: [0, 30], info: [2, 12], good: [16, 12] }[kind] ?? [];
  return svg('path', { class: kind, d: [...places].map((x) => `M${x} ${top}v${height}`).join('') });
}

/**
 * @param {string} title
 * @param {import('./dom.js').Child[]} content
 */
function stepSection(title, ...content) {
  return html('section', {}, html('h3', {}, title), content);
}

/** @param {StepRow} step */
function scoreSection(step) {
  const { why, scores = [], candidates } = step;
  const top = Math.max(1, ...scores.map(([, score]) => Math.abs(score)));
  /** @type {[string, import('./dom.js').Child[]][]} */
  const bars = scores.map(([name, score]) => [
    name,
    [
      html('i', { class: score < 0 ? 'bar bad' : 'bar', style: `width:${(Math.abs(score) / top) * 70}%` }),
      score.toFixed(2),
    ],
  ]);
  const among = candidates && html('span', { class: 'muted' }, ` · ${t('candidates.n', { n: candidates })}`);
  return stepSection(t('why.chosen'), html('p', { class: 'why' }, said(step, why), among), facts(bars));
}

/**
 * @param {StepRow} step
 * @param {string[]} paths
 */
function newLinesSection({ lines = [] }, paths) {
  /** @type {[string, import('./dom.js').Child[]][]} */
  const files = lines.map(([file, numbers]) => {
    const starts = numbers.filter((line, at) => numbers[at - 1] !== line - 1);
    const ends = numbers.filter((line, at) => numbers[at + 1] !== line + 1);
    const range = starts.map((start, at) => (ends[at] > start ? `${start}–${ends[at]}` : start));
    return [
      baseName(paths[file]),
      starts.flatMap((line, at) => [html('a', { href: `#source/${file}/${line}` }, range[at]), ' ']),
    ];
  });
  return files.length > 0 && stepSection(t('new.coverage'), facts(files));
}

/** @param {StepRow} step */
function logSection({ logs = [], logsLeftOut }) {
  const lines = logs.map(([level, tag, message]) => html('div', { class: level }, html('span', {}, tag), message));
  const rest = logsLeftOut && html('p', { class: 'muted' }, t('logs.left.out'));
  return (
    (lines.length > 0 || rest) && stepSection(t('log'), lines.length > 0 && html('div', { class: 'log' }, lines), rest)
  );
}

/**
 * @param {number} number
 * @param {boolean} wireframe
 */
async function stepDetail(number, wireframe) {
  const step = await loadStep(number);
  const before = await screenAfter(number - 1, { touch: step, wireframe });
  const after = await screenAfter(number, { wireframe });
  const shown = step.bounds ? before : after;
  const treeTitle = t(shown.isOfState ? 'tree.of.state' : step.bounds ? 'tree.before' : 'tree.after');
  const faults = faultLinks(step.faults);
  const about = facts([
    [t('time'), timing(step)],
    [t('parameters'), step.parameters && html('code', {}, step.parameters)],
    [t('source'), step.place && placeLink(step.place)],
    [t('result'), step.state === undefined ? t('app.not.in.front') : t('state.n', { n: step.state })],
    [t('view.faults'), faults.length > 0 && faults],
    [t('findings'), step.findings?.map((text) => said(step, text)).join('\n')],
    [t('gaps'), step.gaps?.join(', ')],
    [t('trouble'), step.trouble ? said(step, step.trouble) : step.restless && t('restless')],
  ]);
  return [
    html('h2', {}, html('span', { class: 'muted' }, count(number)), describe(step), stepTags(step)),
    html('div', { class: 'screens' }, screenFigure(t('before'), before), screenFigure(t('after'), after)),
    html(
      'div',
      { class: 'about' },
      about,
      scoreSection(step),
      newLinesSection(step, (await load('index')).files),
      logSection(step),
      shown.tree && stepSection(treeTitle, drawTree(shown.tree, shown.screen, shown.isOfState ? -1 : step.component)),
    ),
  ];
}

/** @returns {Promise<View>} */
export async function stepsView() {
  const { total, marks } = await load('index');
  const [list, detail] = [byId('step-list'), byId('step-detail')];
  const slider = /** @type {HTMLInputElement} */ (byId('step-slider'));
  const wireframes = /** @type {HTMLInputElement} */ (byId('step-wireframes'));
  const everyStep = Array.from({ length: total }, (_, index) => index + 1);
  const sheet = html('div');
  let [listed, current] = [everyStep, 1];

  const drawList = async () => {
    const [{ scrollTop }, wanted] = [list, listed];
    const first = Math.max(0, Math.floor(scrollTop / STEP_HEIGHT) - 5);
    const numbers = listed.slice(first, first + Math.ceil(list.clientHeight / STEP_HEIGHT) + 10);
    const steps = await Promise.all(numbers.map(loadStep));
    if (scrollTop !== list.scrollTop || wanted !== listed) return;
    const rows = numbers.map((number, at) => {
      const [style, chosen] = [`top:${(first + at) * STEP_HEIGHT}px`, number === current && 'step'];
      const link = { href: `#steps/${number}`, style, 'aria-current': chosen, tabindex: -1 };
      return html('a', link, html('small', {}, number), html('span', {}, describe(steps[at])), stepTags(steps[at]));
    });
    fill(sheet, rows, !listed.length && html('p', { class: 'empty' }, t('nothing.matches')));
  };

  const draw = async () => {
    sheet.style.height = `${listed.length * STEP_HEIGHT}px`;
    const top = Math.max(0, listed.indexOf(current)) * STEP_HEIGHT;
    const { scrollTop, clientHeight } = list;
    if (top < scrollTop || top + STEP_HEIGHT > scrollTop + clientHeight) list.scrollTop = top - clientHeight / 2;
    slider.value = String(current);
    const number = current;
    const [parts] = await Promise.all([stepDetail(number, wireframes.checked), drawList()]);
    if (number !== current) return;
    fill(detail, parts);
    const row = detail.querySelector('.tree .marked');
    if (row instanceof HTMLElement) row.parentElement?.scrollTo(0, row.offsetTop - 80);
  };

  /** @param {number | undefined} number */
  const go = (number) => number && location.replace(`#steps/${number}`);
  const next = () => go(listed.find((number) => number > current));
  const previous = () => go(listed.findLast((number) => number < current));

  fill(list, sheet);
  const ticks = [timelineTicks(marks.coverage, total, 'good'), timelineTicks(marks.states, total, 'info')];
  fill(byId('step-ticks'), ticks, timelineTicks(marks.faults, total, 'bad'));
  list.addEventListener('scroll', drawList);
  window.addEventListener('resize', drawList);
  slider.addEventListener('input', () => go(slider.valueAsNumber));
  wireframes.addEventListener('change', draw);
  onChoice('step-filter', (value) => {
    listed = marks[/** @type {keyof typeof marks} */ (value)] ?? everyStep;
    if (listed.length && !listed.includes(current)) go(listed.find((number) => number > current) ?? listed[0]);
    else void draw();
  });

  return {
    show([number = current]) {
      current = Math.min(total, Math.max(1, number));
      return draw();
    },
    keys: { j: next, ArrowDown: next, k: previous, ArrowUp: previous },
  };
}
