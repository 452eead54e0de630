import { DNS_LABEL, PORT_NAME } from '../../../kubernetes/name-syntax';
import type { Container, PodSpec } from '../../../kubernetes/pods';
import type { Fault } from '../../../manifests/fault';
import { below, type FieldValue, numberAt, textAt, textsAt, valueAt, valuesAt } from '../../../support/fields';
import type { HeldObject } from '../../../views/addons/payloads';
import { eachApplied } from '../../applied';
import { type IRule, Severity } from '../../rule';
import { shown } from '../../schema/problem';
import { syntaxFaults } from '../../schema/syntax';
import { eachPod, hasOperator, refusedByApply, repeats } from './each-pod';

export const INGRESS = 'Ingress.networking.k8s.io';
export const INGRESS_BACKENDS = ['spec.defaultBackend.service', 'spec.rules[].http.paths[].backend.service'];
const POLICY_PORTS = ['spec.ingress[].ports[]', 'spec.egress[].ports[]'];

/** The fields of other kinds that hold a port's number or name. */
const PORT_FIELDS: Readonly<Record<string, readonly string[]>> = {
  [INGRESS]: INGRESS_BACKENDS.flatMap((backend) => [`${backend}.port.number`, `${backend}.port.name`]),
  'NetworkPolicy.networking.k8s.io': POLICY_PORTS.flatMap((each) => [`${each}.port`, `${each}.endPort`]),
  Service: ['spec.ports[].port', 'spec.ports[].targetPort', 'spec.ports[].nodePort'],
};

/** Where a probe or a hook calls its own container. */
const CALLS = [
  ...['livenessProbe', 'readinessProbe', 'startupProbe'].flatMap((probe) =>
    ['httpGet', 'tcpSocket', 'grpc'].map((way) => `${probe}.${way}.port`),
  ),
  'lifecycle.postStart.httpGet.port',
  'lifecycle.preStop.httpGet.port',
];

/** In these fields, 0 and an empty string mean that none is given. */
const OPTIONAL = /\.(hostPort|nodePort|targetPort|name|number)$/;

function portFaults({ field, value }: FieldValue): Fault[] {
  if (!value && OPTIONAL.test(field)) return [];
  if (typeof value === 'string' && /^\d+$/.test(value) && !field.endsWith('.name')) {
    return [{ field, message: `In quotes, ${value} is taken for a port's name.`, fix: 'Remove the quotes.' }];
  }
  if (typeof value !== 'number') return syntaxFaults(value, PORT_NAME, 'port name', field);
  return value >= 1 && value <= 65535 ? [] : [{ field, message: `${value} is no port.`, fix: 'Use 1 to 65535.' }];
}

/** A port's number with its protocol, or undefined if it has no number. */
function socketOf({ value }: FieldValue, key: string): string | undefined {
  const port = numberAt(value, key);
  return port ? `${port} ${textAt(value, 'protocol') || 'TCP'}` : undefined;
}

function containerFaults(container: Container, isComplete: boolean): Fault[] {
  const names = textsAt(container.value, 'ports[].name');
  const undeclared = ({ field, value }: FieldValue): Fault[] => {
    if (typeof value !== 'string' || names.includes(value) || !isComplete) return [];
    const message = `The container has no port named ${shown(value)}, so the kubelet cannot make this call.`;
    return [{ field, message, fix: 'Name the port in ports, or write its number.', severity: Severity.WARNING }];
  };
  return [
    ...['containerPort', 'hostPort', 'name'].flatMap((key) => below(container, `ports[].${key}`)).flatMap(portFaults),
    ...CALLS.flatMap((each) => below(container, each)).flatMap(
      (call) => [...portFaults(call), ...undeclared(call)][0] ?? [],
    ),
    ...repeats(below(container, 'ports[].name'), 'name'),
  ];
}

