import { RESOURCE_SLICE } from '../../../kubernetes/device-kinds';
import { type IRule, Severity } from '../../rule';

export const writtenResourceSlice: IRule = {
  id: 'written-resource-slice',
  severity: Severity.WARNING,
  summary: 'ResourceSlices are left to the drivers that publish them.',
  check: (manifests) =>
    manifests.ofKind(RESOURCE_SLICE).map((object) => ({
      object,
      message: 'Drivers write ResourceSlices, and a kubelet removes those of its node that no driver stands behind.',
      fix: 'To check claims against it, use ResourceSliceDump or pass it with --provided.',
    })),
};
