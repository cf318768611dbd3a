// Starts the Chromium that `need_browser` of browser.sh found.

import { chromium } from 'playwright-core';

/** Without these, Chromium makes requests of its own. */
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function launchBrowser() {
  if (!process.env.CHROMIUM) throw new Error('set CHROMIUM to the path of Chromium or Chrome');
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: QUIET });
}

/** The texts that the page shows with a contrast under WCAG's 4.5. Those of disabled controls and drawings are left out. */
export function faintTexts(page) {
  return page.evaluate(() => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
    const light = (layers) => {
      for (const colour of layers) Object.assign(canvas, { fillStyle: colour }).fillRect(0, 0, 1, 1);
      const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
      const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((part) => linear(part / 255));
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const grounds = (node) =>
      node ? [...grounds(node.parentElement), getComputedStyle(node).backgroundColor] : ['#fff'];
    const hasText = (node) => [...node.childNodes].some((it) => it instanceof Text && it.data.trim());
    const isRead = (node) =>
      !node.closest('svg, :disabled') && (node.matches('input:not([type=range]), select') || hasText(node));
    const isFaint = (node) => {
      const under = grounds(node);
      const ratio = light([...under, getComputedStyle(node).color]) / light(under);
      return Math.max(ratio, 1 / ratio) < 4.5;
    };
    const shown = [...document.body.querySelectorAll('*')].filter((node) => isRead(node) && node.checkVisibility());
    return shown.filter(isFaint).map((node) => node.outerHTML.slice(0, 100));
  });
}
