import { getTransferSolInstruction } from '@solana-program/system';
import { getCloseAccountInstruction, getSyncNativeInstruction } from '@solana-program/token';
import type { Instruction, TransactionSigner } from '@solana/kit';
import { openTokenAccountInstruction, TOKEN_PROGRAM, WRAPPED_SOL } from '../token.ts';
import type { Coin } from './addresses.ts';
import { writes } from './instruction.ts';

export function openWrappedSol(coin: Coin, payer: TransactionSigner): Instruction {
  return openTokenAccountInstruction({
    payer,
    tokenAccount: coin.walletWrappedSol,
    owner: coin.wallet,
    mint: WRAPPED_SOL,
    tokenProgram: TOKEN_PROGRAM,
  });
}

export function wrapSol(coin: Coin, wallet: TransactionSigner, amount: bigint): Instruction[] {
  const account = coin.walletWrappedSol;
  return [
    getTransferSolInstruction({ source: wallet, destination: account, amount }),
    // As pump.fun's SDK sends it: without the optional rent sysvar, which would cost 33 bytes.
    { ...getSyncNativeInstruction({ account }), accounts: [writes(account)] },
  ];
}

/** All that the account holds goes to the wallet, rent included. */
export function closeWrappedSol(coin: Coin, wallet: TransactionSigner): Instruction {
  return getCloseAccountInstruction({
    account: coin.walletWrappedSol,
    destination: coin.wallet,
    owner: wallet,
  });
}
