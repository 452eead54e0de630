// What the name and the neighbours of a file say of it, when no kustomization or applier takes it.
import { basename, dirname, resolve } from 'node:path';
import { textAt, textsAt } from '../support/fields';
import { pathsMatching } from './manifest-files';
import { upFrom } from './spelling';
import type { Survey } from './survey';

/** A patch for `kubectl patch`, kubeadm or Rancher's Fleet. */
const PATCH = /(^|[\\/])patch(es)?([\\/]|[-_.][^\\/]*$)|([-_.]patch|\+(strategic|merge))\.\w+$/;

const ENVIRONMENT = /(?<=^|[-_.])(dev|development|local|test|qa|uat|stage|staging|prod|production)(?=[-_.])/;

/** Tools that test manifests, by API group or file name, with the fields that name their fixtures. */
const TEST_TOOLS: readonly (readonly [sign: RegExp, fields: readonly string[]])[] = [
  [
    /^cli\.kyverno\.io\/|^kyverno-test\.ya?ml$/,
    [
      ...['resources[]', 'targetResources[]'],
      ...['patchedResource', 'patchedResources', 'generatedResource', 'cloneSourceResource'].map(
        (key) => `results[].${key}`,
      ),
    ],
  ],
  [/^test\.gatekeeper\.sh\//, ['tests[].cases[].object', 'tests[].cases[].inventory[]']],
  [/^kuttl\.dev\//, ['testDirs[]']],
  [/^chainsaw\.kyverno\.io\//, ['spec.steps[].try[].*.file']],
];

/** `path` starts in the folder that the user gave. */
export function isNamedAsPatch(path: string): boolean {
  return PATCH.test(path);
}

/** The word by which `web-staging.yaml` differs from `web-prod.yaml`. */
export function environmentIn(file: string): string {
  return ENVIRONMENT.exec(basename(file))?.[0] ?? '';
}

/** Tells the files that a test beside or above them names. They are often wrong on purpose. */
export function fixturesAmong(files: readonly string[], survey: Survey): (file: string) => boolean {
  const named = new Set(
    files.flatMap((file) =>
      survey
        .documentsIn(file)
        .flatMap(({ json }) =>
          TEST_TOOLS.filter(([sign]) => sign.test(textAt(json, 'apiVersion') ?? basename(file)))
            .flatMap(([, fields]) => fields)
            .flatMap((field) => textsAt(json, field)),
        )
        .filter((name) => !name.startsWith('..'))
        .flatMap((name) => (/[*?]/.test(name) ? pathsMatching(dirname(file), name) : name))
        .map((name) => resolve(dirname(file), name)),
    ),
  );
  return (file) => named.size > 0 && upFrom(file).some((path) => named.has(path));
}
