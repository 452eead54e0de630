import { type FileFault, layoutOf } from '../../../manifests/layout';
import { Manifest } from '../../../manifests/manifest';
import { MANAGEMENT } from '../../../manifests/target';
import { type IRule, Severity } from '../../rule';

/** A rule for what the reader of a repository found. Such a finding is about a file, and so has no object. */
function fileRule(id: FileFault['rule'], usual: Severity, summary: string): IRule {
  return {
    id,
    severity: usual,
    summary,
    check: (manifests) =>
      (layoutOf(manifests)?.faults ?? [])
        .filter(({ rule }) => rule === id)
        .map(({ origin, message, fix, severity }) => {
          const object = Manifest._from({ json: {}, originOf: () => origin, target: { name: MANAGEMENT } });
          return {
            object,
            message: id === 'unreadable-file' ? `It cannot be read: ${message}` : message,
            fix,
            severity,
          };
        }),
  };
}

export const fileRules: readonly IRule[] = [
  fileRule(
    'unreadable-file',
    Severity.ERROR,
    'Every manifest is there and can be read, and no file holds a merge conflict. Otherwise check exits with 2.',
  ),
  fileRule(
    'invalid-kustomization',
    Severity.ERROR,
    'A kustomization has only fields that kustomize knows, paths that exist, and patches that find their objects. A folder that Flux applies without one holds only manifests.',
  ),
  fileRule('unlisted-file', Severity.WARNING, 'The kustomization of a folder lists the manifests in it.'),
];
