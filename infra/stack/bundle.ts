import { dirname, join } from 'node:path';
import { AssetHashType, DockerImage } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { buildSync, type BuildOptions } from 'esbuild';
import { modulePath, ROOT } from '../paths.ts';
import { bundleChild } from './bundle-children.ts';
import { catalogAlias } from './catalog-alias.ts';
import type { FunctionName } from './permissions.ts';
import { SPECS } from './specs.ts';

const NEVER_LOADED = [
  // middy loads this only for durable functions.
  '@aws/durable-execution-sdk-js',
  // Lambda's credentials are in the environment, where the SDK looks first.
  '@smithy/credential-provider-imds',
  ...['http', 'ini', 'process', 'sso', 'web-identity'].map(
    (source) => `@aws-sdk/credential-provider-${source}`,
  ),
];

export function bundleOptions(name: FunctionName): BuildOptions {
  return {
    absWorkingDir: ROOT,
    entryPoints: [modulePath(`functions/${SPECS[name].entry}`)],
    alias: catalogAlias(),
    bundle: true,
    minify: true,
    platform: 'node',
    target: 'node24',
    format: 'esm',
    // The AWS SDK's ES modules shake down to a fraction of its CommonJS build.
    mainFields: ['module', 'main'],
    external: NEVER_LOADED,
    inject: [modulePath('functions/core/lambda/zod-settings.ts')],
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
    legalComments: 'none',
  };
}

export function bundledCode(name: FunctionName): Code {
  return Code.fromAsset(join(ROOT, 'functions', dirname(SPECS[name].entry)), {
    assetHashType: AssetHashType.OUTPUT,
    bundling: {
      // CDK asks for an image, and never pulls it when local bundling succeeds.
      image: DockerImage.fromRegistry('scratch'),
      // CDK reuses a bundle for equal options, and the three workers share a folder.
      environment: { FUNCTION: name },
      local: {
        tryBundle(outputDirectory) {
          buildSync({ ...bundleOptions(name), outfile: join(outputDirectory, 'index.mjs') });
          for (const child of SPECS[name].children ?? []) bundleChild(child, outputDirectory);
          return true;
        },
      },
    },
  });
}
