import { existsSync, renameSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';
import * as z from 'zod';
import { buildSnapshot, modelListSchema, snapshotText } from '../../../catalog/build.ts';
import { catalogChanges } from '../../../catalog/changes.ts';
import { launchableModels } from '../../../catalog/launchable.ts';
import { snapshotSchema, type Prices } from '../../../catalog/model.ts';
import { priceUnits, usdPerMillion } from '../../../catalog/pricing.ts';
import { counted } from '../../../functions/core/counted.ts';
import { OPENROUTER_URL } from '../../../functions/core/openrouter/url.ts';
import { CATALOG_FILE, OWN_CATALOG } from '../../catalog-file.ts';
import { readTextFile } from '../input/text-file.ts';
import { print, type GlobalOptions } from '../output.ts';
import { oneLine, table } from '../terminal.ts';

const MOST_LIST_BYTES = 50_000_000;

const perMillion = (price: string): string => usdPerMillion(priceUnits(price));

export async function listCatalog(options: GlobalOptions & { catalog?: string }): Promise<void> {
  const { models } = await readJsonFile(
    options.catalog ?? CATALOG_FILE,
    snapshotSchema,
    'a catalog snapshot',
  );
  const launchable = launchableModels(models);
  const rows = launchable.map((each) => [
    oneLine(each.id),
    `$${each.decisionUsd}`,
    `$${each.promptUsdPerMillion}`,
    `$${each.completionUsdPerMillion}`,
    String(each.contextTokens),
    each.expires ?? '',
  ]);
  print(
    options,
    launchable,
    table([['MODEL', 'A DECISION', 'IN/M', 'OUT/M', 'CONTEXT', 'EXPIRES'], ...rows]),
  );
}

export async function buildCatalog(
  options: GlobalOptions & { from?: string; out?: string },
): Promise<void> {
  const { from, out = relative('.', OWN_CATALOG) } = options;
  const what = "OpenRouter's model list";
  const list =
    from === undefined
      ? parseJson(await downloadList(), modelListSchema, `OpenRouter's reply is not ${what}`)
      : await readJsonFile(from, modelListSchema, what);
  const snapshot = buildSnapshot(list);
  // Reading it first also keeps a mistyped --out from overwriting some other file.
  const replaced = options.out ?? CATALOG_FILE;
  const before = existsSync(replaced)
    ? (await readJsonFile(replaced, snapshotSchema, 'a catalog snapshot, so it was not replaced'))
        .models
    : [];
  writeFileSync(`${out}.new`, snapshotText(snapshot));
  renameSync(`${out}.new`, out);

  const { added, removed, repriced } = catalogChanges(before, snapshot.models);
  const launchable = snapshot.models.filter(({ excluded }) => !excluded).length;
  const prices = ({ prompt, completion }: Prices): string =>
    `$${perMillion(prompt)} in, $${perMillion(completion)} out`;
  const change = (old: Prices, now: Prices): string =>
    prices(old) === prices(now)
      ? 'its cache, reasoning or tier prices'
      : `${prices(old)} -> ${prices(now)}, a million tokens`;
  const lines = [
    ...added.map((id) => `added     ${id}`),
    ...removed.map((id) => `removed   ${oneLine(id)}`),
    ...repriced.map(({ id, from: old, to }) => `repriced  ${id}: ${change(old, to)}`),
    `Wrote ${out}: ${counted(snapshot.models.length, 'model')}, ${launchable} launchable; ${added.length} added, ${removed.length} removed, ${repriced.length} repriced.`,
  ];
  print(
    options,
    { file: out, models: snapshot.models.length, launchable, added, removed, repriced },
    lines.join('\n'),
  );
}

async function downloadList(): Promise<string> {
  try {
    const response = await fetch(`${OPENROUTER_URL}/models`, {
      signal: AbortSignal.timeout(30_000),
    });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await response.text();
  } catch (cause) {
    throw new Error(
      `Could not get ${OPENROUTER_URL}/models. Save it some other way, and give --from FILE.`,
      { cause },
    );
  }
}

async function readJsonFile<Value>(
  path: string,
  schema: z.ZodType<Value>,
  what: string,
): Promise<Value> {
  return parseJson(await readTextFile(path, MOST_LIST_BYTES), schema, `${path} is not ${what}`);
}

function parseJson<Value>(text: string, schema: z.ZodType<Value>, complaint: string): Value {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    throw new Error(
      `${complaint}: ${issue ? `${z.core.toDotPath(issue.path)}: ${issue.message}` : (error as Error).message}`,
    );
  }
}
