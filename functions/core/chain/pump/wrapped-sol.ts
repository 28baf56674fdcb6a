import { getCloseAccountInstruction } from '@solana-program/token';
import type { Instruction, TransactionSigner } from '@solana/kit';
import { openTokenAccountInstruction, TOKEN_PROGRAM, WRAPPED_SOL } from '../token.ts';
import type { Coin } from './addresses.ts';

export function openWrappedSol(coin: Coin, payer: TransactionSigner): Instruction {
  return openTokenAccountInstruction({
    payer,
    tokenAccount: coin.walletWrappedSol,
    owner: coin.wallet,
    mint: WRAPPED_SOL,
    tokenProgram: TOKEN_PROGRAM,
  });
}

/** All that the account holds goes to the wallet, rent included. */
export function closeWrappedSol(coin: Coin, wallet: TransactionSigner): Instruction {
  return getCloseAccountInstruction({
    account: coin.walletWrappedSol,
    destination: coin.wallet,
    owner: wallet,
  });
}
