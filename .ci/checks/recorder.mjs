// Uses samples/shop through the recorder's page as a person would: with a mouse in a wide English window, and then with
// the keyboard in a narrow Chinese one. A third argument names a folder for screenshots.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { faintTexts, launchBrowser } from './browser.mjs';

const [hapscope, firstScript, pictures] = process.argv.slice(2);
const browser = await launchBrowser();
const problems = [];

/** Starts a recording, and opens its page. */
async function record(script, options) {
  const stdio = ['ignore', 'pipe', 'inherit'];
  const recorder = spawn(hapscope, ['record', 'samples/shop', '-o', script], { stdio });
  process.on('exit', () => recorder.kill('SIGKILL'));
  const [url] = await once(createInterface(recorder.stdout), 'line');
  const page = await browser.newPage(options);
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => request.url().startsWith(url) || problems.push(request.url()));
  await page.goto(url);
  await page.waitForFunction(() => document.getElementById('picture').naturalWidth > 0);
  const option = (label) => page.locator('#tree option', { hasText: label }).last();
  const choose = async (label) => page.selectOption('#tree', await option(label).getAttribute('value'));
  return {
    page,
    recorder,
    option,
    choose,
    written: (text) => page.locator('#script', { hasText: text }).waitFor(),
    unwritten: (text) => page.locator('#script', { hasText: text }).waitFor({ state: 'detached' }),
    noticed: (text) => page.locator('#notice', { hasText: text }).waitFor(),
    photograph: async (name) => pictures && page.screenshot({ path: join(pictures, `${name}.png`), fullPage: true }),
    async clickOnPicture(label) {
      await choose(label);
      const box = await page.locator('#chosen').boundingBox();
      await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    },
  };
}

/** Fails if the page scrolls sideways, a control is cut off or small, or text does not stand out from its ground. */
async function assertLegible(page) {
  const faults = await page.evaluate(() => {
    const found = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
    for (const node of document.querySelectorAll('button:enabled, h2, .hint, #notice, #text, #tree, #script')) {
      if (!node.checkVisibility()) continue;
      const [box, name] = [node.getBoundingClientRect(), node.id || node.textContent];
      if (box.right > innerWidth || box.left < 0) found.push(`${name} is cut off`);
      if (node.matches('#tree, #script') && (box.width < 260 || box.height < 150)) found.push(`${name} is small`);
    }
    return document.getElementById('picture').width < 220 ? [...found, 'the picture is small'] : found;
  });
  assert.deepEqual([...faults, ...(await faintTexts(page))], []);
}

async function withMouse() {
  const session = await record(firstScript, { viewport: { width: 1280, height: 860 }, colorScheme: 'light' });
  const { page, recorder, option, choose, clickOnPicture, written, unwritten, noticed } = session;

  // The computer's keyboard reaches the focused field, and more keys there are the same step.
  await clickOnPicture('Search products');
  await page.keyboard.type('te');
  await written(/text: te\n/);
  await page.keyboard.type('a');
  await written('text: tea');
  assert.equal((await page.textContent('#script')).match(/inputText/g).length, 1);
  await session.photograph('typing');

  // A wrong step is undone, in the script and in the app.
  await clickOnPicture('Longjing green tea');
  await option('Add to cart').waitFor({ state: 'attached' });
  await page.click('text=Undo the last step');
  await unwritten('Longjing');
  await clickOnPicture('White peony tea');
  await written('tapOn: White peony tea');

  await choose('Gift note');
  await page.fill('#text', '<img src=x onerror=alert(1)> 生日快乐');
  await page.press('#text', 'Enter');
  await written('生日快乐');

  // A request that is dropped is said to be, and is kept for another try.
  await page.route('**/action', (route) => route.abort(), { times: 1 });
  await clickOnPicture('Add as a gift');
  await noticed('did not arrive');
  await page.click('#retry');
  await written('tapOn: Add as a gift');
  await clickOnPicture('"Back"');
  await page.locator('#page', { hasText: 'pages/Index' }).waitFor();
  await clickOnPicture('"Cart"');
  await written('tapOn: Cart');

  // There is a way back from Home, and the app keeps what it had.
  await page.click('nav >> text=Home');
  await page.locator('#open').waitFor();
  await session.photograph('home');
  await page.click('#open');
  await written('stopApp: false');

  // A reload comes back to the same place, with the same script.
  const before = await page.textContent('#script');
  await page.click('text=Reload source');
  await choose('#subtotal');
  await page.click('#visible');
  await written('assertVisible: ¥88.00');
  assert.ok((await page.textContent('#script')).startsWith(before));

  await page.fill('#text', '¥88.00');
  await page.click('#absent');
  await noticed('cannot be asserted absent');
  await page.fill('#text', 'Your cart is empty');
  await page.click('#absent');
  await written('assertNotVisible');
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await assertLegible(page);
  }
  await session.photograph('wide');

  assert.equal(await page.locator('img').count(), 1);
  recorder.kill('SIGINT');
  assert.deepEqual(await once(recorder, 'exit'), [130, null]);
  await noticed('is saved');
  assert.match(readFileSync(firstScript, 'utf8'), /assertVisible: ¥88.00\n *- assertNotVisible: Your cart is empty\n$/);
}

