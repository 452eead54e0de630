import { USUAL_POD_SPEC } from '../../kubernetes/pod-places';
import type { Manifest } from '../../manifests/manifest';
import { isWithin, listAt, numberAt, objectAt, textAt, textsAt, valueAt } from '../../support/fields';
import { listed } from '../../support/wording';
import { cniIn, cniNamed } from '../../views/addons/cni';
import { Impact } from '../change';
import {
  hostAccessOf,
  inContainers,
  inVolumes,
  neighboursOf,
  podsIn,
  selectedBy,
  selectorOfService,
  selects,
} from './pods';
import {
  type Decision,
  type Edited,
  type EditedField,
  type FieldRow,
  harmless,
  ifNew,
  type KindRow,
  on,
  REFUSED,
  risky,
  SAFE,
  type Subject,
  UNJUDGED,
} from './row';

const IMAGES = 'containers[].image initContainers[].image';
const SCHEDULING = 'affinity.nodeAffinity nodeSelector schedulingGates tolerations';
const RETENTION = 'spec.persistentVolumeClaimRetentionPolicy';

const OF_CONTAINERS = `args command env envFrom imagePullPolicy lifecycle livenessProbe ports readinessProbe resizePolicy
  resources startupProbe stdin terminationMessagePath terminationMessagePolicy tty volumeMounts workingDir`;
const OF_PODS = `${SCHEDULING} activeDeadlineSeconds affinity containers$ containers[]$ enableServiceLinks imagePullSecrets
  initContainers[]$ priorityClassName resourceClaims resources restartPolicy terminationGracePeriodSeconds
  topologySpreadConstraints volumes`;

/** The fields of a template from which a controller makes new Pods. `harmToPods` has the exceptions. */
function podTemplate(pod = USUAL_POD_SPEC): FieldRow[] {
  return [
    on(pod, IMAGES, newImage),
    on('', pod.replace(/spec$/, 'metadata'), SAFE),
    // Every Pod of the cluster depends on the settings of its CNI.
    on('', pod, ({ object }) => (cniIn(object).length > 0 ? UNJUDGED : undefined)),
    on(`${pod}.containers[]`, OF_CONTAINERS, SAFE),
    on(`${pod}.initContainers[]`, OF_CONTAINERS, SAFE),
    on(pod, OF_PODS, SAFE),
  ];
}

function newImage({ object, before, after }: EditedField): Decision {
  const [was, is] = [before, after].map((image) => cniNamed(String(image)));
  return was && is && was !== is && cniIn(object).length > 0
    ? { impact: Impact.DESTRUCTIVE, summary: `Replaces the CNI ${was} with ${is}, so running Pods lose their network.` }
    : SAFE;
}

function newHostAccess(object: Manifest, older?: Manifest): Decision {
  const held = older ? hostAccessOf(older) : [];
  const gained = hostAccessOf(object).filter((each) => !held.includes(each));
  return risky('host-access', gained.length > 0 && `Its Pods reach into their hosts, through ${listed(gained)}.`);
}

function harmToPods({ object, older, comparison }: Edited): Decision[] {
  const [mounted, kept] = [older, object].map((each) =>
    podsIn(each).flatMap((pod) => inVolumes(pod, 'persistentVolumeClaim.claimName')),
  );
  const lost = mounted.filter((claim) => !kept.includes(claim));
  return [
    newHostAccess(object, older),
    risky('data-at-risk', lost.length > 0 && `Its Pods no longer get the data of the claim ${listed(lost)}.`),
    lostServices({ object: older, comparison }),
  ];
}

/** The Services that reached an old workload, and now find no Pod, or none with a port that they name. */
function lostServices({ object: older, comparison: { after } }: Subject): Decision {
  const portsOf = (pods: Manifest): unknown[] => inContainers(pods, 'ports[].name');
  const lost = neighboursOf(after, older).filter((service) => {
    const selector = service.groupKind === 'Service' && selectorOfService(service);
    if (!selector || !selects(selector, older)) return false;
    const served = selectedBy(after, service, selector);
    const named = textsAt(service.json, 'spec.ports[].targetPort').filter((port) => portsOf(older).includes(port));
    return served.length === 0 || named.some((port) => !served.flatMap(portsOf).includes(port));
  });
  const names = listed(lost.map(({ name }) => name));
  return risky('lost-traffic', lost.length > 0 && `The Service ${names} no longer reaches its Pods.`);
}

