import type { Address } from '@solana/kit';
import * as z from 'zod';
import { MOST_TEXT_BYTES } from '../../../functions/core/chain/pump/create.ts';
import { trustedSchema, type Trusted } from '../../../functions/core/memory/trusted.ts';
import { ACTIONS, type Action, type Settings } from '../../../functions/core/mind/terms.ts';
import type { Ceilings } from '../../stack/outputs.ts';
import { readSettingsFile } from '../input/settings-file.ts';
import {
  label,
  MOST_PAYEES,
  SETTINGS,
  typedAction,
  typedAddress,
  typedPayeeName,
  words,
} from '../settings/settings.ts';

const MOST_PERSONA_BYTES = 8_000;

export interface LaunchFile {
  name: string;
  symbol: string;
  model: string;
  persona: Trusted;
  /** An existing token to bind the mind to. */
  mint?: Address;
  /** The address of a new token's metadata. */
  uri?: string;
  settings: Settings;
}

// Through a Map, since a record would drop a payee called __proto__.
const payees = z
  .preprocess(
    (given) => (z.core.util.isPlainObject(given) ? new Map(Object.entries(given)) : given),
    z.map(z.string(), typedAddress).max(MOST_PAYEES, `has more than ${MOST_PAYEES} names`),
  )
  .transform((byName, context) =>
    [...byName].map(([typed, address]) => {
      const { data: name, error } = typedPayeeName.safeParse(typed);
      if (error)
        context.addIssue({
          code: 'custom',
          path: [typed],
          message: `its name ${error.issues[0]?.message}`,
        });
      return { name: name ?? typed, address };
    }),
  )
  .refine(
    (all) => new Set(all.map(({ name }) => name.toLowerCase())).size === all.length,
    'has a name twice',
  );

const actions = z
  .preprocess(
    (given) => (typeof given === 'string' ? given.split(',') : given),
    z.array(typedAction),
  )
  .transform((given): Action[] => ACTIONS.filter((action) => given.includes(action)))
  .default([...ACTIONS])
  .meta({ ifEmpty: 'is empty. Write [] to turn every action off, or leave it out for all' });

export async function readLaunchFile(path: string, ceilings: Ceilings): Promise<LaunchFile> {
  const numbersOf = (section: keyof Settings): Record<string, z.ZodType> =>
    Object.fromEntries(
      Object.entries(SETTINGS).flatMap(([name, setting]) =>
        setting.section === section ? [[name, setting.schema(ceilings)]] : [],
      ),
    );
  const {
    thinking,
    limits,
    payees: listed,
    ...identity
  } = await readSettingsFile(
    path,
    z.object({
      name: label(MOST_TEXT_BYTES.name),
      symbol: z
        .string()
        .trim()
        .overwrite((text) => text.replace(/^\$/, ''))
        .pipe(label(MOST_TEXT_BYTES.symbol).regex(/^\S*$/, 'cannot have a space')),
      model: label(200).toLowerCase(),
      persona: words(MOST_PERSONA_BYTES).pipe(trustedSchema),
      mint: typedAddress.optional(),
      uri: label(MOST_TEXT_BYTES.uri)
        .regex(/^(https|ipfs|ar):\/\/\S+$/i, 'must be an https://, ipfs:// or ar:// address')
        .optional(),
      payees: payees.default([]),
      thinking: z.object(numbersOf('thinking')).prefault({}),
      limits: z.object({ ...numbersOf('limits'), actions }).prefault({}),
    }),
  );
  if (identity.mint && identity.uri)
    throw new Error(
      `${path}: give \`mint\` for an existing token or \`uri\` for a new one, not both.`,
    );

  const stored = (typed: object): object =>
    Object.fromEntries(
      Object.entries(typed).map(([name, value]) => [SETTINGS[name]?.field ?? name, value]),
    );
  return {
    ...identity,
    settings: {
      thinking: stored(thinking),
      limits: { ...stored(limits), payees: listed },
    } as Settings,
  };
}
