// Flux gets a repository without its ignored files, and takes every YAML file in a folder that has no kustomization.
import { basename } from 'node:path';
import { Severity } from '../manifests/fault';
import { textAt, valueAt } from '../support/fields';
import type { JsonObject } from '../support/json';
import { isTypo } from '../support/nearest';
import { type IgnoreRule, ignoreRules, isIgnored } from './ignore-rules';
import { KUSTOMIZATION_NAMES } from './manifest-files';
import type { Survey } from './survey';

/** What Flux ignores unless told otherwise, less hidden files and those that are not YAML. */
const USUALLY_IGNORED = ['appveyor.yml', 'cloudbuild.yaml', 'codeship-services.yml', 'codeship-steps.yml'];

/** What a Flux Kustomization finds in its source. */
export class FluxView {
  /** `rules` are those of the source's `spec.ignore`. Undefined if they are not known. */
  constructor(
    private readonly survey: Survey,
    private readonly applier: JsonObject,
    private readonly rules: readonly IgnoreRule[] | undefined,
  ) {}

  public ignores(file: string): boolean {
    return isIgnored(file, [...this.survey.sourceIgnores.rulesFor(file), ...(this.rules ?? [])]);
  }

  /** Judges a file that a kustomization lists. */
  public named(file: string): void {
    if (!this.ignores(file)) return;
    this.fail(file, 'A kustomization lists this, but the source ignores it', 'Correct .sourceignore or spec.ignore.');
  }

  /** Judges a file in a folder without a kustomization, once the survey has read it. */
  public found(file: string): void {
    const role = this.survey.skipped.get(file);
    if (!/\.ya?ml$/.test(file) || role === 'unreadable' || role === 'encrypted') return;
    if (USUALLY_IGNORED.includes(basename(file))) return;
    if (role === 'template') {
      this.fail(
        file,
        'This is a template that nothing renders',
        'Put {{ }} in quotes if it is text, or add the file to .sourceignore.',
      );
    } else if (this.survey.hasStray(file)) {
      const [meant] = KUSTOMIZATION_NAMES;
      const fix = isTypo(basename(file), meant) ? `Name it ${meant}.` : 'Move the file, or add it to .sourceignore.';
      this.fail(file, 'This is not for a cluster, but Flux takes every YAML file where no kustomization.yaml is', fix);
    }
  }

  private fail(origin: string, problem: string, fix: string): void {
    const mayIgnoreMore = [...this.survey.parts.values()].some(({ json }) => ignoreOf(json) !== undefined);
    const isSure = this.rules !== undefined && !mayIgnoreMore;
    const name = textAt(this.applier, 'metadata.name');
    const message = `${problem}, so Kustomization ${name} ${isSure ? 'fails' : 'may fail'}.`;
    const severity = isSure ? undefined : Severity.WARNING;
    this.survey.fault({ rule: 'invalid-kustomization', origin, message, fix, severity });
  }
}

function ignoreOf(json: JsonObject): string | undefined {
  return json.kind === 'GitRepository' ? textAt(json, 'spec.ignore') : undefined;
}

/**
 * The rules in the `spec.ignore` of a source, which is named by its kind and name. Undefined if several of that name
 * differ, or if it is no git repository, since then a pipeline chooses its files.
 */
export function rulesOfSource(source: string, gits: readonly JsonObject[], top: string): IgnoreRule[] | undefined {
  const namesakes = gits.filter((json) => source === `GitRepository ${textAt(json, 'metadata.name')}`);
  const [text = '', ...others] = new Set(namesakes.map(ignoreOf));
  const isKnown =
    source.startsWith('GitRepository ') &&
    others.length === 0 &&
    !namesakes.some((json) => valueAt(json, 'spec.sparseCheckout'));
  return isKnown ? ignoreRules(text, top) : undefined;
}
