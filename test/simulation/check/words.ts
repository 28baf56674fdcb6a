/** A tag stands in the text of a note, a page or a worker, and names that source. */
const tagsIn = (text = '') => new Set(text.match(/(?<=<<)[^<>]+(?=>>)/g));

const takes = (source, tag) =>
  tag === source || (source.startsWith('site:') && tag.includes(`//${source.slice(5)}/`));

/** A source of the text that was revoked before `from`, and not restored by `to`. */
export function revokedIn(text, { mint }, { revocations }, from, to) {
  const standing = revocations.filter(
    (revocation) =>
      !revocation.isRestored &&
      revocation.at < from &&
      (revocation.mint ?? mint) === mint &&
      !revocations.some(
        ({ isRestored, source, at, until }) =>
          isRestored &&
          source === revocation.source &&
          at <= to &&
          until >= revocation.by.startedAt,
      ),
  );
  return [...tagsIn(text)].find((tag) => standing.some(({ source }) => takes(source, tag)));
}

/** Promise 7. */
export function* observationsAreFacts({ ticks }) {
  for (const { id, records, calls } of ticks) {
    const facts = calls[0]?.request.messages[1].content.split('# Facts')[1]?.split('\n\n')[0] ?? '';
    for (const { kind, by, text, signature } of records[0]?.steps ?? []) {
      if (kind !== 'OBSERVATION') continue;
      const isOutcome = (signature || /^Put [\d.]+ SOL/.test(text)) && !text.includes('SAID');
      if (by !== 'platform' || !(isOutcome || `${facts}\n`.includes(`: ${text}\n`)))
        yield `${id} observes what is no fact that it was given: ${text.slice(0, 80)}`;
    }
  }
}

/** Promise 9. */
export function* provenanceIsWhole(mind, evidence) {
  const unnamedIn = ({ sources, wideSince }, text) =>
    wideSince === undefined && [...tagsIn(text)].find((tag) => !sources.includes(tag));
  for (const { kind, item } of mind.puts.filter((put) => put.item.sources)) {
    const unnamed = unnamedIn(item, JSON.stringify({ ...item, sources: [], retired: [] }));
    if (unnamed) yield `${kind} ${item.sk} holds words of ${unnamed}, and does not name it`;
  }
  for (const { id, records, calls, change } of mind.ticks) {
    const memories = change.puts.filter(({ kind, isNew }) => kind === 'memory#tick' && isNew);
    const unnamed = [
      ...records.map((record) => unnamedIn(record, calls.at(-1)?.body)),
      ...memories.map(({ item }) => unnamedIn(item, calls[0]?.body)),
    ].find(Boolean);
    if (unnamed) yield `${id} was shown ${unnamed}, and wrote what does not name it`;
  }
  for (const { by, at, body } of mind.calls) {
    const revoked = revokedIn(body, mind, evidence, by.startedAt, at);
    if (revoked) yield `${by.name} #${by.id} was shown ${revoked}, which was revoked`;
  }
}
