import { abandonedActions } from '../../actions/journal';
import { settleAbandoned } from '../actions';
import type { Subject } from '../subject';

/** A check of the Mac settles every abandoned action. Someone who only works on images must hear of theirs too. */
export async function settleAbandonedImages(subject: Subject): Promise<string[]> {
  const journal = subject.records?.journal;
  if (!journal) return [];
  const notices: string[] = [];
  for (const entry of (await abandonedActions(subject.host, journal)).entries) {
    if (!entry.name.endsWith('-image')) continue;
    const { title, result } = await settleAbandoned(entry, subject);
    journal.end(entry.id, title, result);
    notices.push(`Castellan quit during its last action. ${result.summary}`);
  }
  return notices;
}
