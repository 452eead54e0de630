import { Context } from '../../manifests/context';
import type { PayloadDocument } from './payload-files';

/** Cluster API reads no Secret of another type. */
export const RESOURCE_SET_SECRET_TYPE = 'addons.cluster.x-k8s.io/resource-set';

/** Client-side apply copies an object into an annotation of at most 262,144 bytes. This leaves room for metadata. */
const PART_BYTES = 250_000;
const SEPARATOR = '---\n';
const APPLIED_FIRST = ['Namespace', 'CustomResourceDefinition'];

/** What one ConfigMap or Secret of an addon holds. */
export interface PayloadPart {
  readonly isSecret: boolean;
  /** YAML, which for a Secret is in base64. */
  readonly value: string;
  readonly objects: readonly PayloadDocument[];
}

/** On a ConfigMap or Secret: what it was made from, so that a finding can name the line. */
export const payloadSource = new Context<PayloadPart>();

/** The size in JSON as kubectl writes it, which spends six bytes on each of `<`, `>` and `&`. */
export function jsonBytes(text: string): number {
  return Buffer.byteLength(JSON.stringify(text)) + 5 * (text.match(/[<>&]/g)?.length ?? 0);
}

function base64Bytes(text: string): number {
  return Math.ceil((Buffer.byteLength(text) * 4) / 3);
}

/** Most of a large CRD is indentation. It stays as it is when JSON would not carry a number or a character intact. */
function compacted(document: PayloadDocument): PayloadDocument {
  const text = `${JSON.stringify(document.json)}\n`;
  const isLossy = /[:,[]-?\d{16}|\de\+|[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/.test(text);
  return isLossy || text.length >= document.text.length ? document : { ...document, text };
}

function pack(documents: readonly PayloadDocument[], bytesOf: (text: string) => number): PayloadDocument[][] {
  const parts: PayloadDocument[][] = [];
  let room = -1;
  for (const written of documents) {
    const document = bytesOf(SEPARATOR + written.text) > PART_BYTES ? compacted(written) : written;
    const bytes = bytesOf(SEPARATOR + document.text);
    if (bytes > room) {
      parts.push([]);
      room = PART_BYTES;
    }
    parts[parts.length - 1].push(document);
    room -= bytes;
  }
  return parts;
}

function streamOf(documents: readonly PayloadDocument[]): string {
  const text = documents.map((each) => each.text).join(SEPARATOR);
  // A stream that starts like JSON would be read as nothing else.
  return /^[\s{[]/.test(text) ? SEPARATOR + text : text;
}

function rankOf({ json }: PayloadDocument): number {
  const rank = APPLIED_FIRST.indexOf(json.kind as string);
  return rank < 0 ? APPLIED_FIRST.length : rank;
}

/** Cuts an addon between its documents into as few parts as client-side apply takes. Secrets get parts of their own. */
export function partsOf(documents: readonly PayloadDocument[]): PayloadPart[] {
  const isSecret = ({ json }: PayloadDocument): boolean => json.apiVersion === 'v1' && json.kind === 'Secret';
  const open = documents.filter((each) => !isSecret(each));
  let parts = pack(open, jsonBytes);
  // Cluster API orders the objects within a part, but not across parts.
  if (parts.length > 1)
    parts = pack(
      parts.flat().sort((a, b) => rankOf(a) - rankOf(b)),
      jsonBytes,
    );
  return [
    ...parts.map((objects) => ({ isSecret: false, value: streamOf(objects), objects })),
    ...pack(documents.filter(isSecret), base64Bytes).map((objects) => ({
      isSecret: true,
      value: Buffer.from(streamOf(objects)).toString('base64'),
      objects,
    })),
  ];
}
