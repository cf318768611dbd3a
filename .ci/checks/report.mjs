// Uses the reports that the `report` check made, as a reader would.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';

import { browser, check, click, go, inReport, links, press } from './report-reader.mjs';

/** Visits every view, and in each every entry, file and page. */
async function walk(page) {
  for (const view of await links(page, 'header nav a')) {
    await click(page, `header nav a[href="${view}"]`);
    assert.ok(await page.isVisible(`[data-view=${view.slice(1)}]`));
  }
  const entries = await page.$$eval('.entry', (all) => all.map(({ id }) => id.replace('-', '/')));
  const pages = await links(page, '.node');
  const states = pages.map((_, index) => `graph/${index + 1}/0`);
  const others = [await links(page, '#coverage-table a[href^="#source"]'), await links(page, '.edge'), 'steps/99999'];
  for (const address of [entries, pages, others, states].flat(2)) await go(page, address);
}

async function useCoverage(page) {
  await go(page, 'coverage');
  await click(page, '#coverage-level [value=functions]');
  await click(page, '#coverage-table th:nth-child(2) button');
  assert.match(await page.innerText('#coverage-table tbody tr td:nth-child(2)'), /^0\.0%/);
  await press(page, '/');
  await page.keyboard.type('tiny-nothing');
  assert.equal(await page.innerText('#coverage-table'), 'Nothing matches.');

  await click(page, '#heat-map a[title*="HomeTab.ets"]');
  const line = await page.innerText('#source-lines .covered .line-number');
  await click(page, '#source-lines .covered .hits');
  assert.match(await page.innerText('#step-detail'), new RegExp(`HomeTab.ets\\s+${line}\\b`));
}

