import { awk } from '../awk/awk.ts';
import { git } from '../git/git.ts';
import { sed } from '../sed/sed.ts';
import { column } from './column.ts';
import { cut } from './cut.ts';
import { date } from './date.ts';
import { diff } from './diff.ts';
import { grep } from './grep.ts';
import { head, tail } from './head-tail.ts';
import type { Tool } from './io.ts';
import { join } from './join.ts';
import { jq } from './jq.ts';
import { comm, nl, tac, uniq } from './line-filters.ts';
import { ls } from './ls.ts';
import { printf } from './printf.ts';
import { sort } from './sort.ts';
import { wc } from './wc.ts';

/** The interpreter has most of these too, but its answers differ from GNU's without warning. */
export const OWN_TOOLS: Record<string, Tool> = {
  awk,
  gawk: awk,
  column,
  comm,
  cut,
  date,
  diff,
  grep,
  egrep: (args, io) => grep(['-E', ...args], io),
  fgrep: (args, io) => grep(['-F', ...args], io),
  git,
  head,
  join,
  jq,
  ls,
  nl,
  printf,
  sed,
  sort,
  tac,
  tail,
  uniq,
  wc,
};
