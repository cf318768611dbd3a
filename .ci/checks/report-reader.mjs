// Opens a report from the folder that the first argument names, and moves about in it.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { launchBrowser } from './browser.mjs';

export const browser = await launchBrowser();

/** Opens a report, hands its page to `use`, and then fails if anything went wrong or left the disk. */
export async function inReport(folder, use, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: 'en-US', ...options });
  const trouble = [];
  page.setDefaultTimeout(90_000);
  page.on('console', (message) => trouble.push(`console: ${message.text()}`));
  page.on('pageerror', (error) => trouble.push(`error: ${error.stack}`));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || trouble.push(`request: ${request.url()}`));
  page.on('requestfailed', (request) => {
    if (request.failure().errorText !== 'net::ERR_ABORTED') trouble.push(`missing: ${request.url()}`);
  });
  await page.goto(pathToFileURL(join(process.argv[2], folder, 'index.html')).href, { waitUntil: 'commit' });
  if (options.locale) await page.waitForURL(/index\.zh\.html/);
  await page.waitForLoadState();
  try {
    await use(page);
  } finally {
    if (trouble.length) console.error(trouble);
  }
  assert.deepEqual(trouble, [], folder);
  await page.close();
  console.log(`ok ${folder}`);
}

/** Waits for the view to be drawn, and checks what holds for all of them. */
export async function check(page) {
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  await page.waitForFunction(() => !document.querySelector('[aria-busy=true]'));
  const found = await page.evaluate(() => ({
    failure: document.getElementById('failure').textContent,
    markup: document.querySelectorAll('#broke').length,
    sideways: document.documentElement.scrollWidth > innerWidth,
    unfilled: document
      .querySelector('main')
      .innerText.match(/\bNaN\b|\[object |\b(arm|event|known|direction)\.[a-z_]+\b/),
  }));
  assert.deepEqual(found, { failure: '', markup: 0, sideways: false, unfilled: null }, page.url());
}

export async function go(page, address) {
  await page.evaluate((hash) => (location.hash = hash), address);
  await check(page);
}

export async function click(page, selector) {
  await page.locator(`${selector} >> visible=true`).first().click();
  await check(page);
}

export async function press(page, key) {
  await page.keyboard.press(key);
  await check(page);
}

export function links(page, selector) {
  return page.$$eval(selector, (all) => all.map((link) => link.getAttribute('href')));
}
