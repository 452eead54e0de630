import { jsonBytes } from '../../../inputs/addons/payload-parts';
import { Manifest } from '../../../manifests/manifest';
import { appDelivery } from '../../../manifests/target';
import { objectAt } from '../../../support/fields';
import { entryOf } from '../../../support/maps';
import { payloadHolders } from '../../../views/addons/payloads';
import { type IRule, Severity } from '../../rule';

const MAX_ANNOTATION_BYTES = 262_144;

export const addonSize: IRule = {
  id: 'addon-size',
  severity: Severity.WARNING,
  summary:
    "Each of an addon's ConfigMaps and Secrets should be small enough for client-side apply, unless a FleetApp delivers it.",
  check: (manifests) => {
    const measured = new Map<string, number>();
    return payloadHolders(manifests).flatMap((object) => {
      if (isAppliedServerSide(object)) return [];
      let bytes = JSON.stringify({ ...object.json, data: {} }).length;
      for (const value of Object.values(objectAt(object.json, 'data') ?? {})) {
        if (typeof value === 'string') bytes += entryOf(measured, value, () => jsonBytes(value));
      }
      if (bytes <= MAX_ANNOTATION_BYTES) return [];
      return {
        object,
        field: 'data',
        message: `Client-side apply would copy its ${bytes} bytes into an annotation that holds ${MAX_ANNOTATION_BYTES}.`,
        fix: 'Apply it with kubectl apply --server-side, and suppress addon-size.',
      };
    });
  },
};

/** Every delivery of a FleetApp applies server-side. */
function isAppliedServerSide({ _source }: Manifest): boolean {
  return Boolean(_source.tree ?? appDelivery.of(_source.construct));
}
