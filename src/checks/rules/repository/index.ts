import type { IRule } from '../../rule';
import { damagedTree } from './damaged-tree';
import { fileRules } from './files';
import { forbiddenByProject } from './forbidden-by-project';
import { incompleteRelease } from './incomplete-release';
import { invalidSyncOption } from './invalid-sync-option';
import { missingDecryption } from './missing-decryption';
import { missingPath } from './missing-path';
import { undefinedVariable } from './undefined-variable';
import { unmetDependency } from './unmet-dependency';

export const repositoryRules: readonly IRule[] = [
  ...fileRules,
  damagedTree,
  missingPath,
  incompleteRelease,
  unmetDependency,
  missingDecryption,
  undefinedVariable,
  forbiddenByProject,
  invalidSyncOption,
];
