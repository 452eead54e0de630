import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describeObject, refOf } from '../manifests/manifest';
import { redactedJson } from '../support/credentials';
import type { Report } from './engine';
import { prerequisitesOf } from './prerequisites';
import { formatFinding } from './report';
import type { Finding } from './rule';
import { BUILT_IN_RULES } from './rules';
import { uncheckedIn } from './schema/unchecked';
import { summaryOf } from './summary';

export function textReport(report: Report): string {
  return `${[...report.findings.map(formatFinding), summaryOf(report)].join('\n\n')}\n`;
}

export function jsonReport({ manifests, findings, suppressed }: Report): string {
  const { kinds, celRules } = uncheckedIn(manifests);
  return pretty({
    findings,
    suppressed: suppressed.map(({ rule, reason, object }) => ({ rule, reason, object: refOf(object) })),
    prerequisites: prerequisitesOf(manifests),
    unchecked: { kinds: Object.fromEntries(kinds), celRules },
    objects: manifests.objects.length,
  });
}

/** SARIF 2.1.0, as code scanning services read it. */
export function sarifReport({ findings }: Report, tool: { name: string; version: string }): string {
  const fired = new Set(findings.map(({ rule }) => rule));
  const rules = BUILT_IN_RULES.filter(({ id }) => fired.has(id)).map(({ id, summary, severity }) => ({
    id,
    shortDescription: { text: summary },
    defaultConfiguration: { level: severity },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
    level: finding.severity,
    message: { text: `${finding.message} Fix: ${finding.fix}` },
    locations: [sarifLocation(finding)],
  }));
  return pretty({ version: '2.1.0', runs: [{ tool: { driver: { ...tool, rules } }, results }] });
}

function sarifLocation({ origin, object, field }: Finding): object {
  const [, file = origin, line] = /^(.*):(\d+)$/s.exec(origin) ?? [];
  const uri = isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join('/');
  return {
    physicalLocation: { artifactLocation: { uri }, ...(line && { region: { startLine: Number(line) } }) },
    logicalLocations: [{ fullyQualifiedName: `${describeObject(object)} ${field}`.trim() }],
  };
}

function pretty(json: object): string {
  return `${JSON.stringify(redactedJson(json), undefined, 2)}\n`;
}
