import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bundleOptions } from '../../infra/stack/bundle.ts';

export const PEERS = join(import.meta.dirname, 'peers');

const HOLD_ONLY = { 'thinking/paid-call.ts': 'hold-only.ts' };
const AI_SDK = {
  ...HOLD_ONLY,
  'thinking/converse.ts': 'ai-loop.ts',
  'lambda/openrouter.ts': 'ai-provider.ts',
};

/** Each is our commit function, with some files of functions/core swapped for those of peers/. */
export const RIVALS = {
  peer: { isTuned: false, swaps: { ...AI_SDK, 'lambda/aws-options.ts': 'stock-aws.ts' } },
  tunedPeer: { isTuned: true, swaps: AI_SDK },
  noLoop: {
    isTuned: true,
    swaps: {
      ...HOLD_ONLY,
      'thinking/converse.ts': 'no-loop.ts',
      'lambda/openrouter.ts': 'no-loop.ts',
    },
  },
};

export function installPeers() {
  execFileSync('npm', ['ci', '--prefer-offline', '--silent'], { cwd: PEERS });
}

/** Untuned, it is still a minified ESM bundle of the libraries' own ES modules. */
export async function bundleRival(name, folder) {
  const { isTuned, swaps } = RIVALS[name];
  const ours = bundleOptions('commit');
  const untuned = { inject: [], external: ['@aws/durable-execution-sdk-js'] };
  const setup = ({ onResolve, resolve }) => {
    onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) => {
      const swap = swaps[join(resolveDir, path).split('functions/core/')[1]];
      return swap && { path: join(PEERS, swap) };
    });
    // One zod for both, or the peer would load two.
    onResolve({ filter: /^zod(\/|$)/ }, ({ path, kind, resolveDir }) =>
      resolveDir.startsWith(PEERS)
        ? resolve(path, { kind, resolveDir: ours.absWorkingDir })
        : undefined,
    );
  };
  const outfile = join(folder, `${name}.mjs`);
  await build({
    ...ours,
    ...(!isTuned && untuned),
    define: { 'process.env.TUNED': String(isTuned) },
    outfile,
    plugins: [{ name, setup }],
  });
  return outfile;
}
