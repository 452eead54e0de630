import { describeObject } from '../manifests/manifest';
import type { Report } from './engine';
import { type Finding, Severity } from './rule';

export function formatFinding({ severity, rule, origin, object, field, message, fix }: Finding): string {
  const heading = [severity, rule, origin, object.kind && describeObject(object), field].filter(Boolean).join('  ');
  return `${heading}\n  ${message}\n  Fix: ${fix}`;
}

/** Prints the warnings and the summary to standard error, and gives the errors as one text if there are any. */
export function announce({ findings }: Report): string | undefined {
  const of = (severity: Severity): string[] => findings.filter((each) => each.severity === severity).map(formatFinding);
  for (const warning of of(Severity.WARNING)) process.stderr.write(`${warning}\n\n`);
  return of(Severity.ERROR).join('\n\n') || undefined;
}
