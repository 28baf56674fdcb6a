import { expect, test } from 'vitest';
import { catalogFinding, quotaFinding } from '../../../infra/cli/doctor/thinking-checks.ts';
import { catalogDate } from '../../../infra/stack/catalog-date.ts';

test('the free quota is given as errands a mind a day, with a warning below one', () => {
  const quota = { limit: 1_000, used: 0 };
  expect(quotaFinding(quota, 0)).toContain('about 200 errands a mind a day');
  expect(quotaFinding(quota, 200)).toContain('about 1 errands a mind a day');
  expect(quotaFinding(quota, 10_000).warning).toContain('about 0.02 errands a mind a day');
});

test('a catalog is old after 60 days, or when it has no date', () => {
  const now = Date.parse('2027-03-02');
  expect(catalogFinding('2027-01-01', now)).toBe('its newest model is 60 days old');
  expect(catalogFinding('2026-12-31', now).warning).toMatch(/61 days.*minds catalog build/);
  expect(catalogFinding(undefined, now).warning).toContain('unknown');
  expect(Date.parse(catalogDate())).toBeGreaterThan(Date.parse('2026-01-01'));
});
