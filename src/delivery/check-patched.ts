import type { IConstruct } from 'constructs';
import { policyOf } from '../checks/check-app';
import { type Report, runRules } from '../checks/engine';
import { Severity } from '../checks/rule';
import { Manifest } from '../manifests/manifest';
import { ManifestSet } from '../manifests/manifest-set';
import type { OwnObject } from './patches';

/** Adds to an app's report what the built-in rules say of the Flux and Argo CD objects that a patch changed. */
export function withPatchedObjects(root: IConstruct, report: Report, objects: readonly OwnObject[]): Report {
  if (objects.length === 0) return report;
  const targets = new Map(report.manifests.targets.map((target) => [target.name, target]));
  const manifests = objects.map(({ json, unpatched, target: name, patchedBy }) =>
    Manifest._from({
      json: JSON.parse(JSON.stringify(json)),
      unpatched,
      originOf: () => patchedBy ?? 'the delivery',
      target: targets.get(name) ?? { name },
      construct: root,
      provided: patchedBy === undefined,
    }),
  );
  const more = runRules(ManifestSet._from(manifests), policyOf(root));
  const findings = [...report.findings, ...more.findings];
  return {
    ...report,
    findings: [Severity.ERROR, Severity.WARNING].flatMap((each) =>
      findings.filter(({ severity }) => severity === each),
    ),
    suppressed: [...report.suppressed, ...more.suppressed],
  };
}
