import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';

const MISSING =
  'moto_server is not on PATH. Install it with `micromamba create -y -p DIR -c conda-forge moto` and add DIR/bin to PATH, or with `pip install "moto[server]"`.';

/** moto on a free loopback port, and an environment in which every AWS client finds it alone. */
export async function startMoto() {
  const server = spawn('moto_server', ['-H', '127.0.0.1', '-p', '0'], {
    env: { PATH: process.env.PATH, AWS_EC2_METADATA_DISABLED: 'true' },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let log = '';
  const port = await new Promise<string>((resolve, reject) => {
    server.on('error', (cause) => reject(new Error(MISSING, { cause })));
    server.on('exit', () => reject(new Error(`moto stopped: ${log}`)));
    server.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-20_000);
      const found = /Running on http:\/\/127\.0\.0\.1:(\d+)\s/.exec(log);
      if (found) resolve(found[1]);
    });
  });
  const endpoint = `http://127.0.0.1:${port}`;
  const credentials = { accessKeyId: 'moto', secretAccessKey: 'moto' };
  return {
    aws: { endpoint, region: 'us-east-1', credentials },
    env: {
      AWS_ENDPOINT_URL: endpoint,
      AWS_ENDPOINT_URL_S3: endpoint,
      // moto reads a template from its own S3 only under this name.
      AWS_ENDPOINT_URL_S3_FOR_CLOUDFORMATION: `http://localhost:${port}`,
      AWS_REGION: 'us-east-1',
      AWS_ACCESS_KEY_ID: credentials.accessKeyId,
      AWS_SECRET_ACCESS_KEY: credentials.secretAccessKey,
      AWS_CONFIG_FILE: devNull,
      AWS_SHARED_CREDENTIALS_FILE: devNull,
      AWS_EC2_METADATA_DISABLED: 'true',
      CDK_DISABLE_CLI_TELEMETRY: 'true',
      CDK_DISABLE_VERSION_CHECK: 'true',
    },
    log: () => log,
    async stop() {
      server.kill();
      await once(server, 'exit');
    },
  };
}
