import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startPlatform } from '../../infra/local/platform.ts';
import { minds } from '../support/command.ts';
import { scratchFolder } from '../support/scratch.ts';
import { getJson, getText } from '../support/site.ts';
import { factsOf, unpack } from './data-set.ts';

test('a mind from before the site has no made-up figures there, and its true ones after a wake', async () => {
  const [set, dataFolder] = [join(import.meta.dirname, '0.1.0'), scratchFolder()];
  await unpack(set, dataFolder);
  await using local = await startPlatform({ dataFolder, port: 0, manual: true });
  const run = async (...args) => (await minds([...args, '--data', dataFolder, '--json'])).json();
  const { mint } = factsOf(set).minds.find(({ symbol }) => symbol === 'OWL');
  await run('resume', mint);

  const before = await getJson({ local }, `/minds/${mint}`);
  expect([before.state, before.purseUsd]).toEqual(['unknown', undefined]);
  expect(await getText({ local }, `/minds/${mint}`)).toContain('Thinking so far: not known yet');

  await run('wake', mint, '--wait');
  const { state, treasurySol } = await run('status', mint);
  expect(await getJson({ local }, `/minds/${mint}`)).toMatchObject({ state, treasurySol });
});
