// Reads every view of the `report` check's reports by keyboard: in a wide English window and a narrow Chinese one, and
// in both themes. A second argument names a folder for screenshots.

import assert from 'node:assert/strict';
import { join } from 'node:path';

import { faintTexts } from './browser.mjs';
import { browser, check, inReport, links, press } from './report-reader.mjs';

const pictures = process.argv[3];
const WINDOWS = { en: {}, zh: { locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 600, height: 860 } } };
const MOST_TABS = 12;
/** Where a report quotes the app, its source or its tests. */
const QUOTING = 'code, pre, svg, .listing, .tree, .log, .stack';
/** How an error of the app's, or the name of one of its tests, starts. */
const QUOTED = /^\w*Error: |^\w+#/;

/** Every view of this report is read. Of the others, only those that are listed. */
const WHOLE = 'findings/report';
/** What some views must say, in English and in Chinese. */
const REPORTS = {
  [WHOLE]: {
    overview: [/No faults[^]*What to do next/, /未发现故障[^]*下一步/],
    findings: [/secret-in-log[^]*How to mend it/, /secret-in-log[^]*修复方法/],
    coverage: [/Why[^]*\.ets:\d+/, /原因[^]*\.ets:\d+/],
    privacy: [
      /GET http:\/\/example\.com\/me\s+Invented\s+\S*Secrets\.ets:28/,
      /GET http:\/\/example\.com\/me\s+\p{sc=Han}/u,
    ],
  },
  'tests/report': {
    overview: [/1 of \d+ tests failed[^]*is delivered free/, /失败[^]*is delivered free/],
    tests: [/20400[^]*Cart\.test\.ets:19[^]*Passed/, /20400[^]*Cart\.test\.ets:19[^]*通过/],
  },
  'compiled/report': {
    overview: [/1 fault[^]*Blocks\s+95\.0%/, /1 个故障[^]*95\.0%/],
    faults: [/Stack[^]*pay\s+Index\.ts:17/, /调用栈[^]*pay\s+Index\.ts:17/],
    coverage: [/Blocks of libraries[^]*Index\.ts[^]*9\/10/, /Index\.ts[^]*9\/10/],
  },
  'blank/report': { overview: [/not really tested[^]*Inconclusive/, /无法判定/] },
  'replay/report': { scripts: [/Expected[^]*Actual/, /预期[^]*实际/] },
  'awkward/report': { faults: [/Source[^]*Stack/, /源码[^]*调用栈/] },
  'awkward/comparison': {},
  'campaign/report': {},
};

/** Tab goes on through the view, and each stop is in sight, has a name, and shows that it has the focus. */
async function tabThrough(page) {
  await page.focus('.switches > button:last-of-type');
  for (let presses = 0; presses < MOST_TABS; presses++) {
    await page.keyboard.press('Tab');
    const stop = await page.evaluate(() => {
      const node = document.activeElement;
      const { left, right, top, bottom } = node.getBoundingClientRect();
      const name = node.textContent.trim() || node.ariaLabel || node.title || node.labels?.length;
      const isInSight = right > 0 && left < innerWidth && bottom > 0 && top < innerHeight;
      const isMarked = node.matches('svg *') || getComputedStyle(node).outlineStyle !== 'none';
      return node.closest('main') && { isFit: name && isInSight && isMarked, markup: node.outerHTML.slice(0, 200) };
    });
    if (!stop) return;
    assert.ok(stop.isFit, `${page.url()}: ${stop.markup}`);
  }
}

/** The English sentences on the page, but for those that it quotes. */
function english(page) {
  return page.evaluate((quoting) => {
    const nodes = [...document.body.querySelectorAll('*')].filter((it) => it.checkVisibility() && !it.closest(quoting));
    const own = (node) => [...node.childNodes].filter((it) => it instanceof Text).map((it) => it.data);
    const texts = nodes.flatMap((node) => [...own(node), node.title, node.ariaLabel ?? '', node.placeholder ?? '']);
    return texts.filter((text) => /[a-z]{2,} [a-z]{2,} [a-z]{2,}/.test(text) && !/\p{sc=Han}/u.test(text));
  }, QUOTING);
}

/** The tags that take more than one line. */
function brokenTags(page) {
  return page.$$eval('.tag', (all) => all.filter((it) => it.offsetHeight > 30).map((it) => it.textContent));
}

async function read(page, language, name) {
  await tabThrough(page);
  const untranslated = language === 'zh' ? (await english(page)).filter((text) => !QUOTED.test(text)) : [];
  assert.deepEqual([...untranslated, ...(await brokenTags(page))], [], page.url());
  for (const turn of [1, 2]) {
    assert.deepEqual(await faintTexts(page), [], page.url());
    await page.focus('#theme');
    if (pictures) await page.screenshot({ path: join(pictures, `${name}-${language}-${turn}.png`) });
    await page.keyboard.press('Enter');
  }
}

for (const [folder, sayings] of Object.entries(REPORTS)) {
  for (const [index, [language, options]] of Object.entries(WINDOWS).entries()) {
    const readAll = async (page) => {
      const name = folder.replace('/', '-');
      const views = (await links(page, 'header nav a[href^="#"]')).map((link) => link.slice(1));
      await check(page);
      if (!views.length) return read(page, language, name);
      for (const [number, view] of views.entries()) {
        if (folder !== WHOLE && !(view in sayings)) continue;
        await press(page, String(number + 1));
        await page.waitForSelector(`[data-view=${view}][aria-busy=false]`);
        await read(page, language, `${name}-${view}`);
        if (view in sayings) assert.match(await page.innerText(`[data-view=${view}]`), sayings[view][index]);
      }
      const absent = Object.keys(sayings).filter((view) => !views.includes(view));
      assert.deepEqual(absent, []);
    };
    await inReport(folder, readAll, options);
  }
}

await browser.close();
