import { afterAll, beforeAll } from 'vitest';
import { storeContract } from '../support/store-contract.ts';
import { startMoto } from './moto.ts';

let moto;
beforeAll(async () => void (moto = await startMoto()));
afterAll(() => moto?.stop());

storeContract(() => moto.aws);
