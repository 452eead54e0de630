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
import { skippedIn } from './skipped';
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
    unchecked: { kinds: Object.fromEntries(kinds), celRules, ...skippedIn(manifests) },
    objects: manifests.objects.length,
  });
}

const SARIF_SCHEMA = 'https://json.schemastore.org/sarif-2.1.0.json';

/** SARIF 2.1.0, as code scanning services read it. The summary is a notification, since it says what was not judged. */
export function sarifReport(report: Report, tool: { name: string; version: string }): string {
  const { findings } = report;
  const fired = new Set(findings.map(({ rule }) => rule));
  const rules = BUILT_IN_RULES.filter(({ id }) => fired.has(id)).map(({ id, summary, severity }) => ({
    id,
    shortDescription: { text: sarifText(summary.replace(/(?<=\.) [A-Z].*/s, '')) },
    fullDescription: { text: sarifText(summary) },
    help: { text: sarifText(`${summary} Each result says how to mend it. To turn the rule off, pass --ignore ${id}.`) },
    defaultConfiguration: { level: severity },
  }));
  const results = findings.map((finding) => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
    level: finding.severity,
    message: { text: sarifText(`${finding.message} Fix: ${finding.fix}`) },
    locations: [sarifLocation(finding)],
  }));
  const invocation = {
    executionSuccessful: !fired.has('unreadable-file'),
    toolExecutionNotifications: [{ level: 'note', message: { text: sarifText(summaryOf(report)) } }],
  };
  const run = { tool: { driver: { ...tool, rules } }, invocations: [invocation], results };
  return pretty({ $schema: SARIF_SCHEMA, version: '2.1.0', runs: [run] });
}

/** SARIF reads `{0}` as a placeholder, and `[text](target)` as a link. */
function sarifText(text: string): string {
  return text.replace(/[{}]/g, '$&$&').replace(/\[([^[\]]*)\](?=\()/g, '\\[$1\\]');
}

function sarifLocation({ origin, object, field }: Finding): object {
  const [, file = origin, line] = /^(.*):(\d+)$/s.exec(origin) ?? [];
  const uri = isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join('/');
  return {
    physicalLocation: { artifactLocation: { uri }, ...(line && { region: { startLine: Number(line) } }) },
    ...(object.kind && { logicalLocations: [{ fullyQualifiedName: `${describeObject(object)} ${field}`.trim() }] }),
  };
}

function pretty(json: object): string {
  return `${JSON.stringify(redactedJson(json), undefined, 2)}\n`;
}
