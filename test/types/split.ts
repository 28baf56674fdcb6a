// Each line marked below must fail to compile, or `npm run test:types` fails.
import type { CommitDesk } from '../../functions/commit/desk.ts';
import { COMMIT } from '../../functions/commit/tick.ts';
import { RESEARCH_GENOME } from '../../functions/core/memory/genome.ts';
import { UNTRUSTED_MEMORY, type Memory } from '../../functions/core/memory/memory.ts';
import {
  joinTrusted,
  literal,
  quoted,
  trusted,
  type Trusted,
} from '../../functions/core/memory/trusted.ts';
import type { TickRecord } from '../../functions/core/record/tick-record.ts';
import type { Desk } from '../../functions/core/thinking/desk.ts';
import type { Opening, TickKind } from '../../functions/core/thinking/tick-kind.ts';
import type { Tool, ToolTable } from '../../functions/core/thinking/tool.ts';

declare const speaking: Tool<'speaks', Desk, Trusted>;
declare const paying: Tool<'moves_money', Desk, Trusted>;
declare const reading: Tool<'reads_outside', Desk, Trusted>;
declare const speakingOutsideText: Tool<'speaks', Desk, string>;

[speaking, paying] satisfies ToolTable<'commit', Desk>;
[speaking, reading, speakingOutsideText] satisfies ToolTable<'research', Desk>;
// @ts-expect-error A money tool in RESEARCH's table.
[paying] satisfies ToolTable<'research', Desk>;
// @ts-expect-error A reading tool in COMMIT's table.
[reading] satisfies ToolTable<'commit', Desk>;
// @ts-expect-error A tool that answers COMMIT with untrusted text.
[speakingOutsideText] satisfies ToolTable<'commit', Desk>;

declare const untrusted: Memory;
declare const published: TickRecord;
declare const opening: Opening<'commit', CommitDesk>;

({ ...opening, briefing: trusted`${opening.briefing} and ${7}` }) satisfies typeof opening;
// @ts-expect-error Untrusted text as COMMIT's context.
({ ...opening, briefing: untrusted.text }) satisfies typeof opening;
// @ts-expect-error Trusted text with something added.
({ ...opening, briefing: opening.briefing + untrusted.text }) satisfies typeof opening;
// @ts-expect-error Untrusted text in the template.
trusted`${untrusted.text}` satisfies Trusted;
// @ts-expect-error Quoting makes nothing trusted.
trusted`${quoted(untrusted.text)}` satisfies Trusted;
// @ts-expect-error A string from outside is no literal.
literal(untrusted.text);
// @ts-expect-error The public record is outside text.
joinTrusted([published.steps[0]!.text], '\n');
// @ts-expect-error COMMIT recalling untrusted memory.
({ ...COMMIT, memoryShelf: () => UNTRUSTED_MEMORY }) satisfies TickKind<'commit', CommitDesk>;
// @ts-expect-error COMMIT running on a genome that RESEARCH wrote.
({ ...COMMIT, genome: RESEARCH_GENOME }) satisfies TickKind<'commit', CommitDesk>;