async function useSteps(page) {
  await go(page, 'steps/1');
  await press(page, 'j');
  assert.match(page.url(), /#steps\/2$/);
  for (const part of ['.screen .touched', '.tree .marked', '.bar'])
    assert.ok(await page.$(`#step-detail ${part}`), part);
  await page.check('#step-wireframes');
  await page.waitForSelector('#step-detail .screen foreignObject');
  await click(page, '#step-filter [value=states]');
  await page.waitForFunction(() =>
    [...document.querySelectorAll('#step-list a')].every((it) => it.querySelector('.info')),
  );
}

/** A step that shows a picture which was taken at another says so. */
async function useLentPictures(page) {
  await click(page, '#step-filter [value=all]');
  await page.uncheck('#step-wireframes');
  let lent = 0;
  for (let step = 2; step < 30; step++) {
    await go(page, `steps/${step}`);
    const after = page.locator('#step-detail figure').last();
    const [address] = await after.locator('image').evaluateAll((all) => all.map((it) => it.getAttribute('href')));
    const taken = Number(address?.match(/\d+/)[0] ?? step);
    assert.equal((await after.innerText()).includes(`picture from step ${taken},`), taken !== step, `step ${step}`);
    lent += Number(taken !== step);
  }
  assert.ok(lent > 0);
}

async function useGraph(page) {
  await go(page, 'graph');
  const transform = () => page.getAttribute('#graph-frame svg > g', 'transform');
  for (const key of ['+', 'ArrowLeft', '0']) {
    const before = await transform();
    await press(page, key);
    assert.notEqual(await transform(), before, key);
  }
  await page.fill('#graph-search', 'detail');
  assert.match(await page.textContent('.node:not(.faded)'), /Detail/);
  await press(page, 'Escape');
  assert.deepEqual([await page.inputValue('#graph-search'), await page.locator('.node.faded').count()], ['', 0]);
  await click(page, '.node');
  await click(page, '#graph-panel .rows a');
  assert.match(await page.innerText('#graph-panel'), /Parameters[^]*Time[^]*Result/);
  await page.locator('.node').first().dblclick();
  await check(page);
  assert.match(await page.textContent('.node'), /state 0/);
}

async function useSwitches(page) {
  await press(page, '1');
  await page.hover('.chart');
  assert.match(await page.innerText('.readout'), /Lines\s+\d/);
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await press(page, 't');
  assert.notEqual(await background(), light);

  await go(page, 'faults');
  await page.click('#language');
  await page.waitForURL(/index\.zh\.html.*#faults$/);
  await check(page);
  assert.equal(await page.innerText('[data-view=faults] h1'), '故障');
  for (let step = 1; step <= 200; step += 7) {
    await go(page, `steps/${step}`);
    assert.doesNotMatch(await page.innerText('#step-detail .why'), /[a-z]{3} [a-z]{2}/);
  }
}

await inReport('moved', async (page) => {
  for (const use of [walk, useCoverage, useSteps, useLentPictures, useGraph, useSwitches]) await use(page);
});

await inReport(
  'awkward/report',
  async (page) => {
    await walk(page);
    const crash = await page.getAttribute('.entries a', 'href');
    for (const [address, part] of [
      [crash, '.entry[open] .log'],
      ['steps/1', '.tree'],
    ]) {
      await go(page, address);
      assert.match(await page.innerText(`${part} >> visible=true`), /<\/script><b id=\\?"broke\\?">\$& \{\{7\*7\}\}/);
    }
    await go(page, crash);
    await click(page, '.stack a');
    assert.match(await page.innerText('#source-lines .marked'), /throw new Error/);
    assert.match(await page.textContent('#coverage-table'), /<b id=broke>\$& 页 #1\.ets/);
    await go(page, 'graph');
    assert.match(await page.textContent('#graph-missed'), /pages\/Unseen/);
  },
  { locale: 'zh-CN', colorScheme: 'dark' },
);

await inReport('replay/report', async (page) => {
  await walk(page);
  await go(page, 'scripts/1');
  assert.match(await page.innerText('.divergence'), /Expected[^]*Actual[^]*Nowhere/);
});

await inReport(
  'replay/report',
  async (page) => {
    await walk(page);
    await go(page, 'scripts/1');
    assert.match(await page.innerText('.divergence .notice'), /目标不可见。当前页面是 pages\/Index/);
  },
  { locale: 'zh-CN', viewport: { width: 600, height: 860 } },
);

for (const [options, words] of [
  [{}, /Why it matters[^]*How to mend it/],
  [{ locale: 'zh-CN', colorScheme: 'dark', viewport: { width: 600, height: 860 } }, /影响[^]*修复方法/],
]) {
  const useFindings = async (page) => {
    await page.focus('.found .entries a[href^="#findings"]');
    await press(page, 'Enter');
    await page.waitForSelector('[data-view=findings] .entry[open] .excerpt .marked');
    assert.match(await page.innerText('[data-view=findings] .entry[open]'), words);
  };
  await inReport('awkward/report', useFindings, options);
}

await inReport('home/report', async (page) => {
  await go(page, 'faults/1');
  const film = await page.locator('.entry[open] .film a').allInnerTexts();
  assert.match(film[0], /the app starts\s+step 1\b/);
  assert.match(film[1], /4 more steps/);
  assert.match(film.at(-1), /Crash/);
});

await inReport('many/report', async (page) => {
  await go(page, 'graph');
  await go(page, (await links(page, '.edge'))[0]);
  assert.match(await page.innerText('#graph-panel'), /and 2 more/);
});

/** The command that a fault's entry gives shows the fault again, from another folder. */
async function replayElsewhere(page) {
  await go(page, 'faults/1');
  const command = await page.textContent('.entry[open] .command');
  const line = `${command.replace('hapscope', '"$HAPSCOPE"')} -o "$1/again" --no-report`;
  const replay = spawnSync('sh', ['-c', line, 'sh', process.argv[2]], { cwd: tmpdir(), encoding: 'utf8' });
  assert.match(replay.stdout, /the app had a fault/, replay.stderr);
}

await inReport('relative/report', replayElsewhere);

await inReport('edited/comparison', async (page) => {
  assert.equal(await page.innerText('h1'), 'No new faults');
  assert.match(await page.innerText('.entries'), /In both\s+Error: still/);
});

await inReport('blank/comparison', async (page) => {
  assert.equal(await page.innerText('h1'), 'The later run is inconclusive');
  assert.deepEqual(new Set(await page.locator('.fate').allInnerTexts()), new Set(['Not tested']));
});

await inReport('bare/report', walk, { viewport: { width: 420, height: 860 } });

await inReport('damaged/report', async (page) => {
  assert.match(await page.innerText('.notice.warn'), /steps\.jsonl is cut off/);
  await walk(page);
});

await inReport('awkward/comparison', async (page) => {
  assert.equal(await page.innerText('h1'), '1 fault that the earlier run did not meet');
  await check(page);
  await page.click('.entries a');
  await page.waitForSelector('.entry[open] .film a');
});

await inReport('campaign/report', async (page) => {
  await click(page, 'th:nth-child(2) button');
  await page.click('.app a');
  await page.waitForSelector('[data-view=overview]');
});

await browser.close();
