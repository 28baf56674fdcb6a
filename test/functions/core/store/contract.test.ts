import { storeContract } from '../../../support/store-contract.ts';
import { useWorld } from '../../../support/world.ts';

const world = useWorld();

storeContract(() => world.platform.aws);