async function withKeyboard() {
  const script = join(dirname(firstScript), 'second.yaml');
  const session = await record(script, { viewport: { width: 600, height: 860 }, locale: 'zh-CN', colorScheme: 'dark' });
  const { page, recorder, option, clickOnPicture, written, noticed } = session;
  const tabTo = async (selector, key = 'Tab') => {
    for (let presses = 0; !(await page.locator(selector).evaluate((it) => it === document.activeElement)); presses++) {
      assert.ok(presses < 40, `the keyboard does not reach ${selector}`);
      await page.keyboard.press(key);
    }
  };
  const press = async (selector) => tabTo(selector, 'Shift+Tab').then(() => page.keyboard.press('Enter'));
  const tap = async (label) => {
    const wanted = await option(label).getAttribute('value');
    await tabTo('#tree');
    await page.keyboard.press('End');
    while ((await page.inputValue('#tree')) !== wanted) await page.keyboard.press('ArrowUp');
    await press('#tap');
  };

  await tap('"Me"');
  await written('tapOn: Me');
  await tap('"Sign in"');

  // Text goes to the field that was tapped last, and a password becomes one secret.
  await tap('#password');
  await page.locator('#keys.on-field').waitFor();
  await clickOnPicture('#phone');
  await page.keyboard.type('13800138000');
  await written(/into: Phone number\s+text: "?13800138000/);
  await tap('#password');
  await page.locator('#keys[type=password]').waitFor();
  await tabTo('#keys', 'Shift+Tab');
  await page.keyboard.type('tulip-9471');
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await assertLegible(page);
  }
  await session.photograph('narrow');
  await page.keyboard.press('Enter');
  await option('138****8000').waitFor({ state: 'attached' });
  await written(/secrets:\s+- PASSWORD\s+steps/);
  assert.ok(!readFileSync(script, 'utf8').includes('tulip') && !(await page.content()).includes('tulip'));

  // A save that fails is said to, and nothing is lost.
  rmSync(script);
  mkdirSync(script);
  await tap('My best coupon');
  await noticed('未保存');
  await press('#finish');
  await press('[data-action=open]');
  await written('stopApp: false');
  assert.equal(recorder.exitCode, null);
  rmSync(script, { recursive: true });
  await press('[data-action=undo]');
  await noticed('应用出现故障');
  await assertLegible(page);
  await page.emulateMedia({ colorScheme: 'light' });
  await session.photograph('fault');

  const english = await page.evaluate(() => {
    const named = [...document.querySelectorAll('[aria-label], [alt]')].map((it) => it.ariaLabel ?? it.alt);
    const own = [...document.querySelectorAll('button, h2, .hint:not(#path)')].map((it) => it.textContent);
    return [...named, ...own].filter((text) => /[a-z]{3}/i.test(text));
  });
  assert.deepEqual(english, []);
  const exit = once(recorder, 'exit');
  await press('#finish');
  assert.deepEqual(await exit, [0, null]);
  await noticed('已结束并保存');
  assert.match(readFileSync(script, 'utf8'), /\$\{PASSWORD\}[^]*tapOn: My best coupon\n$/);
}

await withMouse();
await withKeyboard();
assert.deepEqual(problems, []);
await browser.close();
