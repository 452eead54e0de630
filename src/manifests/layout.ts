// What the folders of a repository say beyond their objects: who applies each one, and what changes it on the way.
import { isWithin } from '../support/fields';
import type { JsonObject } from '../support/json';
import type { Fault } from './fault';
import type { Manifest } from './manifest';
import type { ManifestSet } from './manifest-set';

/** A field that an edit sets. */
export interface EditedField {
  readonly field: string;
  /** Whether what was written there is gone afterwards, with its keys. */
  readonly drops?: boolean;
  /** What a patch writes there. */
  readonly written?: unknown;
  /** Whether it is a label that selectors and templates get alike. */
  readonly isLabel?: boolean;
}

/** A patch or another step of kustomize's. It is not carried out, so what it sets is unknown. */
export interface Edit {
  originOf(): string;
  fieldsIn(json: JsonObject): readonly EditedField[];
  /** Whether it may also set fields that it does not name. */
  readonly isOpaque?: boolean;
}

/** How an object of a repository reaches its cluster. An overlay's base gives one object for each overlay. */
export interface Route {
  /** The same for the objects that one run of kustomize or kubectl takes. Empty for files that the user named. */
  readonly build: string;
  /** The name prefixes and suffixes that kustomize gives it. They are not in its name here. */
  readonly affixes: string;
  /** Set where nothing says which other folders it is applied with: its cluster's folder, or else empty. */
  readonly looseIn?: string;
  /** Whether a `.sourceignore` keeps its file from Flux, and nothing else is seen to apply it. */
  readonly isIgnored?: boolean;
  /** Whether it is one of the layout's `parts`. */
  readonly isPart?: boolean;
  /** The Flux Kustomization or Argo CD Application that applies it. */
  readonly applier?: Manifest;
  /** The object in its file, before it was given a namespace. */
  readonly written: JsonObject;
  readonly edits: readonly Edit[];
  /** Whether Flux fills in its `${VARIABLE}`s. Absent where it has none, or where nothing will. */
  readonly variables?: 'filled' | 'perhaps';
}

/** What a file is, if it holds no objects to judge. A `remote` one is a base or a chart that kustomize fetches. */
export type FileRole = 'kustomize' | 'helm' | 'template' | 'encrypted' | 'other' | 'remote' | 'unreadable';

/** What is wrong with a file, or with a path that it names. */
export interface FileFault extends Omit<Fault, 'field'> {
  readonly rule: 'unreadable-file' | 'unlisted-file' | 'invalid-kustomization';
  readonly origin: string;
}

/** A path that its source does not have. */
export interface MissingPath {
  readonly applier: Manifest;
  readonly field: string;
  /** Whether the source is surely this repository. */
  readonly isSure: boolean;
  readonly meant?: string;
}

export interface Layout {
  readonly skipped: ReadonlyMap<string, FileRole>;
  /** Patches, the literals of generators, and objects that nothing lists, which may be patches too. They are in no set. */
  readonly parts: readonly Manifest[];
  readonly faults: readonly FileFault[];
  readonly missingPaths: readonly MissingPath[];
  /** The targets that get objects from a place that was not read. */
  readonly partlySeen: ReadonlySet<string>;
}

const layouts = new WeakMap<ManifestSet, Layout>();

export function noteLayout(manifests: ManifestSet, layout: Layout): void {
  layouts.set(manifests, layout);
}

/** Absent unless the set was read as a repository. */
export function layoutOf(manifests: ManifestSet): Layout | undefined {
  return layouts.get(manifests);
}

/** Whether an edit sets a field, something in it, or something around it. */
export function isEdited(json: JsonObject, edits: readonly Edit[], field: string): boolean {
  return edits.some((edit) =>
    edit.fieldsIn(json).some((each) => isWithin(field, each.field) || isWithin(each.field, field)),
  );
}

/** A `${NAME}` with its modifier, such as `:=` before a default. `$${NAME}` is Flux's escape. */
export const FLUX_VARIABLE = /(?<!\$)\$\{([A-Za-z_]\w*)(:?[-=])?/;

/** The field in which a Namespace sets its Pod Security level. */
export const SECURITY_LEVEL = 'metadata.labels["pod-security.kubernetes.io/enforce"]';
