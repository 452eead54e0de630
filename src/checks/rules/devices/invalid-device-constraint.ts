import { parseQualifiedName, QUALIFIED_NAME_FORM } from '../../../inputs/dra/values';
import { below } from '../../../support/fields';
import { claims, violation } from '../../devices/claims';
import { attributesOf } from '../../devices/unpublished';
import { type IRule, Severity } from '../../rule';

export const invalidDeviceConstraint: IRule = {
  id: 'invalid-device-constraint',
  severity: Severity.ERROR,
  summary: 'A constraint names one attribute, as `domain/id`, and each derived attribute is named by one.',
  check: (manifests) =>
    claims(manifests).flatMap(({ object, constraints, demands }) => [
      ...constraints.flatMap((constraint) => {
        const attributes = attributesOf(constraint);
        if (attributes.length !== 1) {
          const message = `The constraint names ${attributes.length === 0 ? 'no attribute' : 'two attributes'}.`;
          return violation(object, constraint.field, message, 'Set either matchAttribute or distinctAttribute.');
        }
        const [{ field, value }] = attributes;
        if (typeof value !== 'string' || parseQualifiedName(value)) return [];
        return violation(object, field, `"${value}" is no attribute's full name.`, `Write ${QUALIFIED_NAME_FORM}.`);
      }),
      ...demands
        .flatMap((demand) => below(demand, 'derivedAttributes[].name'))
        .filter(({ value }) => !constraints.flatMap(attributesOf).some((each) => each.value === value))
        .map(({ field, value }) => violation(object, field, `No constraint names ${value}.`, 'Add one, or remove it.')),
    ]),
};
