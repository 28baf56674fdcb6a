import { refuse } from '../refusal.ts';
import type { Io } from './io.ts';
import { parseOptions } from './options.ts';

const DAY_MS = 86_400_000;
const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );
const UNITS_MS: Record<string, number> = {
  second: 1_000,
  minute: 60_000,
  hour: 3_600_000,
  day: DAY_MS,
  week: 7 * DAY_MS,
};
const ISO_FORMATS: Record<string, string> = { '': '%F', date: '%F', seconds: '%FT%T+00:00' };
const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|UTC|[+-]\d\d:\d\d)?)?/;
const SHIFT = /^([+-]?) ?(\d+) (second|minute|hour|day|week)s?( ago)?$/;

/** Always in UTC. */
export function date(args: string[], io: Io): void {
  const iso = args.find((arg) => /^(-I|--iso-8601)/.test(arg));
  const options = parseOptions(
    args.filter((arg) => arg !== iso),
    'u|utc d|date=',
  );
  const isoFormat = iso && ISO_FORMATS[iso.replace(/^(-I|--iso-8601=?)/, '')];
  const [template = `+${iso ? isoFormat : '%a %b %e %T UTC %Y'}`, extra] = options.operands;
  if (!template.startsWith('+') || extra || (iso && !isoFormat))
    refuse("give one format, such as '+%F %T'.");
  io.print(`${formatTime(parseTime(options.last('d') ?? 'now'), template.slice(1))}\n`);
}

export function parseTime(text: string): number {
  const unknown = (): never =>
    refuse(`cannot read the time '${text}'. Write 2027-01-31T12:00:00Z, @seconds or '3 days ago'.`);
  if (/^@-?\d+(\.\d+)?$/.test(text)) return Number(text.slice(1)) * 1_000;
  const [absolute = '', day, time, zone] = ISO_TIME.exec(text) ?? [];
  // JavaScript would take 30 February for a day in March.
  if (day && new Date(day).toJSON()?.slice(0, 10) !== day) unknown();
  const base = day
    ? Date.parse(`${day}T${time ?? '00:00'}${zone?.replace('UTC', 'Z') ?? 'Z'}`)
    : Date.now();
  const rest = text.slice(absolute.length).trim();
  if (Number.isNaN(base) || text === '') unknown();
  const namedDays = ['yesterday', 'today', 'tomorrow'].indexOf(rest);
  if (rest === '' || rest === 'now') return base;
  if (namedDays >= 0) return base + (namedDays - 1) * DAY_MS;
  const [, sign, count, unit = '', ago] = SHIFT.exec(rest) ?? unknown();
  // After a time without a zone, GNU takes a signed number for the zone.
  if (sign && time && !zone) unknown();
  return base + Number(`${sign}${count}`) * (UNITS_MS[unit] ?? 0) * (ago ? -1 : 1);
}

/** C's `strftime`. */
export function formatTime(atMs: number, template: string): string {
  const time = new Date(atMs);
  const iso = time.toJSON() as string | null;
  if (iso?.length !== 24) refuse('the time is out of range. Is it in milliseconds, not seconds?');
  const [day = '', month = ''] = [DAYS[time.getUTCDay()], MONTHS[time.getUTCMonth()]];
  const dayOfYear = (ms: number): number =>
    Math.floor((ms - Date.UTC(new Date(ms).getUTCFullYear())) / DAY_MS);
  const weekday = time.getUTCDay() || 7;
  const fields: Record<string, string> = {
    Y: iso.slice(0, 4),
    y: iso.slice(2, 4),
    m: iso.slice(5, 7),
    d: iso.slice(8, 10),
    e: String(time.getUTCDate()).padStart(2),
    H: iso.slice(11, 13),
    M: iso.slice(14, 16),
    S: iso.slice(17, 19),
    F: iso.slice(0, 10),
    T: iso.slice(11, 19),
    R: iso.slice(11, 16),
    A: day,
    a: day.slice(0, 3),
    B: month,
    b: month.slice(0, 3),
    j: String(dayOfYear(atMs) + 1).padStart(3, '0'),
    u: String(weekday),
    w: String(weekday % 7),
    V: String(Math.floor(dayOfYear(atMs + (4 - weekday) * DAY_MS) / 7) + 1).padStart(2, '0'),
    s: String(Math.floor(atMs / 1_000)),
    Z: 'UTC',
    z: '+0000',
    '%': '%',
  };
  return template.replace(/%(-?)(.?)/g, (whole, isBare: string, letter: string) => {
    const field =
      fields[letter] ?? refuse(`${whole} is not available. Use %F %T %s %A and the like.`);
    return isBare ? field.replace(/^[0 ]+(?=.)/, '') : field;
  });
}
