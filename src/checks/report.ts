import { describeObject } from '../manifests/manifest';
import { groupBy } from '../support/maps';
import { printable } from '../support/printable';
import { counted } from '../support/wording';
import type { Report } from './engine';
import { type Finding, Severity } from './rule';
import { summaryOf } from './summary';

/** How many warnings of one rule a synthesis prints. A fleet repeats each of its program's habits. */
const MOST_ALIKE = 10;

export function formatFinding({ severity, rule, origin, object, field, message, fix }: Finding): string {
  const heading = [severity, rule, origin, object.kind && describeObject(object), field].filter(Boolean).join('  ');
  return [heading, `  ${message}`, `  Fix: ${fix}`].map(printable).join('\n');
}

/** Prints the warnings and the summary to standard error, and gives the errors as one text if there are any. */
export function announce(report: Report): string | undefined {
  const of = (severity: Severity): Finding[] => report.findings.filter((each) => each.severity === severity);
  const warnings = [...groupBy(of(Severity.WARNING), ({ rule }) => rule)].flatMap(([rule, alike]) => {
    const more = alike.length - MOST_ALIKE;
    const rest = `... and ${counted(more, `more ${rule} warning`)}. The check command lists them all.`;
    return [...alike.slice(0, MOST_ALIKE).map(formatFinding), ...(more > 0 ? [rest] : [])];
  });
  process.stderr.write(`${[...warnings, summaryOf(report)].join('\n\n')}\n`);
  return of(Severity.ERROR).map(formatFinding).join('\n\n') || undefined;
}
