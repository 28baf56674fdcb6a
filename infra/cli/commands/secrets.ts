import password from '@inquirer/password';
import * as z from 'zod';
import { connectRpc } from '../../../functions/core/chain/connect.ts';
import { connectOpenRouter } from '../../../functions/core/openrouter/client.ts';
import { searchSettingsSchema } from '../../../functions/core/web/search.ts';
import { subscribe } from '../aws/alarm-email.ts';
import { checkKeeperWallet, feePayerWords, findChainSettings, readFeePayer } from '../chain.ts';
import { readTyped } from '../input/quantities.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import { connect, type Platform } from '../platform.ts';
import { operationsOf } from '../release.ts';
import { putSecret } from '../aws/secrets.ts';
import { typedAddress } from '../settings/settings.ts';

interface SecretOptions {
  keeperWallet?: string;
  alarmEmail?: string;
  search?: string;
  searchUrl?: string;
}

/** Secrets come from the environment or a hidden prompt, never from arguments, which other users can see. */
export async function setSecrets(options: GlobalOptions & SecretOptions): Promise<void> {
  const platform = await connect(options);
  const isLocal = platform.control !== undefined;
  const wallet =
    options.keeperWallet === undefined
      ? undefined
      : readTyped(typedAddress, options.keeperWallet, '--keeper-wallet');
  const email = alarmEmail(platform, options);
  const search = await searchSettings(options);
  const key = await given('OPENROUTER_API_KEY', 'OpenRouter key');
  const newUrl = isLocal ? undefined : await given('SOLANA_RPC_URL', 'Solana RPC address');
  if (isLocal && process.env.SOLANA_RPC_URL)
    remark('warning: SOLANA_RPC_URL was not stored. A local platform keeps to its own chain.');
  if (!key && !newUrl && !wallet && !search && !email)
    throw new Error(
      'Nothing to set. Give OPENROUTER_API_KEY, SOLANA_RPC_URL, --keeper-wallet, --alarm-email or --search, or run this in a terminal to be asked.',
    );
  if (key && !/^[!-~]{1,512}$/.test(key))
    throw new Error(
      'The OpenRouter key has a space or a character that no key has. Copy it again.',
    );
  if (newUrl && !/^https?:$/.test(URL.parse(newUrl)?.protocol ?? ''))
    throw new Error('The Solana RPC address must start with https://.');

  if (key && (await connectOpenRouter(platform.outputs.openRouterUrl, key).refusesKey()))
    throw new Error('OpenRouter refuses that key, so nothing was changed. Copy it again.');

  const before = await findChainSettings(platform);
  const [rpcUrl, keeperWallet] = [newUrl ?? before?.rpcUrl, wallet ?? before?.keeperWallet];
  if (wallet && !rpcUrl)
    throw new Error("Give SOLANA_RPC_URL with the keeper's wallet, or before it.");
  // First, so that an RPC that does not answer replaces none that does.
  const feePayer =
    rpcUrl && (newUrl || wallet) ? await readFeePayer(platform, connectRpc(rpcUrl)) : undefined;
  if (rpcUrl && wallet) await checkKeeperWallet(platform, connectRpc(rpcUrl), wallet);
  if (key) await putSecret(platform, 'openrouter', key);
  if (search) await putSecret(platform, 'search', JSON.stringify(search));
  if (feePayer) await putSecret(platform, 'chain', JSON.stringify({ rpcUrl, keeperWallet }));

  if (email) await subscribe(platform, email);

  if (key && platform.standIn)
    remark(
      'The stand-in needs no key. For real models, start `minds dev` with OPENROUTER_API_KEY set.',
    );
  if (feePayer && !keeperWallet)
    remark("warning: with no --keeper-wallet, the purse's share waits in each mind's wallet.");
  const set = [
    key && 'OpenRouter key',
    newUrl && 'RPC',
    wallet && "keeper's wallet",
    search && 'search service',
    email && 'alarm address',
  ].filter(Boolean);
  const lines = [
    `Set the ${set.join(', ')} on ${platform.label}. Functions take it up within 5 minutes.`,
    feePayer && feePayerWords(feePayer),
    email && `Alarms reach ${email} once you follow the link that AWS has mailed there.`,
  ];
  print(options, { set, feePayer, platform: platform.label }, lines.filter(Boolean).join('\n'));
}

function alarmEmail(platform: Platform, { alarmEmail: typed }: SecretOptions): string | undefined {
  if (typed === undefined) return undefined;
  if (platform.control) throw new Error('A local platform has no alarms. Give --stack.');
  operationsOf(platform);
  const typedEmail = z
    .string()
    .trim()
    .max(254)
    .pipe(z.email('give one address, like ada@example.com'));
  return readTyped(typedEmail, typed, '--alarm-email');
}

async function given(variable: string, what: string): Promise<string | undefined> {
  const ask = (): Promise<string> =>
    password(
      { message: `${what} (empty keeps the present one):`, mask: true },
      { output: process.stderr },
    );
  const value = process.env[variable] ?? (process.stdin.isTTY ? await ask() : '');
  return value.trim() || undefined;
}

async function searchSettings({ search, searchUrl }: SecretOptions): Promise<object | undefined> {
  const provider = search?.toLowerCase();
  const isPaid = provider === 'brave' || provider === 'tavily';
  if (searchUrl !== undefined && !isPaid)
    throw new Error('--search-url goes with --search brave or --search tavily.');
  if (search === undefined) return undefined;
  if (provider === 'none') return {};
  const settings = isPaid
    ? { provider, key: await given('SEARCH_API_KEY', 'Search key'), url: searchUrl }
    : { provider: 'searxng', url: search };
  const parsed = searchSettingsSchema.safeParse(settings);
  if (parsed.success) return parsed.data;
  throw new Error(
    isPaid
      ? `--search ${provider} needs its key in SEARCH_API_KEY, and any --search-url must be an address.`
      : "--search is brave, tavily, none, or a SearXNG instance's address.",
  );
}
