/** What the tests of the demo page share. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from '../../scripts/shared/browser.ts';
import { ROOT } from '../../scripts/shared/paths.ts';

export const SERVE_DEMO = ['--import', 'tsx', 'examples/browser/serve.ts', '--port'];

export const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
export const secrets = (page: Page) => texts(page, '.secret');
export const widths = (page: Page, selector: string) =>
  page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().width));

/** Starts a server, and gives the address that it prints. */
export async function serve(...args: string[]) {
  const server = spawn(process.execPath, args, { cwd: ROOT, stdio: ['ignore', 'pipe', 2] });
  const [url] = String(await once(server.stdout, 'data')).match(/\w+:\/\/127\S+/);
  return { server, url };
}

/** Sends a message, and gives what its receiver read, as the page lays it out. */
export async function send(page: Page, sender: string, text: string) {
  const before = await page.locator('.message').count();
  await page.getByPlaceholder('Type a message').fill(text);
  await page.getByRole('button', { name: `Send as ${sender}` }).click();
  return page.locator('.message .text').nth(before).innerText();
}

export const asksBeforeLeaving = (page: Page) =>
  page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

/** Gives the page each width and size of text in turn, and sees that nothing sticks out. */
export async function* everyScreen(page: Page) {
  for (const fontSize of ['100%', '150%']) {
    for (const width of [320, 360, 768, 960, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      const needed = await page.$eval(
        'html',
        (root, fontSize) => Object.assign(root.style, { fontSize }) && root.scrollWidth,
        fontSize,
      );
      const screen = `${width} pixels, text at ${fontSize}`;
      expect(needed, screen).toBe(width);
      yield screen;
    }
  }
}

/** Serves the demo to Chromium for one suite. A test fails if its pages throw or log an error. */
export function useDemo() {
  let browser: Browser;
  let demo: Awaited<ReturnType<typeof serve>>;
  let shared: Page | undefined;
  let visits = 0;
  const problems: string[] = [];

  beforeAll(async () => {
    [demo, browser] = await Promise.all([serve(...SERVE_DEMO, '0'), launchChromium()]);
  });
  afterAll(async () => {
    demo?.server.kill();
    await browser?.close();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) {
      if (context !== shared?.context()) await context.close();
    }
    expect(problems.splice(0)).toEqual([]);
  });

  async function newTab(options) {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (line) => line.type() === 'error' && problems.push(line.text()));
    return page;
  }

  /** Loads the demo afresh in a tab that tests share, since a new one costs twice the CPU time. */
  async function open() {
    shared ??= await newTab({});
    shared.removeAllListeners('dialog');
    await shared.setViewportSize({ width: 1280, height: 720 });
    await shared.goto(`${demo.url}?visit=${++visits}`);
    return shared;
  }

  /** For a test that changes the tab itself, as with a clock or a route. `script` runs first. */
  async function openAlone({ script = '', ...options } = {}) {
    const page = await newTab(options);
    if (script) await page.addInitScript(script);
    await page.goto(demo.url);
    return page;
  }
  return { open, openAlone, leave: () => shared?.goto(`${demo.url}icon.svg`), url: () => demo.url };
}
