import password from '@inquirer/password';
import { createSolanaRpc } from '@solana/kit';
import { searchSettingsSchema } from '../../../functions/core/web/search.ts';
import { feePayerWords, findChainSettings, readFeePayer } from '../chain.ts';
import { readTyped } from '../input/quantities.ts';
import { print, remark, type GlobalOptions } from '../output.ts';
import { connect } from '../platform.ts';
import { putSecret } from '../secrets.ts';
import { typedAddress } from '../settings/settings.ts';

interface SecretOptions {
  keeperWallet?: string;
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
  const search = await searchSettings(options);
  const key = await given('OPENROUTER_API_KEY', 'OpenRouter key');
  const newUrl = isLocal ? undefined : await given('SOLANA_RPC_URL', 'Solana RPC address');
  if (isLocal && process.env.SOLANA_RPC_URL)
    remark('warning: SOLANA_RPC_URL was not stored. A local platform keeps to its own chain.');
  if (!key && !newUrl && !wallet && !search)
    throw new Error(
      'Nothing to set. Give OPENROUTER_API_KEY, SOLANA_RPC_URL, --keeper-wallet or --search, or run this in a terminal to be asked.',
    );
  if (key && !/^[!-~]{1,512}$/.test(key))
    throw new Error(
      'The OpenRouter key has a space or a character that no key has. Copy it again.',
    );
  if (newUrl && !/^https?:$/.test(URL.parse(newUrl)?.protocol ?? ''))
    throw new Error('The Solana RPC address must start with https://.');

  const before = await findChainSettings(platform);
  const [rpcUrl, keeperWallet] = [newUrl ?? before?.rpcUrl, wallet ?? before?.keeperWallet];
  if (wallet && !rpcUrl)
    throw new Error("Give SOLANA_RPC_URL with the keeper's wallet, or before it.");
  // First, so that an RPC that does not answer replaces none that does.
  const feePayer =
    rpcUrl && (newUrl || wallet)
      ? await readFeePayer(platform, createSolanaRpc(rpcUrl))
      : undefined;
  if (key) await putSecret(platform, 'openrouter', key);
  if (search) await putSecret(platform, 'search', JSON.stringify(search));
  if (feePayer) await putSecret(platform, 'chain', JSON.stringify({ rpcUrl, keeperWallet }));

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
  ].filter(Boolean);
  const lines = [
    `Set the ${set.join(', ')} on ${platform.label}. Functions take it up within 5 minutes.`,
    feePayer && feePayerWords(feePayer),
  ];
  print(options, { set, feePayer, platform: platform.label }, lines.filter(Boolean).join('\n'));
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
  if (search === undefined) return undefined;
  const provider = search.toLowerCase();
  if (provider === 'none') return {};
  const isPaid = provider === 'brave' || provider === 'tavily';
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
