import { checkFiles } from '../checks/check-files';
import type { Report } from '../checks/engine';
import { jsonReport, sarifReport, textReport } from '../checks/formats';
import { Severity } from '../checks/rule';
import { refuseEmpty, refuseUnreadable, skippedIn, skippedLines } from '../checks/skipped';
import { type Command, formatOption } from './command';
import { packageVersion, PROGRAM } from './package-info';

const FORMATS: Readonly<Record<string, (report: Report) => string>> = {
  text: textReport,
  json: jsonReport,
  sarif: (report) => sarifReport(report, { name: PROGRAM, version: packageVersion() }),
};

export const check: Command = {
  summary: 'Find what would fail on the cluster in files, folders or, for -, standard input.',
  operands: 'PATH...',
  details: [
    'In a folder it reads every `.yaml`, `.yml` and `.json` file outside hidden folders and `node_modules`. It follows kustomizations, and the paths of Flux Kustomizations and Argo CD Applications that lead to folders in the repository. A file that you name is always read as objects.',
    'It runs neither kustomize nor Helm. The summary counts what it did not judge: charts, templates, the files of generators and other tools, remote bases and wholly encrypted files. SARIF output is version 2.1.0.',
  ],
  options: {
    format: formatOption(...Object.keys(FORMATS)),
    provided: {
      value: 'PATH',
      help: 'objects that are already on the cluster, which resolve references, give schemas if they are CRDs, and count as taken if they list hosts',
      multiple: true,
    },
    ignore: {
      value: 'RULE',
      help: "a rule to turn off, or several with commas, unless a tree's program enforces it",
      multiple: true,
    },
    'kubernetes-version': {
      value: 'V',
      help: 'the version of the cluster that gets the objects, such as 1.34; a machine takes its version from its own object',
    },
    'fail-on': { value: 'SEVERITY', help: 'error, or warning to exit with 1 on either', choices: ['error', 'warning'] },
  },
  exitCodes: {
    0: 'no error, though perhaps warnings, or only charts and kustomizations',
    1: 'an error, or a warning under `--fail-on warning`',
    2: 'a bad call, input with nothing for Kubernetes, or a file that is broken or past a limit; the findings in the other files are still printed',
  },
  json: {
    findings:
      'each with `rule`, `severity`, `message`, `fix`, `object` (`apiVersion`, `kind`, `namespace`, `name`), `field` and `origin`',
    suppressed: 'each with `rule`, `reason` and `object`',
    prerequisites: 'for each `target`, its `controllers` and its `objects` (`kind`, `namespace`, `name`, `neededBy`)',
    unchecked:
      'the `kinds` without a schema, the number of `celRules` not evaluated, the `files` not read as objects, the number of `parts` (patches and unlisted objects), and the origins of the `partlyChecked` objects',
    objects: 'how many objects were checked',
  },
  run: ({ paths, options }) => {
    const report = checkFiles(paths, {
      provided: [...options.provided],
      ignore: options.ignore.flatMap((list) => list.split(',')).map((id) => id.trim()),
      kubernetesVersion: options['kubernetes-version'][0],
    });
    const { manifests } = report;
    if (manifests.objects.length === 0) {
      // Where there are only charts, other tools' files or broken ones, the report says so.
      if (skippedLines(manifests).length === 0) refuseEmpty(manifests, paths, 'check');
      if (options.format[0] === 'text') refuseUnreadable(manifests);
    }
    const failed = report.findings.some(({ severity }) => [Severity.ERROR, ...options['fail-on']].includes(severity));
    // A gate that points at the wrong folder would pass for ever.
    const isAstray =
      manifests.objects.length + report.findings.length === 0 &&
      Object.keys(skippedIn(manifests).files).every((role) => role === 'other');
    const isIncomplete = isAstray || report.findings.some(({ rule }) => rule === 'unreadable-file');
    return { stdout: FORMATS[options.format[0]](report), failed, isIncomplete };
  },
};
