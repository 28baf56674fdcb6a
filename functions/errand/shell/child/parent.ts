import { askParent } from '../../../core/sandbox/serve.ts';
import type { Version } from '../files.ts';
import { MOST_TEXT_LENGTH } from '../limits.ts';
import type { Question } from '../protocol.ts';
import { refuse } from './refusal.ts';

export const loadFile = (path: string): string => loadText({ for: 'file', path }, path);

export const loadVersion = ({ id, path }: Version): string =>
  loadText({ for: 'version', id }, path);

export const loadVersions = (): Version[] =>
  askParent({ for: 'versions' } satisfies Question) as Version[];

function loadText(question: Question, path: string): string {
  const text = askParent(question) as string | null;
  return text ?? refuse(`${path} is over the limit of ${MOST_TEXT_LENGTH} characters.`);
}
