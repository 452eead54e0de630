import type * as Cdk8s from 'cdk8s';
import { InputError } from '../../../files/input-error';
import { MAX_DEPTH, parseYaml } from '../../../files/yaml-reader';
import type { Fault } from '../../../manifests/fault';
import { textsIn } from '../../../support/fields';
import { isSame } from '../../../support/json';
import { remembered } from '../../../support/on-first-use';
import { appOf, settingsOf } from '../../app-settings';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';

const WORD = /^[A-Za-z][\w./-]*$/;

/** cdk8s writes these as they are. kubectl refuses them, or takes them for line breaks. */
const UNESCAPED = /[\x7f-\x9f\u2028\u2029\ufffe\uffff]/;

/** cdk8s writes this as a block, in which kubectl takes the tab for indentation. */
const TAB_FIRST = /^(\t.*\n|\n[ \n]*\t)/;

const TOO_DEEP: Fault = {
  field: '',
  message: `Its values nest deeper than the limit of ${MAX_DEPTH}, so check and plan could not read it.`,
  fix: 'Flatten it, or put the deep part in a string.',
};

export const unwritableValue: IRule = {
  id: 'unwritable-value',
  severity: Severity.ERROR,
  summary: "The YAML that an app writes reads back as the same values. In a plain App, cdk8s's writer misquotes some.",
  check: (manifests) => {
    const root = appOf(manifests);
    if (!root) return [];
    const isPlainApp = settingsOf(root).runner !== 'app';
    return faultsIn(manifests.objects, ({ json }) => {
      if (nestsDeeper(json, MAX_DEPTH - 1)) return [TOO_DEEP];
      return isPlainApp ? misquotedIn(json) : [];
    });
  },
};

function nestsDeeper(value: unknown, levels: number): boolean {
  if (levels === 0) return true;
  if (typeof value !== 'object' || value === null) return false;
  return Object.values(value).some((child) => nestsDeeper(child, levels - 1));
}

function misquotedIn(json: object): Fault[] {
  const isMisread = (text: string, isKey: boolean): true | undefined =>
    WORD.test(text) || (isKey ? keySurvives(text) : valueSurvives(text)) ? undefined : true;
  return textsIn(json, isMisread).map(({ field }) => ({
    field,
    message: 'In a plain App cdk8s writes the YAML, and it writes this text so that kubectl reads something else.',
    fix: 'Use a FleetApp in place of the App, or spell the text another way, such as 0644 for 0o644.',
  }));
}

const keySurvives = remembered((text) => survives(text, { a: { [text]: 'a' } }));
const valueSurvives = remembered((text) => survives(text, { a: { b: text } }));

function survives(text: string, json: object): boolean {
  if (UNESCAPED.test(text) || TAB_FIRST.test(text)) return false;
  // The command line never gets here, and starts faster without cdk8s.
  const { Yaml }: typeof Cdk8s = require('cdk8s');
  try {
    return isSame(parseYaml(Yaml.stringify(json), '')[0].value, json);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
