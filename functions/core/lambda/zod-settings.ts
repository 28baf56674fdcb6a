import * as z from 'zod';

// A bundle runs this first. Compiling each schema costs a cold start more than it ever saves.
z.config({ jitless: true });
