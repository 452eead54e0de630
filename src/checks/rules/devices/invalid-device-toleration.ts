import { LABEL_VALUE, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import { below, textAt } from '../../../support/fields';
import { claims, violation } from '../../devices/claims';
import { malformed } from '../../devices/names';
import { type IRule, Severity } from '../../rule';

export const invalidDeviceToleration: IRule = {
  id: 'invalid-device-toleration',
  severity: Severity.ERROR,
  summary: "A toleration's key and value are written like a label's, and Exists goes without a value.",
  check: (manifests) =>
    claims(manifests).flatMap(({ object, demands }) =>
      demands
        .flatMap((demand) => below(demand, 'tolerations[]'))
        .flatMap((toleration) => {
          const [keys, values] = ['key', 'value'].map((field) => below(toleration, field).filter(({ value }) => value));
          return [
            ...malformed(object, keys, QUALIFIED_NAME, 'taint key'),
            ...(textAt(toleration.value, 'operator') === 'Exists'
              ? values.map(({ field }) => violation(object, field, 'Exists takes no value.', 'Use Equal, or drop it.'))
              : malformed(object, values, LABEL_VALUE, 'taint value')),
          ];
        }),
    ),
};