/** Claims are named after their StatefulSet, so no other one takes them over. */
function removedWithState(subject: Subject): Decision {
  return listAt(subject.object.json, 'spec.volumeClaimTemplates').length > 0
    ? risky('data-at-risk', 'Its Pods stop and leave their claims behind. Under another name it starts without data.')
    : lostServices(subject);
}

function workload(...fields: FieldRow[]): KindRow {
  return { added: ({ object }) => newHostAccess(object), removed: lostServices, fields, whole: harmToPods };
}

/** Without the field, the server sets one replica. */
const replicasOf = ({ json }: Manifest): number => numberAt(json, 'spec.replicas') ?? 1;

function scaled({ object, older, after }: EditedField): Decision {
  const [was, is] = [older, object].map(replicasOf);
  if (is >= was) return SAFE;
  if (is === 0) return risky('stopped-workload', 'All its Pods stop.');
  return risky('stopped-workload', after === undefined && `Without replicas it may fall from ${was} Pods to one.`);
}

function scaledWithState({ object, older }: EditedField): Decision {
  if (replicasOf(object) >= replicasOf(older)) return SAFE;
  return textAt(object.json, `${RETENTION}.whenScaled`) === 'Delete' &&
    listAt(object.json, 'spec.volumeClaimTemplates').length > 0
    ? { impact: Impact.DESTRUCTIVE, summary: 'Deletes the claims of the Pods that go, and perhaps their data.' }
    : risky('stopped-workload', 'Its last Pods stop. They may hold data or votes that the others need.');
}

/** An indexed Job can be resized, if its completions stay equal to its parallelism. */
function newCompletions({ object: { json }, after }: EditedField): Decision {
  const isResized = textAt(json, 'spec.completionMode') === 'Indexed' && after === valueAt(json, 'spec.parallelism');
  return isResized ? SAFE : REFUSED;
}

/** The server takes these edits to a suspended Job only if it has never started, which files do not tell. */
const ifSuspended = ({ older }: EditedField): Decision | undefined =>
  valueAt(older.json, 'spec.suspend') === true ? UNJUDGED : undefined;

const suspended = ({ after }: EditedField): Decision =>
  risky('stopped-workload', after === true && 'It runs nothing while it is suspended.');

const JOB_LIMITS = 'activeDeadlineSeconds backoffLimit parallelism podReplacementPolicy ttlSecondsAfterFinished';
const ROLLING = 'minReadySeconds progressDeadlineSeconds revisionHistoryLimit';
const SELECTOR = on('spec', 'selector', REFUSED);

/** A budget that lets no Pod go holds up every drain, and so every rollout of machines. */
function budget({ object, comparison }: Subject): Decision {
  const [least, most] = ['minAvailable', 'maxUnavailable'].map((field) => valueAt(object.json, `spec.${field}`));
  const counts = selectedBy(comparison.after, object, objectAt(object.json, 'spec.selector')).map(({ json }) =>
    numberAt(json, 'spec.replicas'),
  );
  const pods = counts.reduce<number>((sum, count) => sum + (count ?? Infinity), 0);
  const needed = typeof least === 'string' ? Math.ceil((parseFloat(least) * pods) / 100) : Number(least);
  const isBlocking = most === 0 || most === '0%' || least === '100%' || (pods > 0 && pods < Infinity && needed >= pods);
  return risky('blocked-drain', isBlocking && 'It lets none of its Pods go, so their hosts cannot be drained.');
}

