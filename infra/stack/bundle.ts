import { join } from 'node:path';
import { AssetHashType, DockerImage } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { buildSync, type BuildOptions } from 'esbuild';
import type { FunctionName } from './permissions.ts';

const ROOT = join(import.meta.dirname, '../..');

export function bundleOptions(name: FunctionName): BuildOptions {
  return {
    absWorkingDir: ROOT,
    entryPoints: [`functions/${name}/handler.ts`],
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node24',
    format: 'esm',
    // The AWS SDK's ES modules shake down to a fraction of its CommonJS build.
    mainFields: ['module', 'main'],
    // middy loads this only for durable functions.
    external: ['@aws/durable-execution-sdk-js'],
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
    legalComments: 'none',
  };
}

export function bundledCode(name: FunctionName): Code {
  return Code.fromAsset(join(ROOT, 'functions', name), {
    assetHashType: AssetHashType.OUTPUT,
    bundling: {
      // CDK asks for an image, and never pulls it when local bundling succeeds.
      image: DockerImage.fromRegistry('scratch'),
      local: {
        tryBundle(outputDirectory) {
          buildSync({ ...bundleOptions(name), outfile: join(outputDirectory, 'index.mjs') });
          return true;
        },
      },
    },
  });
}
