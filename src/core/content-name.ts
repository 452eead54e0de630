import { type ApiObject, Lazy } from 'cdk8s';
import { hash } from 'node:crypto';
import { canonicalSpec, HASH_SUFFIX_LENGTH } from '../manifests/canonical';
import type { JsonObject } from '../support/json';
import type { KubeObject } from './kube-object';

/**
 * Keeps the name that a template already has on a cluster, for as long as its spec stays the same.
 */
export interface PinnedName {
  /**
   * The name to keep.
   */
  readonly name: string;

  /**
   * The hash that the template's name ends in without the pin. Once the spec hashes otherwise, the pin lapses and
   * the template takes a hashed name.
   */
  readonly specHash: string;
}

/** The hash in a template's name. Released names depend on it, so neither it nor the canonical form may change. */
export function specHash(json: JsonObject, revision?: string): string {
  const content = JSON.stringify(revision === undefined ? canonicalSpec(json) : [canonicalSpec(json), revision]);
  return hash('sha256', content).slice(0, HASH_SUFFIX_LENGTH - 1);
}

/** Ends a template's name in the hash of its canonical, patched spec, so that an edit makes a new object. */
export function nameByContent(template: KubeObject, options: { pin?: PinnedName; revision?: string } = {}): void {
  const prefix = template.metadata.name;
  template._nameByContent((json) => {
    const suffix = specHash(json, options.revision);
    return options.pin?.specHash === suffix ? options.pin.name : `${prefix}-${suffix}`;
  });
}

/** An object's name for use in props, read at synthesis and so after every patch. */
export function lazyName(object: ApiObject): string {
  return Lazy.any({ produce: () => object.name });
}
