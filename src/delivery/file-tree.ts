import { parseObjects } from '../files/object-reader';
import { decodeText, refuseOversize } from '../files/text-file';
import { toYaml } from '../files/yaml-writer';
import { describeObject, type Manifest } from '../manifests/manifest';
import { ByContent } from '../support/by-content';
import { compareText, isObject, type JsonObject } from '../support/json';
import { entryOf } from '../support/maps';
import { progress } from '../support/progress';
import { UserError } from '../support/user-error';
import { isPathBelow, NOTICE, type RecordedFile } from '../trees/record';

/** A file's bytes, in pieces. Files that hold the same payload share its piece. */
export type Content = readonly Uint8Array[];

export function sizeOf(content: Content = []): number {
  return content.reduce((sum, { length }) => sum + length, 0);
}

export function textOf(content: Content = []): string {
  return Buffer.concat(content).toString();
}

/** A shorter value is quicker to render again than to keep apart. */
const PAYLOAD_LENGTH = 2000;

const isPayload = (value: unknown): value is string => typeof value === 'string' && value.length >= PAYLOAD_LENGTH;

/** The files of a fleet, before any is written. */
export class FileTree {
  public readonly files = new Map<string, Content>();
  /** The program's objects in each file that holds some. */
  public readonly objects = new Map<string, readonly Manifest[]>();
  private readonly payloads = new ByContent<Map<string, Uint8Array>>();

  public get recorded(): RecordedFile[] {
    return [...this.files.keys()].map((path) => {
      const last = this.objects.get(path)?.at(-1);
      return { path, last: last && describeObject(last) };
    });
  }

  /** The files below a folder that hold Kubernetes objects, in the order of their paths. */
  public pathsBelow(folder: string): string[] {
    return [...this.files.keys()]
      .filter((path) => path.startsWith(`${folder}/`) && /(?<!\/kustomization)\.yaml$/.test(path))
      .sort(compareText);
  }

  /** The Kubernetes objects below a folder, read back from its files. */
  public objectsBelow(folder: string): JsonObject[] {
    return this.pathsBelow(folder).flatMap((path) =>
      parseObjects(decodeText(Buffer.concat(this.files.get(path) ?? []), path), path).map(({ json }) => json),
    );
  }

  public add(path: string, content: string | Uint8Array): void {
    this.addPieces(path, [typeof content === 'string' ? Buffer.from(content) : content]);
  }

  public addObjects(path: string, objects: readonly object[]): void {
    const pieces: Uint8Array[] = [];
    let text = NOTICE;
    (objects as readonly JsonObject[]).forEach((json) => {
      // Also before the first, so that objects stay apart when files are joined, as by `cat`.
      text += '---\n';
      for (const piece of this.piecesOf(json)) {
        if (typeof piece === 'string') {
          text += piece;
        } else {
          pieces.push(Buffer.from(text), piece);
          text = '';
        }
      }
    });
    // Bytes at once: text made of many small pieces takes several times the memory.
    this.addPieces(path, [...pieces, Buffer.from(text)]);
  }

  /** An object's YAML. Each long value of a ConfigMap or Secret is rendered once for the whole fleet. */
  private piecesOf(json: JsonObject): (string | Uint8Array)[] {
    const { data } = json;
    if (!isObject(data) || !Object.values(data).some(isPayload)) return [toYaml(json)];
    const entry = ([key, value]: [string, unknown]): string | Uint8Array => {
      const render = (): string => toYaml({ data: { [key]: value } }).slice('data:\n'.length);
      if (!isPayload(value)) return render();
      const byKey = entryOf(this.payloads, value, () => new Map());
      return entryOf(byKey, key, () => Buffer.from(render()));
    };
    return entriesOf(json).flatMap(([key, value]) =>
      key === 'data' ? ['data:\n', ...entriesOf(data).map(entry)] : toYaml({ [key]: value }),
    );
  }

  private addPieces(path: string, content: Content): void {
    if (!isPathBelow(path) || this.files.has(path)) {
      throw new UserError(`Cannot write ${path}: give every cluster a name of its own that is a DNS label.`);
    }
    // check and plan could not read a larger one.
    refuseOversize(path, sizeOf(content));
    this.files.set(path, content);
    progress('Rendering files', this.files.size);
  }
}

function entriesOf(json: JsonObject): [string, unknown][] {
  return Object.entries(json).filter(([, value]) => value !== undefined);
}
