import type { Address, Base58EncodedBytes, GetProgramAccountsMemcmpFilter } from '@solana/kit';
import { SECOND_MS } from '../time.ts';
import { assertNoOlder } from './accounts.ts';
import type { SolanaRpc } from './rpc.ts';
import { TOKEN_2022_PROGRAM, TOKEN_ACCOUNT_BYTES } from './token.ts';

const LISTING_TIMEOUT_MS = 30 * SECOND_MS;
const OWNER_AND_AMOUNT = { offset: 32, length: 40 };

const bytesAt = (offset: number, base58: string): GetProgramAccountsMemcmpFilter => ({
  memcmp: { offset: BigInt(offset), bytes: base58 as Base58EncodedBytes, encoding: 'base58' },
});

// A node uses its index by mint only with one of these. Without, it scans every token account there is.
const PLAIN_ACCOUNTS = { dataSize: BigInt(TOKEN_ACCOUNT_BYTES) };
/** The type byte 2, in base58, which follows a Token-2022 account that has extensions. */
const EXTENDED_ACCOUNTS = bytesAt(TOKEN_ACCOUNT_BYTES, '3');

/** The owner and amount of each of a mint's token accounts, 40 bytes apiece. */
export async function listTokenAccounts(
  rpc: SolanaRpc,
  mint: Address,
  program: Address,
  leastSlot: bigint,
): Promise<Buffer[]> {
  const kinds =
    program === TOKEN_2022_PROGRAM ? [PLAIN_ACCOUNTS, EXTENDED_ACCOUNTS] : [PLAIN_ACCOUNTS];
  const replies = await Promise.all(
    kinds.map((kind) =>
      rpc
        .getProgramAccounts(program, {
          commitment: 'finalized',
          encoding: 'base64',
          withContext: true,
          minContextSlot: leastSlot,
          filters: [bytesAt(0, mint), kind],
          dataSlice: OWNER_AND_AMOUNT,
        })
        .send({ abortSignal: AbortSignal.timeout(LISTING_TIMEOUT_MS) }),
    ),
  );
  for (const { context } of replies) assertNoOlder(context.slot, leastSlot);
  const rows = replies.flatMap(({ value }) =>
    value.map(({ account }) => Buffer.from(account.data[0], 'base64')),
  );
  // Whole accounts, read as rows, would be owners that do not exist.
  if (rows.some(({ length }) => length !== OWNER_AND_AMOUNT.length))
    throw new Error(
      "The RPC node's list of holders is not the 40 bytes of each that were asked for.",
    );
  return rows;
}
