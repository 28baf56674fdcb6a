import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { scratchFolder } from '../support/scratch.ts';

/** A stranger's shell: this Node, and none of the clone's own tools. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_config_local_prefix|NODE_.*)$/.test(name),
    ),
  ),
  PATH: [
    dirname(process.execPath),
    ...process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules')),
  ].join(delimiter),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  // npx may run only what is installed.
  npm_config_yes: 'false',
};

/** An empty folder, and ways to work in it. */
export function newProject(folder = scratchFolder()) {
  const run = async (command, ...args) =>
    (
      await promisify(execFile)(command, args, { cwd: folder, env, maxBuffer: 1e8 }).catch(
        (error) => Promise.reject(Object.assign(error, { message: error.message + error.stdout })),
      )
    ).stdout;
  return {
    folder,
    run,
    write: (name, content) =>
      writeFileSync(
        join(folder, name),
        typeof content === 'string' ? content : JSON.stringify(content),
      ),
    minds: async (...args) => JSON.parse(await run('npx', 'minds', ...args, '--json')),
    /** Gives what `npx minds dev` has printed by the time that it is ready. It stops with the test. */
    async startDev(...args) {
      const child = spawn('npx', ['minds', 'dev', '--port', '0', ...args], {
        cwd: folder,
        env,
        detached: true,
      });
      const exited = once(child, 'close');
      onTestFinished(async () => {
        if (child.exitCode === null) process.kill(-Number(child.pid), 'SIGKILL');
        await exited;
      });
      let output = '';
      const ready = Promise.withResolvers();
      for (const stream of [child.stdout, child.stderr])
        stream.on('data', (chunk) => (output += chunk).includes('Running at') && ready.resolve());
      await Promise.race([ready.promise, exited.then(() => Promise.reject(new Error(output)))]);
      return output;
    },
  };
}
