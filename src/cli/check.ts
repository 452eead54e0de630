import { type Report, runRules } from '../checks/engine';
import { jsonReport, sarifReport, textReport } from '../checks/formats';
import { Severity } from '../checks/rule';
import { ruleIdAdvice } from '../checks/rule-id-advice';
import { BUILT_IN_RULES } from '../checks/rules';
import { InputError } from '../files/input-error';
import { parseKubernetesVersion } from '../kubernetes/kubernetes-version';
import { loadManifests } from '../trees/load';
import { type Command, formatOption, UsageError } from './command';
import { packageVersion, PROGRAM } from './package-info';

const FORMATS: Readonly<Record<string, (report: Report) => string>> = {
  text: textReport,
  json: jsonReport,
  sarif: (report) => sarifReport(report, { name: PROGRAM, version: packageVersion() }),
};

export const check: Command = {
  summary: 'Find what would fail on the cluster in files, folders or, for -, standard input.',
  operands: 'PATH...',
  options: {
    format: formatOption(...Object.keys(FORMATS)),
    provided: { value: 'PATH', help: 'objects that are already on the cluster', multiple: true },
    ignore: { value: 'RULE', help: 'a rule to turn off, or several with commas', multiple: true },
    'kubernetes-version': { value: 'V', help: 'the version of the cluster that gets the objects, such as 1.34' },
  },
  run: ({ paths, options }) => {
    const ignored = ruleIds(options.ignore);
    const [kubernetesVersion] = options['kubernetes-version'];
    if (kubernetesVersion !== undefined && !parseKubernetesVersion(kubernetesVersion)) {
      throw new UsageError(`--kubernetes-version takes a version such as 1.34 or 1.34.3, not "${kubernetesVersion}".`);
    }
    const { manifests, suppression } = loadManifests(paths, { provided: options.provided, kubernetesVersion });
    if (manifests.objects.length === 0) throw new InputError(paths.join(', '), 'there is no object to check.');
    const report = runRules(manifests, {
      suppression: (id, object) => (ignored.has(id) ? '--ignore' : suppression(id, object)),
    });
    const failed = report.findings.some(({ severity }) => severity === Severity.ERROR);
    return { stdout: FORMATS[options.format[0]](report), failed };
  },
};

function ruleIds(lists: readonly string[]): ReadonlySet<string> {
  const known = BUILT_IN_RULES.map(({ id }) => id);
  const ids = lists.flatMap((list) => list.split(',')).map((id) => id.trim());
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined) throw new UsageError(`no rule has the id "${unknown}". ${ruleIdAdvice(unknown, known)}`);
  return new Set(ids);
}
