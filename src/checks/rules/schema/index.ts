import type { IRule } from '../../rule';
import { celRule } from './cel-rule';
import { dataTooLarge } from './data-too-large';
import { duplicateItem } from './duplicate-item';
import { duplicateObject } from './duplicate-object';
import { ignoredNamespace } from './ignored-namespace';
import { incompleteObject } from './incomplete-object';
import { incompleteSecret } from './incomplete-secret';
import { invalidAggregation } from './invalid-aggregation';
import { invalidAnnotation } from './invalid-annotation';
import { invalidBinding } from './invalid-binding';
import { invalidDataKey } from './invalid-data-key';
import { invalidDeviceName } from './invalid-device-name';
import { invalidFinalizer } from './invalid-finalizer';
import { invalidLabel } from './invalid-label';
import { invalidName } from './invalid-name';
import { invalidOwner } from './invalid-owner';
import { invalidPolicyRule } from './invalid-policy-rule';
import { invalidValue } from './invalid-value';
import { missingField } from './missing-field';
import { unknownField } from './unknown-field';
import { unknownKind } from './unknown-kind';
import { unknownVersion } from './unknown-version';
import { wrongType } from './wrong-type';

export const schemaRules: readonly IRule[] = [
  incompleteObject,
  unknownKind,
  unknownVersion,
  unknownField,
  wrongType,
  missingField,
  invalidValue,
  duplicateItem,
  celRule,
  invalidName,
  invalidLabel,
  invalidAnnotation,
  invalidFinalizer,
  invalidOwner,
  duplicateObject,
  ignoredNamespace,
  invalidPolicyRule,
  invalidAggregation,
  invalidBinding,
  invalidDataKey,
  dataTooLarge,
  incompleteSecret,
  invalidDeviceName,
];
