import { parseObjects } from '../files/object-reader';
import { decodeText, refuseOversize } from '../files/text-file';
import { toYaml } from '../files/yaml-writer';
import { describeObject, type Manifest } from '../manifests/manifest';
import { compareText, type JsonObject } from '../support/json';
import { UserError } from '../support/user-error';
import { isPathBelow, NOTICE, type RecordedFile } from '../trees/record';

/** The files of a fleet, before any is written. */
export class FileTree {
  public readonly files = new Map<string, Uint8Array>();
  /** The program's objects in each file that holds some. */
  public readonly objects = new Map<string, readonly Manifest[]>();

  public get recorded(): RecordedFile[] {
    return [...this.files.keys()].map((path) => {
      const last = this.objects.get(path)?.at(-1);
      return { path, last: last && describeObject(last) };
    });
  }

  /** The Kubernetes objects below a folder, read back from the files in the order of their paths. */
  public objectsBelow(folder: string): JsonObject[] {
    return [...this.files]
      .filter(([path]) => path.startsWith(`${folder}/`) && /(?<!\/kustomization)\.yaml$/.test(path))
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([path, bytes]) => parseObjects(decodeText(Buffer.from(bytes), path), path).map(({ json }) => json));
  }

  public add(path: string, content: string | Uint8Array): void {
    if (!isPathBelow(path) || this.files.has(path)) {
      throw new UserError(`Cannot write ${path}: give every cluster a name of its own that is a DNS label.`);
    }
    // check and plan could not read a larger one.
    refuseOversize(path, Buffer.byteLength(content));
    // Bytes at once: text made of many small pieces takes several times the memory.
    this.files.set(path, typeof content === 'string' ? Buffer.from(content) : content);
  }

  public addObjects(path: string, objects: readonly object[]): void {
    this.addYaml(path, objects.map(toYaml));
  }

  public addYaml(path: string, documents: readonly string[]): void {
    this.add(path, NOTICE + documents.join('---\n'));
  }
}