function podFaults(pod: PodSpec, object: HeldObject): Fault[] {
  const isOnHost = pod.value.hostNetwork === true;
  const running = pod.containers.filter(({ isInit }) => !isInit).flatMap((each) => below(each, 'ports[]'));
  const taken = repeats(running, "port of the host's", (port) => {
    const socket = socketOf(port, 'hostPort');
    return socket && `${socket} ${textAt(port.value, 'hostIP') ?? ''}`;
  });
  const moved = running.filter(({ value }) => {
    const hostPort = numberAt(value, 'hostPort');
    return isOnHost && hostPort && hostPort !== numberAt(value, 'containerPort');
  });
  return [
    ...pod.containers.flatMap((container) => containerFaults(container, !hasOperator(object))),
    ...taken,
    ...moved.map(({ field }) => ({
      field: `${field}.hostPort`,
      message: "On the host's network, a container's port is the host's.",
      fix: 'Remove hostPort, or make it equal containerPort.',
    })),
    ...pod.containers
      .flatMap((each) => repeats(below(each, 'ports[]'), 'number and protocol', (p) => socketOf(p, 'containerPort')))
      .map(refusedByApply),
  ];
}

function serviceFaults({ json }: HeldObject): Fault[] {
  const ports = valuesAt(json, 'spec.ports[]');
  const names = valuesAt(json, 'spec.ports[].name').filter(({ value }) => value);
  const type = textAt(json, 'spec.type') || 'ClusterIP';
  const isHeadless = [textAt(json, 'spec.clusterIP'), textAt(json, 'spec.clusterIPs[0]')].includes('None');
  if (ports.length === 0 && type !== 'ExternalName' && !isHeadless) {
    return [{ field: 'spec.ports', message: 'The Service has no port.', fix: 'Add one, or set clusterIP to None.' }];
  }
  const unnamed = ports.filter(({ value }) => ports.length > 1 && !valueAt(value, 'name'));
  const onNodes = valuesAt(json, 'spec.ports[].nodePort').filter(({ value }) => value && type === 'ClusterIP');
  return [
    ...unnamed.map(({ field }) => ({ field, message: 'Each of several ports needs a name.', fix: 'Set its name.' })),
    ...names.flatMap(({ field, value }) => syntaxFaults(value, DNS_LABEL, 'port name', field)),
    ...repeats(names, 'name'),
    ...repeats(ports, 'number and protocol', (port) => socketOf(port, 'port')),
    ...repeats(ports, 'nodePort', (port) => socketOf(port, 'nodePort')),
    ...onNodes.map(({ field }) => ({
      field,
      message: 'A Service of the type ClusterIP has no port on the nodes.',
      fix: 'Remove it, or set the type to NodePort.',
    })),
  ];
}

function backendFaults({ json }: HeldObject): Fault[] {
  return INGRESS_BACKENDS.flatMap((each) => valuesAt(json, each))
    .filter(({ value }) => !valueAt(value, 'port.name') === !valueAt(value, 'port.number'))
    .map(({ field }) => ({ field: `${field}.port`, message: 'It needs a name or a number.', fix: 'Set one of them.' }));
}

function rangeFaults({ json }: HeldObject): Fault[] {
  return POLICY_PORTS.flatMap((each) => valuesAt(json, each))
    .filter(({ value }) => (numberAt(value, 'endPort') ?? Infinity) < (numberAt(value, 'port') ?? Infinity))
    .map(({ field }) => ({
      field: `${field}.endPort`,
      message: 'A range starts at the number in port, and cannot end below it.',
      fix: 'Set port to the first number of the range.',
    }));
}

const inPods = eachPod(podFaults);
const inOthers = eachApplied(Object.keys(PORT_FIELDS), (object) => [
  ...PORT_FIELDS[object.groupKind].flatMap((each) => valuesAt(object.json, each)).flatMap(portFaults),
  ...(object.groupKind === 'Service' ? serviceFaults(object) : [...backendFaults(object), ...rangeFaults(object)]),
]);

export const invalidPort: IRule = {
  id: 'invalid-port',
  severity: Severity.ERROR,
  summary: 'The ports of containers, probes, Services, Ingresses and network policies are valid, and none repeats.',
  check: (manifests) => inPods(manifests).concat(inOthers(manifests)),
};
