import { serve } from '../../../core/sandbox/serve.ts';
import { runCommand } from './run-command.ts';

await serve(runCommand);
