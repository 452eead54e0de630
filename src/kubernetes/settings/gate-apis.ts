/** A feature gate with which the API server watches an API that is off by default. */
interface GateApi {
  readonly gate: string;
  /** The API version, by minor. */
  readonly versions: Readonly<Partial<Record<number, string>>>;
  /** The admission plugin that does the watching. */
  readonly plugin?: string;
}

const [NETWORKING, COORDINATION, ADMISSION] = ['networking', 'coordination', 'admissionregistration'].map(
  (group) => `${group}.k8s.io`,
);

export const GATE_APIS: readonly GateApi[] = [
  {
    gate: 'MultiCIDRServiceAllocator',
    versions: { 30: `${NETWORKING}/v1alpha1`, 31: `${NETWORKING}/v1beta1`, 32: `${NETWORKING}/v1beta1` },
  },
  {
    gate: 'CoordinatedLeaderElection',
    versions: {
      31: `${COORDINATION}/v1alpha1`,
      32: `${COORDINATION}/v1alpha2`,
      33: `${COORDINATION}/v1beta1`,
      34: `${COORDINATION}/v1beta1`,
      35: `${COORDINATION}/v1beta1`,
    },
  },
  {
    gate: 'MutatingAdmissionPolicy',
    plugin: 'MutatingAdmissionPolicy',
    versions: {
      32: `${ADMISSION}/v1alpha1`,
      33: `${ADMISSION}/v1alpha1`,
      34: `${ADMISSION}/v1beta1`,
      35: `${ADMISSION}/v1beta1`,
    },
  },
];
