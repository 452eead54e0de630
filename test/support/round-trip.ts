import { accepted, type ControlPlane } from './control-plane';

/** Creates an object under strict validation and expects every field back. Only namespaces and CRDs stay. */
export async function expectRoundTrip(plane: ControlPlane, object: any): Promise<void> {
  if (object.kind === 'CustomResourceDefinition') return plane.installCrds([object]);
  const { namespace } = object.metadata;
  if (namespace) accepted(await plane.apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }));
  const lasting = object.kind === 'Namespace';
  accepted(await (lasting ? plane.apply(object) : plane.create(object)));
  // The server moves a Secret's stringData into its data.
  const { stringData, ...stored } = object;
  expect(accepted(await plane.get(object))).toMatchObject(stored);
  if (!lasting) accepted(await plane.delete(object, { query: { propagationPolicy: 'Background' } }));
}
