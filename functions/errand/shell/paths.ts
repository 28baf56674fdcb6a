import { posix } from 'node:path';
import { MOST_PATH_BYTES } from './limits.ts';

export const WORKSPACE = 'workspace';

/** Never changed in any mode. Nor is anything else outside the workspace, listed here or not. */
export const FORBIDDEN_PATHS: readonly string[] = [
  'brainstem/',
  'diary/',
  'genome/',
  'ledger/',
  'life/',
  'memory/',
  'notes/',
  'steps/',
];

const CREDENTIAL_PATH = new RegExp(
  `(?:^|/)(?:${[
    String.raw`\.(?:aws|ssh|gnupg|kube|docker|netrc|npmrc|pypirc|git-credentials)`,
    String.raw`\.env(?:rc|\.[\w.-]+)?`,
    String.raw`\.config/(?:solana|gcloud|gh)`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)`,
    String.raw`proc/(?:[^/]+/){1,3}(?:environ|mem)`,
    String.raw`etc/g?shadow`,
    String.raw`run/secrets`,
  ].join('|')})(?:/|$)`,
  'i',
);

export const isCredentialPath = (path: string): boolean => CREDENTIAL_PATH.test(path);

/** Why a path, relative to the root, may not be written or removed. */
export function whyNotWritable(path: string): string | undefined {
  if (Buffer.byteLength(path) > MOST_PATH_BYTES)
    return `a path may have ${MOST_PATH_BYTES} bytes at most.`;
  if (/\p{C}/u.test(path) || posix.normalize(path) !== path || path.endsWith('/'))
    return 'that is not a plain file name.';
  if (isCredentialPath(path)) return `${path} is a path for credentials.`;
  const forbidden = FORBIDDEN_PATHS.find((folder) => `${path}/`.startsWith(folder));
  if (forbidden) return `${forbidden} can never be changed. Write under ${WORKSPACE}/ instead.`;
  if (!path.startsWith(`${WORKSPACE}/`)) return `only files under ${WORKSPACE}/ can be changed.`;
  return undefined;
}
