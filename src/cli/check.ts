import { checkFiles } from '../checks/check-files';
import type { Report } from '../checks/engine';
import { jsonReport, sarifReport, textReport } from '../checks/formats';
import { Severity } from '../checks/rule';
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
  options: {
    format: formatOption(...Object.keys(FORMATS)),
    provided: { value: 'PATH', help: 'objects that are already on the cluster', multiple: true },
    ignore: { value: 'RULE', help: 'a rule to turn off, or several with commas', multiple: true },
    'kubernetes-version': { value: 'V', help: 'the version of the cluster that gets the objects, such as 1.34' },
    'fail-on': { value: 'SEVERITY', help: 'error, or warning to exit with 1 on either', choices: ['error', 'warning'] },
  },
  run: ({ paths, options }) => {
    const report = checkFiles(paths, {
      provided: [...options.provided],
      ignore: options.ignore.flatMap((list) => list.split(',')).map((id) => id.trim()),
      kubernetesVersion: options['kubernetes-version'][0],
    });
    const failed = report.findings.some(({ severity }) => [Severity.ERROR, ...options['fail-on']].includes(severity));
    const isIncomplete = report.findings.some(({ rule }) => rule === 'unreadable-file');
    return { stdout: FORMATS[options.format[0]](report), failed, isIncomplete };
  },
};
