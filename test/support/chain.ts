import { generateKeyPairSync } from 'node:crypto';
import {
  getAddressDecoder,
  getCompiledTransactionMessageDecoder,
  getTransactionDecoder,
} from '@solana/kit';

/** An address that a key could sign for, as a person's is. */
export function person() {
  return getAddressDecoder().decode(
    Buffer.from(generateKeyPairSync('ed25519').publicKey.export({ format: 'jwk' }).x, 'base64url'),
  );
}

/** Every transaction that succeeded with the wallet in it, read from the chain and not from our books. */
export function landedFor(chain, wallet) {
  return [...chain.landed.values()].flatMap(({ wireBase64, err, signature }) => {
    const { messageBytes } = getTransactionDecoder().decode(Buffer.from(wireBase64, 'base64'));
    const { staticAccounts, instructions } =
      getCompiledTransactionMessageDecoder().decode(messageBytes);
    if (err || !staticAccounts.includes(wallet)) return [];
    const [, id, batch, reason] = Buffer.from(instructions.at(-1).data).toString().split(' ');
    return [{ id, batch, reason, signature, payer: staticAccounts[0] }];
  });
}
