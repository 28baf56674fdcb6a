import { execFileSync } from 'node:child_process';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { REFUSALS } from '../../functions/core/policy/codes.ts';
import { startServer } from '../support/http-server.ts';
import { finish } from '../support/model.ts';
import { busyMind, getText, MARKUP, research, say } from '../support/site.ts';
import { useWorld } from '../support/world.ts';

const executablePath =
  process.env.CHROMIUM ||
  execFileSync('sh', ['-c', 'command -v chromium chromium-browser google-chrome || true'])
    .toString()
    .split('\n')[0];

const web = await startServer(() => ({
  headers: { 'content-type': 'text/plain' },
  body: 'A page.',
}));
const world = useWorld({ allowedHosts: [new URL(web.url).host] });
let browser, mind, home, paths;

beforeAll(async () => {
  if (!executablePath) return;
  browser = await chromium.launch({
    executablePath,
    args: ['--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
  mind = await busyMind(world, web.url);
  const asleep = await world.launch();
  await world.minds('pause', (await world.launch()).symbol);
  home = `/minds/${mind.mint}`;
  const tabs = ['', '/diary', '/genome', '/notes', '/limits', '/ledger'];
  paths = [
    '/',
    `/minds/${asleep.mint}`,
    '/catalog?q=claude',
    '/about',
    ...tabs.map((tab) => home + tab),
  ];
});
afterAll(async () => {
  await browser?.close();
  await web[Symbol.asyncDispose]();
});

const open = (options) => browser.newPage({ baseURL: world.local.url, ...options });

test.skipIf(!executablePath).for([
  ['light', 1280],
  ['dark', 360],
])(
  'in %s at %d pixels, each page passes axe, fits, and keeps text as text',
  { timeout: 300_000 },
  async ([colorScheme, width]) => {
    await using page = await open({ colorScheme, viewport: { width, height: 800 } });
    const complaints = [];
    page.on('console', (message) => complaints.push(message.text()));
    page.on('dialog', (dialog) => complaints.push(dialog.message()));
    for (const path of paths) {
      await page.goto(path);
      expect(complaints, path).toEqual([]);
      const seen = await page.evaluate(() => ({
        overflow: document.documentElement.scrollWidth - innerWidth,
        injected: document.querySelectorAll('main :is(img, script, b)').length,
        links: [...document.links]
          .map((link) => link.origin)
          .filter((origin) => origin !== location.origin),
      }));
      expect(seen, path).toEqual({ overflow: 0, injected: 0, links: [] });

      await page.evaluate(axe.source);
      const { violations } = await page.evaluate('axe.run({ preload: false })');
      expect(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        path,
      ).toEqual([]);
    }
  },
);

test.skipIf(!executablePath)(
  'with no script, a holder can search, read a refusal and follow a move',
  async () => {
    await using page = await open({ javaScriptEnabled: false });
    await page.goto('/');
    await page.getByRole('searchbox').fill('owl');
    await page.keyboard.press('Enter');
    await page.waitForURL('**/?q=owl');
    expect(await page.locator('article').count()).toBe(1);
    await page.getByRole('link', { name: mind.name }).click();

    const tick = page.locator('article', { hasText: 'Decided to pay 0.01 SOL to ada.' });
    expect(await tick.locator('.kind').allInnerTexts()).toEqual([
      'PLAN',
      'DOUBT',
      'DECISION',
      'OBSERVATION',
    ]);
    const text = await tick.innerText();
    expect(text).toContain(MARKUP);
    expect(text.toLowerCase().split(REFUSALS.move_cap)).toHaveLength(2);
    const [{ signature }] = await mind.entries('pay');
    await tick.getByRole('link', { name: 'Transaction' }).click();
    expect(await page.locator('body').innerText()).toContain(signature);

    await page.goto(`${home}/genome`);
    expect([await page.locator('del').innerText(), await page.locator('ins').innerText()]).toEqual([
      'price',
      'holders',
    ]);
    await page.goto(`${home}/limits`);
    expect(await page.locator('mark').allInnerTexts()).toEqual([
      expect.stringContaining('20% of the treasury from'),
      expect.stringContaining('Can be paid from'),
    ]);
  },
);

test.skipIf(!executablePath)('the policy stops a script that is not the site’s own', async () => {
  await using page = await open();
  await page.goto(home);
  await expect(page.addScriptTag({ content: 'document.title = "taken"' })).rejects.toThrow(
    /Content Security Policy/,
  );
});

test.skipIf(!executablePath)(
  'an open page takes in a new tick, and keeps what the reader has opened',
  async () => {
    await using page = await open();
    await page.clock.install();
    await page.goto(home);
    await page.locator('summary').first().click();
    await research(mind, [say('DOUBT', 'Is anyone watching?'), finish()]);
    await page.clock.runFor(15_000);

    await page.locator('article').first().getByText('Is anyone watching?').waitFor();
    expect(await page.locator('details[open]').count()).toBe(1);
  },
);

test.skipIf(!executablePath)('the Atom feed is well formed whatever a mind writes', async () => {
  await research(mind, [say('DOUBT', `\u0001\uffff ]]> & ${MARKUP}`), finish()]);
  await using page = await open();
  const contents = await page.evaluate(
    (xml) =>
      [
        ...new DOMParser()
          .parseFromString(xml, 'application/xml')
          .querySelectorAll('parsererror, feed > entry > content'),
      ].map((node) => node.textContent),
    await getText(world, `${home}/feed.atom`),
  );
  expect(contents[0]).toMatch(/^DOUBT: +\]\]> & <img/);
  expect(contents.join()).toContain('Decided to pay 0.01 SOL to ada.');
});
