import { readObjects } from '../../src/files/object-reader';
import { useControlPlane } from '../support/control-plane';
import { LOST_BY_KUBECTL, READ_BY_KUBECTL } from '../support/saved-manifests';
import { scratchFile } from '../support/scratch';

const plane = useControlPlane();

/** The objects as kubectl decodes them. Removing an annotation that none has makes it print them. */
async function decoded(path: string): Promise<any[] | string> {
  const { status, stdout, stderr } = await plane.kubectl('annotate', '--local', '-f', path, 'absent-', '-o', 'json');
  if (status !== 0) return stderr;
  const objects = JSON.parse(`[${stdout.replaceAll('\n}\n{', '\n},{')}]`);
  return objects.map((each: any) => ({ ...each, metadata: { ...each.metadata, annotations: undefined } }));
}

test.each(READ_BY_KUBECTL)('we read what kubectl reads: %s', async (_, file) => {
  const path = scratchFile('a.yaml', file);
  expect(readObjects(path).map(({ json }) => json)).toEqual(await decoded(path));
});

test.each(LOST_BY_KUBECTL)('kubectl refuses, or loses an object: %s', async (_, file) => {
  const objects = await decoded(scratchFile('a.yaml', file));
  expect(typeof objects === 'string' || objects.length < 2).toBe(true);
});
