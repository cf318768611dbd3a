// The source view: one file, with its hit counts, untaken branches and faults.

import { load } from './data.js';
import { byId, fill, html } from './dom.js';
import { highlight } from './highlight.js';
import { count, faultLinks, meter, t } from './words.js';

const EXCERPT_LINES = 4;

/**
 * Cuts a line's pieces where what never ran starts and ends, and marks those within it.
 * @param {{ kind: string, text: string }[]} pieces
 * @param {[number, number][]} cold
 */
function markCold(pieces, cold) {
  /** @type {typeof pieces} */
  const marked = [];
  let column = 1;
  for (const piece of pieces) {
    for (const character of piece.text) {
      const kind = cold.some(([from, to]) => from <= column && column < to) ? `${piece.kind} cold` : piece.kind;
      if (marked.at(-1)?.kind === kind) marked[marked.length - 1].text += character;
      else marked.push({ kind, text: character });
      column++;
    }
  }
  return marked;
}

/** @param {Barrier} barrier What kept a stretch of lines from running. */
function cause({ kind, name, arm, place }) {
  const href = place?.file === undefined ? undefined : `#source/${place.file}/${place.line}`;
  const words = t(`why.${kind}`, { arm: arm ? t(`arm.${arm}`) : '' });
  return html('a', { class: 'tag', href, title: t(`why.${kind}.how`) }, `${words} ${name}`.trim());
}

/**
 * @param {number} index The file's.
 * @param {number} line
 * @param {{ kind: string, text: string }[]} pieces
 * @param {SourceLine | undefined} about
 */
function sourceLine(index, line, pieces, { hits, step, tests, untaken = [], cold, faults, unmeasured = [], why } = {}) {
  const status = hits === 0 ? 'missed' : untaken.length || cold ? 'partial' : hits ? 'covered' : '';
  const reached = tests ? [t('line.tests', { n: tests[0] }), ...tests[1]] : [];
  const title = step && [t('line.first', { n: step }), ...reached].join('\n');
  const marked = cold ? markCold(pieces, cold) : pieces;
  const code = marked.map(({ kind, text }) => (kind === 'plain' ? text : html('span', { class: kind }, text)));
  return html(
    'div',
    { class: `line ${status}` },
    html('a', { href: `#source/${index}/${line}`, class: 'line-number', tabindex: -1 }, line),
    html('a', { href: step && `#steps/${step}`, class: 'hits', title }, hits !== undefined && `${count(hits)}×`),
    html(
      'code',
      {},
      code,
      [...new Set(untaken)].map((arm) => html('span', { class: 'tag warn' }, t(`arm.${arm}`))),
      why && cause(why),
      faultLinks(faults),
      unmeasured.map((reason) => html('span', { class: 'tag' }, t('unmeasured', { reason }))),
    ),
  );
}

/**
 * Shows a line with a few of its neighbours.
 * @param {HTMLElement} listing
 * @param {number} index The file's.
 * @param {number} line
 */
export async function drawExcerpt(listing, index, line) {
  const source = await load('source', index);
  const about = new Map(source.lines);
  const first = Math.max(1, line - EXCERPT_LINES);
  const near = highlight(source.text).slice(first - 1, line + EXCERPT_LINES);
  const rows = near.map((pieces, at) => {
    const { hits, step } = about.get(first + at) ?? {};
    return sourceLine(index, first + at, pieces, { hits, step });
  });
  rows[line - first]?.classList.add('marked');
  fill(listing, rows);
}

/** @returns {Promise<View>} */
export async function sourceView() {
  const { files } = await load('coverage');
  const listing = byId('source-lines');
  let shown = -1;
  let marked = 0;

  /** @param {number} direction Moves to the next stretch of lines that did not wholly run. */
  const jump = (direction) => {
    const open = [...listing.children].map((row) => row.matches('.missed, .partial'));
    const counted = [...listing.children].flatMap((row, at) => (row.matches('.covered') || open[at] ? [at] : []));
    const starts = counted.filter((at, nth) => open[at] && !open[counted[nth - 1]]).map((at) => at + 1);
    const next = direction > 0 ? starts.find((line) => line > marked) : starts.findLast((line) => line < marked);
    const line = next ?? starts.at(direction > 0 ? 0 : -1);
    if (line) location.replace(`#source/${shown}/${line}`);
  };
  byId('source-next').addEventListener('click', () => jump(1));

  /** @param {number} index */
  const draw = async (index) => {
    const source = await load('source', index);
    const file = files[index];
    const about = new Map(source.lines);
    fill(byId('source-name'), file.name, html('small', {}, file.within));
    const measures = /** @type {const} */ (['lines', 'branches', 'functions']);
    const shares = measures.map((measure) => html('span', {}, t(`measure.${measure}`), meter(file[measure])));
    fill(byId('source-shares'), shares);
    const lines = highlight(source.text).map((pieces, at) => sourceLine(index, at + 1, pieces, about.get(at + 1)));
    fill(listing, lines);
    shown = index;
    scrollTo(0, 0);
  };

  return {
    async show([index = 0, line = 0]) {
      if (index !== shown && files[index]) await draw(index);
      listing.children[marked - 1]?.classList.remove('marked');
      marked = line;
      listing.children[line - 1]?.classList.add('marked');
      listing.children[line - 1]?.scrollIntoView({ block: 'center' });
    },
    keys: { n: () => jump(1), p: () => jump(-1) },
  };
}
