import { createHash } from 'node:crypto';

/** V8 hashes a longer text by its length alone, so a Map of many such keys would compare each with all the others. */
const LONGEST_KEY = 16_000;

/** A map from texts of any size. It keeps no long text but the last of each length. */
export class ByContent<V> {
  private readonly short = new Map<string, V>();
  private readonly byDigest = new Map<string, V>();
  /** A fleet mostly repeats one text, and comparing is quicker than hashing. */
  private readonly lastDigests = new Map<number, readonly [text: string, digest: string]>();

  public get(text: string): V | undefined {
    return text.length <= LONGEST_KEY ? this.short.get(text) : this.byDigest.get(this.digestOf(text));
  }

  public set(text: string, value: V): void {
    if (text.length <= LONGEST_KEY) this.short.set(text, value);
    else this.byDigest.set(this.digestOf(text), value);
  }

  private digestOf(text: string): string {
    const last = this.lastDigests.get(text.length);
    if (last?.[0] === text) return last[1];
    const digest = createHash('sha256').update(text, 'utf16le').digest('base64');
    this.lastDigests.set(text.length, [text, digest]);
    return digest;
  }
}
