import { InputError } from '../../files/input-error';
import { parseYaml, type YamlDocument } from '../../files/yaml-reader';
import { remembered } from '../../support/on-first-use';
import type { Bootstrap } from './bootstrap';
import { mayEdit } from './commands';
import type { HostFile } from './host-files';

/** A host file as YAML or JSON. Files with the same text share one, so `derived` judges it once for a fleet. */
export interface Documents {
  readonly documents: readonly YamlDocument[];
  /** Why the text is not YAML, after its line. */
  readonly fault?: string;
}

/** What cloud-init or the provider fills in on the host. */
const TEMPLATE = /\{[{%]/;

/** A file's text, unless a program may find another there. */
export function finalText(bootstrap: Bootstrap, { path, text }: HostFile): string | undefined {
  return text === undefined || TEMPLATE.test(text) || mayEdit(bootstrap, path) ? undefined : text;
}

/** Origins are `line:7`. */
export const documentsIn = remembered((text): Documents => {
  try {
    return { documents: parseYaml(text, 'line') };
  } catch (error) {
    if (error instanceof InputError) return { documents: [], fault: error.message };
    throw error;
  }
});
