import { conforms, QUALIFIED_NAME } from '../../../kubernetes/name-syntax';
import type { Fault } from '../../../manifests/fault';
import type { Manifest } from '../../../manifests/manifest';
import { childField, objectAt } from '../../../support/fields';
import { type IRule, Severity } from '../../rule';
import { faultsIn } from '../../schema/faults';
import { metadataFields } from '../../schema/metadata-fields';
import { syntaxFaults } from '../../schema/syntax';

const MOST_BYTES = 256 * 1024;

export const invalidAnnotation: IRule = {
  id: 'invalid-annotation',
  severity: Severity.ERROR,
  summary: "Annotation keys are well formed, and an object's annotations fit in 256 KiB.",
  check: (manifests) =>
    faultsIn(manifests.objects, (object) =>
      metadataFields(object, 'annotations').flatMap((field) => annotationFaults(object, field)),
    ),
};

function annotationFaults({ json }: Manifest, field: string): Fault[] {
  const faults: Fault[] = [];
  let bytes = 0;
  for (const [key, value] of Object.entries(objectAt(json, field) ?? {})) {
    // Unlike a label's, an annotation's domain may have capitals.
    if (!conforms(key.toLowerCase(), QUALIFIED_NAME)) {
      faults.push(...syntaxFaults(key, QUALIFIED_NAME, 'annotation key', childField(field, key)));
    }
    bytes += Buffer.byteLength(key) + (typeof value === 'string' ? Buffer.byteLength(value) : 0);
  }
  if (bytes > MOST_BYTES) {
    const message = `The annotations take ${bytes} bytes, and the limit is ${MOST_BYTES}.`;
    faults.push({ field, message, fix: 'Move the large values to a ConfigMap.' });
  }
  return faults;
}
