import { cpSync, existsSync, globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { synthesize } from '../../infra/local/synthesize.ts';
import { ROOT } from '../../infra/paths.ts';
import manifest from '../../package.json' with { type: 'json' };
import { scratchFolder } from '../support/scratch.ts';
import { newProject } from './project.ts';

const clone = newProject(ROOT);
const tool = (name) => join(ROOT, 'node_modules/.bin', name);
/** The machine's own Node, which runs npm, and may be older than the one that runs the tests. */
const HOST_NODE = process.env.npm_node_execpath ?? process.execPath;

async function expectMainJob(project) {
  const output = await project.startDev();
  expect(output).toMatch(/MOSS is asleep/);
  expect(output).toMatch(/OWL claimed 3 SOL[^]*and burned them[^]*among 5 holders/);
  expect(output).toMatch(/OWL ERRAND E1.*answered/);
  expect(output).not.toMatch(/warning|error/i);
  expect((await project.minds('audit')).ok).toBe(true);
  return /Running at (http:\/\/[\d.:]+)/.exec(output)[1];
}

describe('from npm pack', () => {
  const project = newProject();
  const read = (name) => readFileSync(join(project.folder, name), 'utf8');
  let shipped;

  beforeAll(async () => {
    const packed = await clone.run('npm', 'pack', '--json', '--pack-destination', project.folder);
    const [{ filename, files }] = JSON.parse(packed);
    shipped = files.map(({ path }) => path);
    project.write('package.json', {});
    const oldestCdk = `aws-cdk-lib@${manifest.peerDependencies['aws-cdk-lib'].slice(1)}`;
    // As where npm runs no install script that has not been approved.
    await project.run('npm', 'install', '--ignore-scripts', `./${filename}`, oldestCdk);
  });

  test('it brings no source, no test tool, no Node and no second CDK', () => {
    expect(shipped.filter((path) => /^test\/|(?<!\.d)\.ts$/.test(path))).toEqual([]);
    expect(shipped).toContain('dist/infra/local/chain/pump/idl/NOTICE');

    const { packages } = JSON.parse(read('package-lock.json'));
    const names = Object.keys(packages).map((path) => path.split('node_modules/').at(-1));
    expect(names.filter((name) => /^(@pump-fun|@cloud-copilot)\/|^node$/.test(name))).toEqual([]);
    expect(names.filter((name) => /^(aws-cdk-lib|constructs)$/.test(name))).toHaveLength(2);
    expect(Object.values(packages).filter(({ license }) => /^A?GPL/.test(license))).toEqual([]);
  });

  test('minds dev does the main job, launches what init wrote, and leaves node_modules alone', async () => {
    const startedAt = Date.now();
    await project.minds('init');
    const url = await expectMainJob(project);

    expect(await project.minds('launch', 'mind.yaml')).toMatchObject({
      symbol: 'MIND',
      created: true,
    });
    expect(await (await fetch(url)).text()).toContain('OWL');
    const changed = globSync('node_modules/{,.cache,tokenminds/**}', {
      cwd: project.folder,
    }).filter((path) => statSync(join(project.folder, path)).mtimeMs > startedAt);
    expect(changed).toEqual([]);
  });

  test("a keeper's own catalog is written beside the app, and is launched from and deployed", async () => {
    onTestFinished(() => project.run('rm', '-f', 'minds-catalog.json'));
    project.write('models.json', {
      data: [
        {
          id: 'acme/own-model',
          context_length: 200_000,
          pricing: { prompt: '0.000001', completion: '0.000002' },
          supported_parameters: ['tools', 'tool_choice'],
        },
      ],
    });
    const built = await project.minds('catalog', 'build', '--from', 'models.json');
    expect(built).toMatchObject({ file: 'minds-catalog.json', added: ['acme/own-model'] });
    expect(await project.minds('catalog', 'list')).toMatchObject([{ id: 'acme/own-model' }]);
    await project.minds('init', 'own.yaml');
    expect(read('own.yaml')).toContain('model: acme/own-model');

    const synth = () =>
      project.run(tool('cdk'), 'synth', '--quiet', '--no-notices', '--no-lookups');
    project.write(
      'cdk.json',
      /```json\n([^`]*)/.exec(read('node_modules/tokenminds/docs/package.md'))[1],
    );
    await synth();
    const bundles = globSync('cdk.out/asset.*/**/*.mjs', { cwd: project.folder }).map(read);
    expect(bundles.some((code) => code.includes('acme/own-model'))).toBe(true);
    expect(bundles.some((code) => code.includes('z-ai/glm-4.5'))).toBe(false);

    project.write('minds-catalog.json', { models: [{ id: 'cut short' }] });
    await expect(synth()).rejects.toThrow('minds-catalog.json is not a catalog snapshot');
  });

  test("the manual's app type-checks as a module and as CommonJS, and synthesizes", async () => {
    const [, app] = /```ts\n([^`]*)/.exec(read('node_modules/tokenminds/docs/package.md'));
    project.write('app.mts', app);
    project.write('app.cts', app);
    project.write(
      'wrong.mts',
      `import type { MindsProps } from 'tokenminds';
      // @ts-expect-error A ceiling is a number.
      export const props: MindsProps = { ceilings: { dayUsd: 'five' } };`,
    );
    project.write('tsconfig.json', {
      compilerOptions: { strict: true, module: 'nodenext', lib: ['esnext', 'dom'], types: [] },
      include: ['*ts'],
    });
    await project.run(tool('tsc'));

    // As in an app that `cdk init` made.
    const flags = `CDK_CONTEXT_JSON=${read('node_modules/aws-cdk-lib/recommended-feature-flags.json')}`;
    await project.run('env', 'CDK_OUTDIR=own.out', flags, HOST_NODE, 'app.cjs');
    const own = JSON.parse(read('own.out/Tokenminds.template.json'));
    const clones = JSON.parse(
      readFileSync(join(await synthesize(), 'Tokenminds.template.json'), 'utf8'),
    );
    expect(Object.keys(own.Resources)).toEqual(Object.keys(clones.Resources));
    expect(JSON.stringify(own.Outputs)).toContain(String.raw`\"dayUsd\":10,`);
  });

  test('an old Node gets one line', async () => {
    const asOld = `--import=data:text/javascript,Object.defineProperty(process.versions,'node',{value:'22.0.0'})`;
    const isHostOld =
      Number.parseInt(await project.run(HOST_NODE, '-p', 'process.versions.node')) < 24;
    await expect(
      project.run(HOST_NODE, ...(isHostOld ? [] : [asOld]), 'node_modules/.bin/minds', 'dev'),
    ).rejects.toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^minds needs Node 24.*npm install node@24.*\n$/),
    });
  });
});

describe('from a git URL', () => {
  const project = newProject();

  beforeAll(async () => {
    // A repository of the working tree, so that what is not yet committed is tested too.
    const origin = newProject(scratchFolder());
    const files = await clone.run('git', 'ls-files', '--cached', '--others', '--exclude-standard');
    for (const file of files.split('\n').filter((each) => each && each !== 'node_modules'))
      if (existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(origin.folder, file));
    await origin.run('git', 'init');
    await origin.run('git', 'add', '.');
    await origin.run(
      'git',
      '-c',
      'user.name=Test',
      '-c',
      'user.email=test@example.com',
      'commit',
      '--no-gpg-sign',
      '-m',
      'Test',
    );
    project.write('package.json', {});
    await project.run('npm', 'install', `git+file://${origin.folder}`);
  });

  test('minds dev does the main job, and the construct can be imported', async () => {
    await expectMainJob(project);
    const script = `import { Minds } from 'tokenminds'; console.log(Minds.name);`;
    expect(await project.run('node', '-e', script)).toBe('Minds\n');
  });
});
