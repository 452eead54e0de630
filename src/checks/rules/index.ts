import type { IRule } from '../rule';
import { addonsRules } from './addons';
import { duplicateClusterName } from './app/duplicate-cluster-name';
import { nameTooLong } from './app/name-too-long';
import { secondTarget } from './app/second-target';
import { unknownRule } from './app/unknown-rule';
import { unwritableValue } from './app/unwritable-value';
import { clusterRules } from './cluster';
import { deliveryRules } from './delivery';
import { devicesRules } from './devices';
import { nodeFileRules } from './node-files';
import { operatorsRules } from './operators';
import { plainTextSecret } from './plain-text-secret';
import { propsRules } from './props';
import { referencesRules } from './references';
import { repositoryRules } from './repository';
import { schemaRules } from './schema';
import { workloadRules } from './workloads';

/** The built-in rules by area. They run in this order, and of two findings at one field the earlier is kept. */
export const RULES_BY_AREA: Readonly<Record<string, readonly IRule[]>> = {
  secrets: [plainTextSecret],
  props: propsRules,
  app: [duplicateClusterName, nameTooLong, secondTarget, unwritableValue, unknownRule(() => BUILT_IN_RULES)],
  schema: schemaRules,
  workloads: workloadRules,
  references: referencesRules,
  cluster: clusterRules,
  files: nodeFileRules,
  addons: addonsRules,
  operators: operatorsRules,
  devices: devicesRules,
  delivery: deliveryRules,
  repository: repositoryRules,
};

export const BUILT_IN_RULES: readonly IRule[] = Object.values(RULES_BY_AREA).flat();
