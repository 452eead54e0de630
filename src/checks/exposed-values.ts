import type { Manifest } from '../manifests/manifest';
import { credentialsIn, HIDDEN, redacted } from '../support/credentials';
import { entryOf } from '../support/maps';
import { onFirstUse } from '../support/on-first-use';

/** Shorter words are too common to hide. */
const WORD = /[A-Za-z\d]{4,}/g;

/**
 * The words of the credentials in objects' fields. Another rule can quote such a field in pieces, or without the name
 * that tells what it is, and then no form would know it.
 */
export class ExposedValues {
  private readonly words = new Map<Manifest, Map<string, () => ReadonlySet<string>>>();

  public add(object: Manifest, field: string): void {
    const words = onFirstUse(() => wordsOf(object.valueAt(field)));
    entryOf(this.words, object, () => new Map()).set(field, words);
  }

  /** A message about a field, without the words of the credential in it. */
  public hiddenIn(message: string, object: Manifest, field: string): string {
    const words = this.words.get(object)?.get(field)?.();
    return words ? redacted(message).replace(WORD, (word) => (words.has(word.toLowerCase()) ? HIDDEN : word)) : message;
  }
}

/** A text of several lines, such as an addon's, has ordinary words too, and no rule quotes it. */
function wordsOf(value: unknown): Set<string> {
  const text = typeof value === 'object' ? '' : String(value ?? '');
  const spans = credentialsIn(text).map(({ start, end }) => text.slice(start, end));
  const secret = spans.length > 0 || text.includes('\n') ? spans.join(' ') : text;
  return new Set(secret.toLowerCase().match(WORD));
}
