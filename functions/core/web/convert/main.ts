import { serve } from '../../sandbox/serve.ts';
import { convert } from './convert.ts';

await serve(convert);
