// A fleet's files repeat one payload in each cluster, and the two sides of a plan repeat nearly all files.
import { createHash } from 'node:crypto';
import { InputError } from '../files/input-error';
import { parseObjects, type SourcedObject } from '../files/object-reader';
import { decodeText, withBytes } from '../files/text-file';
import { stepsOf } from '../support/fields';
import { NOTICE } from './record';

const DATA = '\ndata:\n';
const NEXT_DOCUMENT = '\n---\n';

/** Ends a piece that was cut before an object's `data`, and shows after parsing that the cut was at its top level. */
const CUT = 'cut here';

/** A shorter payload is quicker to parse again than to cut out. */
const PAYLOAD_BYTES = 2000;

/** A part of a file, parsed without a path. So its objects' origins are `:line`. */
interface Piece {
  readonly objects: readonly SourcedObject[];
  readonly lines: number;
}

/** Reads the files that a synthesis wrote. It cuts them around long payloads, and parses equal pieces once. */
export class GeneratedFiles {
  /** The files that start with the notice and end in a line break, as a synthesis leaves them. */
  public readonly whole = new Set<string>();
  private readonly pieces = new Map<string, Piece>();
  /** The last piece of each size that came twice. Comparing with it is quicker than hashing. */
  private readonly repeated = new Map<string, { readonly bytes: Buffer; readonly piece: Piece }>();

  /** Returns a file's objects, or nothing if it is not as a synthesis leaves it. Then read it as any other file. */
  public objectsIn(path: string): SourcedObject[] | undefined {
    return withBytes(path, (bytes) => {
      const isWhole = bytes.toString('latin1', bytes.length - 1) === '\n';
      if (!isWhole || bytes.toString('latin1', 0, NOTICE.length) !== NOTICE) return undefined;
      this.whole.add(path);
      try {
        return this.objectsOf(bytes, path);
      } catch (error) {
        if (error instanceof InputError) return undefined;
        throw error;
      }
    });
  }

  private objectsOf(bytes: Buffer, path: string): SourcedObject[] | undefined {
    const parts: SourcedObject[][] = [];
    let [start, lines] = [0, 0];
    const take = (end: number, ending = ''): SourcedObject[] => {
      const [piece, linesAbove] = [this.pieceOf(bytes.subarray(start, end), ending), lines];
      [start, lines] = [end, lines + piece.lines];
      return piece.objects.map(({ json, originOf }) => ({
        json,
        originOf: (field) => `${path}:${linesAbove + Number(originOf(field).slice(1))}`,
      }));
    };
    for (let from = bytes.indexOf(DATA) + 1; from > 0;) {
      const to = bytes.indexOf(NEXT_DOCUMENT, from) + 1 || bytes.length;
      if (to - from >= PAYLOAD_BYTES) {
        const above = take(from, `data: ${CUT}\n`);
        const whole = joined(above.pop(), take(to));
        if (!whole) return undefined;
        parts.push(above, [whole]);
      }
      from = bytes.indexOf(DATA, to) + 1;
    }
    return [...parts, take(bytes.length)].flat();
  }

  private pieceOf(bytes: Buffer, ending: string): Piece {
    const size = `${bytes.length} ${ending}`;
    const repeated = this.repeated.get(size);
    if (repeated?.bytes.equals(bytes)) return repeated.piece;
    const digest = createHash('sha256').update(bytes).digest('base64') + ending;
    let piece = this.pieces.get(digest);
    if (piece) {
      this.repeated.set(size, { bytes: Buffer.from(bytes), piece });
    } else {
      const text = decodeText(bytes, '');
      piece = { objects: parseObjects(text + ending, ''), lines: text.match(/\r\n?|\n/g)?.length ?? 0 };
      this.pieces.set(digest, piece);
    }
    return piece;
  }
}

/** One object from its keys above the cut and those below it. */
function joined(head: SourcedObject | undefined, [tail, ...more]: SourcedObject[]): SourcedObject | undefined {
  if (head?.json.data !== CUT || !tail || more.length > 0) return undefined;
  if (Object.keys(tail.json).some((key) => key !== 'data' && Object.hasOwn(head.json, key))) return undefined;
  return {
    json: { ...head.json, ...tail.json },
    originOf: (field = '') => (Object.hasOwn(tail.json, stepsOf(field)[0] ?? '') ? tail : head).originOf(field),
  };
}
