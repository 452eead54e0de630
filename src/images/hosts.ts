// The images that a kubeadm spec names in its files and commands.
import { textAt, textsAt } from '../support/fields';
import { derived } from '../support/on-first-use';
import { listed } from '../support/wording';
import { type Bootstrap, type HostFile, hostFilesOf } from '../views/clusters';
import { documentsIn } from '../views/clusters/documents';
import { filesUnder, patchFoldersOf } from '../views/clusters/patches';
import { imagesOfPods, imagesWithin, isTaggedImage } from '../views/images';
import { joined, named, type Pulls, unknown } from './pulls';

const PULLS = /\b(ctr|crictl|docker|nerdctl|podman)\b.{0,500}\b(pull|run)\b/;
/** Where containerd 1 and 2 name the pause image. */
const SANDBOX = /^[ \t]*sandbox(?:_image)?\s*=\s*["']([^"'\n]+)/gm;

export const hostImages = derived((bootstrap: Bootstrap): Pulls => {
  const files = [...hostFilesOf(bootstrap).values()];
  const patches = patchFoldersOf(bootstrap).flatMap((folder) => folder.patches.filter(({ target }) => target));
  const commands = ['boot', 'preKubeadm', 'postKubeadm'].flatMap((each) =>
    textsAt(bootstrap.spec, `${each}Commands[]`),
  );
  const scripts = [
    ...files.map(({ path, text = '' }) => ({ place: path, text })),
    ...commands.map((text) => ({ place: 'a command', text })),
  ].map(({ place, text }) => ({ place, text: text.replaceAll('\\\n', '').replace(/^[ \t]*#.*/gm, '') }));
  const pulling = scripts.filter(({ text }) => PULLS.test(text));
  const places = [...new Set(pulling.map(({ place }) => place))];
  return joined([
    ...filesUnder(bootstrap, '/etc/kubernetes/manifests').map((file) => inFile(file, inStaticPod)),
    ...patches.map(({ file }) => inFile(file, inPatch)),
    named(scripts.flatMap(({ text }) => [...text.matchAll(SANDBOX)].map(([, image]) => image))),
    named(pulling.flatMap(({ text }) => text.split(/[\s"'=;()}]+|:-/).filter(isTaggedImage))),
    places.length > 0
      ? unknown(`What ${listed(places)} pulls under a name that is not written out in full.`)
      : unknown(),
  ]);
});

function inFile({ path, text }: HostFile, read: (document: unknown) => readonly string[]): Pulls {
  const { documents = [], fault } = text === undefined ? { fault: 'unread' } : documentsIn(text);
  if (fault === undefined) return named(documents.flatMap(({ value }) => read(value)));
  // A template for cloud-init is no YAML until the host has filled it in.
  const lines = [...(text ?? '').matchAll(/^[ -]*image: *["']?([^\s"']+)/gm)].map(([, image]) => image);
  return joined([named(lines), unknown(`All that the host file ${path} names, since it cannot be read here.`)]);
}

function inStaticPod(json: unknown): string[] {
  const { pulled, mentioned } = imagesOfPods({ groupKind: 'Pod', json });
  return [...pulled, ...mentioned];
}

function inPatch(patch: unknown): string[] {
  const operations = Array.isArray(patch) ? patch.filter((each) => textAt(each, 'op') !== 'test') : undefined;
  if (!operations) return imagesWithin(patch);
  return operations.flatMap((each) =>
    textAt(each, 'path')?.endsWith('/image') ? textsAt(each, 'value') : imagesWithin(each),
  );
}
