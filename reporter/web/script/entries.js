// Views that the template wrote. Their entries, faults and scripts, get their screens and source when first opened.

import { loadStep } from './data.js';
import { fill, html } from './dom.js';
import { screenAfter, screenFigure } from './screen.js';
import { drawExcerpt } from './source.js';
import { describe, reportFailure, t } from './words.js';

const LONGEST_FILM = 40;

/**
 * @param {number} number The step that the frame leads to.
 * @param {string} title
 * @param {Partial<DrawnScreen>} drawn
 * @param {string} [what]
 */
function filmFrame(number, title, { screen, note }, what) {
  return html('a', { href: `#steps/${number}` }, screen, html('small', {}, title), what, note && html('i', {}, note));
}

/**
 * Each frame is the screen that a step acted on, with its touch. The last is what came of them. A long film shows its
 * first step, and then resumes near its end.
 * @param {HTMLElement} film
 */
async function drawFilm(film) {
  const [first, last] = [Number(film.dataset.first), Number(film.dataset.last)];
  const resumes = Number(film.dataset.resumes ?? last - LONGEST_FILM + 1);
  const frames = [];
  for (let number = first; number <= last; number++) {
    if (number > first && number < resumes) {
      const leftOut = t('steps.between', { n: resumes - number });
      frames.push(html('a', { href: `#steps/${number}`, class: 'earlier' }, leftOut));
      number = resumes;
    }
    const step = await loadStep(number);
    // What was on the screen before a start is no part of the story.
    const drawn =
      step.startsApp || step.event === 'launch'
        ? { screen: html('div', { class: 'screen blank' }, t(step.startsApp ? 'app.starts' : 'app.returns')) }
        : await screenAfter(number - 1, { touch: step });
    frames.push(filmFrame(number, t('step.n', { n: number }), drawn, describe(step)));
  }
  if ('fault' in film.dataset) frames.at(-1)?.classList.add('culprit');
  // After a crash there is only the launcher to see.
  if ((await loadStep(last)).state !== undefined) frames.push(filmFrame(last, t('film.end'), await screenAfter(last)));
  fill(film, frames);
  if ('failed' in film.dataset) film.scrollLeft = film.scrollWidth;
}

/** @param {HTMLDetailsElement} entry */
async function drawEntry(entry) {
  if (!entry.open || 'drawn' in entry.dataset) return;
  entry.dataset.drawn = '';
  for (const part of entry.querySelectorAll('.excerpt, .actual, .film')) {
    if (!(part instanceof HTMLElement)) continue;
    const { file, line, step } = part.dataset;
    if (file) await drawExcerpt(part, Number(file), Number(line));
    else if (step) part.replaceWith(screenFigure(t('actual'), await screenAfter(Number(step))));
    else await drawFilm(part);
  }
}

/**
 * The number in its address names a part of it to open and go to.
 * @param {HTMLElement} section
 * @returns {Promise<View>}
 */
export async function writtenView(section) {
  const entries = [...section.querySelectorAll('details')].filter((entry) => entry.matches('.entry'));
  for (const entry of entries) entry.addEventListener('toggle', () => drawEntry(entry).catch(reportFailure));
  return {
    async show([number]) {
      const part = document.getElementById(`${section.dataset.view}-${number}`);
      if (part instanceof HTMLDetailsElement) for (const entry of entries) entry.open = entry === part;
      await Promise.all(entries.map(drawEntry));
      part?.scrollIntoView();
    },
  };
}
