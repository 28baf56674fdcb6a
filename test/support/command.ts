import { execFile } from 'node:child_process';
import { join } from 'node:path';

export const MINDS = join(import.meta.dirname, '../../infra/cli/minds.js');

/** Runs the real `minds` command. */
export function minds(args, env = {}) {
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      [MINDS, ...args],
      { env: { ...process.env, ...env }, maxBuffer: 1e8 },
      (error, stdout, stderr) => {
        resolve({ code: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) });
      },
    ).stdin.end();
  });
}