/** For a custom kind that holds pod specs. Only its controller knows what the rest means. */
export const CUSTOM_WORKLOAD: KindRow = workload(
  on('', 'spec', ({ object, field }) => {
    const pods = podsIn(object).filter((pod) => isWithin(field, pod.field));
    const [fixed] = pods.filter(({ place }) => place.isFixed);
    // As with a Job, the Pods of a suspended one may still be steered.
    const steers = (key: string): boolean => isWithin(field, `${fixed.field}.${key}`);
    if (fixed) return SCHEDULING.split(' ').some(steers) ? undefined : REFUSED;
    return pods.some(({ containers }) => containers.some((each) => field === `${each.field}.image`)) ? SAFE : undefined;
  }),
);

export const WORKLOAD_ROWS: Readonly<Record<string, KindRow>> = {
  'CronJob.batch': workload(
    ...podTemplate(`spec.jobTemplate.${USUAL_POD_SPEC}`),
    on('spec', 'suspend', suspended),
    on('spec', 'concurrencyPolicy jobTemplate.metadata schedule startingDeadlineSeconds timeZone', SAFE),
    on('spec', 'failedJobsHistoryLimit successfulJobsHistoryLimit', SAFE),
    on('spec.jobTemplate.spec', `${JOB_LIMITS} completions`, SAFE),
  ),
  'DaemonSet.apps': workload(SELECTOR, ...podTemplate(), on('spec', `${ROLLING} updateStrategy`, SAFE)),
  'Deployment.apps': workload(
    SELECTOR,
    ...podTemplate(),
    on('spec', 'replicas', scaled),
    on('spec', `${ROLLING} strategy`, SAFE),
  ),
  'HorizontalPodAutoscaler.autoscaling': harmless(
    on('spec', 'behavior maxReplicas metrics minReplicas targetCPUUtilizationPercentage', SAFE),
  ),
  'Job.batch': workload(
    on(USUAL_POD_SPEC, SCHEDULING, ifSuspended),
    on('spec.template', 'metadata', ifSuspended),
    on('spec', 'completions', newCompletions),
    on('spec', 'backoffLimitPerIndex completionMode managedBy podFailurePolicy successPolicy', REFUSED),
    on('spec', 'selector template', REFUSED),
    on('spec', 'suspend', suspended),
    on('spec', JOB_LIMITS, SAFE),
  ),
  Pod: workload(
    on('spec', `${IMAGES} tolerations[].tolerationSeconds`, SAFE),
    on('spec', 'tolerations[]$', ifNew(SAFE)),
    on('spec', 'schedulingGates[]$', ({ after }) => (after === undefined ? SAFE : undefined)),
    on('spec', 'activeDeadlineSeconds', ({ before = Infinity, after = Infinity }) =>
      Number(after) < Number(before) ? risky('stopped-workload', 'The Pod is ended at its new deadline.') : undefined,
    ),
    // A Pod that a gate holds back can still be steered to fewer nodes.
    on('spec', 'affinity.nodeAffinity nodeSelector', ({ older }) =>
      listAt(older.json, 'spec.schedulingGates').length > 0 ? UNJUDGED : undefined,
    ),
    on('', 'spec', REFUSED),
  ),
  'PodDisruptionBudget.policy': {
    added: budget,
    removed: SAFE,
    fields: [on('spec', 'maxUnavailable minAvailable selector unhealthyPodEvictionPolicy', budget)],
  },
  PodTemplate: harmless(on('', 'template', SAFE)),
  'ReplicaSet.apps': workload(SELECTOR, ...podTemplate(), on('spec', 'replicas', scaled)),
  ReplicationController: workload(...podTemplate(), on('spec', 'replicas', scaled)),
  'StatefulSet.apps': {
    ...workload(
      on('spec', 'podManagementPolicy selector serviceName volumeClaimTemplates', REFUSED),
      ...podTemplate(),
      on('spec', 'replicas', scaledWithState),
      on('', RETENTION, ({ after }) =>
        risky('data-at-risk', after === 'Delete' && 'From now on its claims are deleted with its Pods.'),
      ),
      on('spec', `${ROLLING} updateStrategy`, SAFE),
    ),
    removed: removedWithState,
  },
};
