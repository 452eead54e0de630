// The images that one object names.
import { POD_PLACES } from '../kubernetes/pod-places';
import { podsOf } from '../kubernetes/pods';
import { textAt, textsAt, valuesAt } from '../support/fields';
import { isObject } from '../support/json';

const REFERENCE = /^(\[[\da-f:]+\](:\d+)?\/)?[a-z\d][\w./:-]*(@\w+:[\da-f]{32,})?$/i;
const TAGGED = /^[^:/]+(:\d+)?(\/[^:/]+)+(:[^:/]+|(:[^:/]+)?@\w+:\w+)$/;

/** Whether a text can name an image. A placeholder such as `{{ image }}` cannot. */
export function isImage(text: string): boolean {
  return REFERENCE.test(text);
}

/** Whether a text that might be anything has the whole form of an image, with a repository and a tag or digest. */
export function isTaggedImage(text: string): boolean {
  return isImage(text) && TAGGED.test(text);
}

/** An image that is written as a URL, as a name. */
export function withoutScheme(text: string): string {
  return text.replace(/^(oci|docker):\/\//, '');
}

/** The tagged images in YAML that an object holds as text, such as a Pod's template. */
export function imagesInText(text: string): string[] {
  return [...text.replace(/^ *#.*/gm, '').matchAll(/\bimage["']?: *["']?([^\s"',}]+)/g)]
    .map(([, image]) => image)
    .filter(isTaggedImage);
}

/** What an object's Pods pull, as written. */
export interface NamedImages {
  /** The images of its containers and image volumes. One that is left to a controller is empty. */
  readonly pulled: readonly string[];
  /** Those that it passes on in variables such as `RELATED_IMAGE_PROXY`, in flags, or in fields of an unknown kind. */
  readonly mentioned: readonly string[];
}

export function imagesOfPods(object: { readonly groupKind: string; readonly json: unknown }): NamedImages {
  const pods = POD_PLACES.has(object.groupKind) ? podsOf(object) : [];
  const containers = pods.flatMap((pod) => [...pod.containers, ...valuesAt(pod.value, 'ephemeralContainers[]')]);
  const volumes = pods
    .flatMap((pod) => [pod, ...pod.inherited])
    .flatMap(({ value }) => textsAt(value, 'volumes[].image.reference'));
  return {
    pulled: [...containers.map(({ value }) => textAt(value, 'image') ?? ''), ...volumes],
    mentioned: containers.flatMap(({ value }) => passedOn(value)),
  };
}

function passedOn(container: unknown): string[] {
  const variables = valuesAt(container, 'env[]').filter(({ value }) =>
    /IMAGE|(^|_)IMG($|_)/i.test(textAt(value, 'name') ?? ''),
  );
  const words = [...textsAt(container, 'command[]'), ...textsAt(container, 'args[]')];
  return [
    ...variables.flatMap(({ value }) => textsAt(value, 'value')),
    ...words.flatMap((word, index) => {
      const [, value] = /^--?[\w-]*(?:image|reloader)[\w-]*(?:=(.*))?$/i.exec(word) ?? ['', ''];
      return value ?? words[index + 1] ?? '';
    }),
  ]
    .map(withoutScheme)
    .filter(isTaggedImage);
}

/** The images in JSON of no known form: those of its lists of containers, and each tagged one in a field for an image. */
export function imagesWithin(json: unknown, key = '', isContainer = false): string[] {
  if (typeof json === 'string') {
    if (json.includes('\n')) return imagesInText(json);
    if (isContainer && key === 'image') return [json].filter(isImage);
    const isForImage = /image(Name|Ref)?$/i.test(key) || (key === 'storageUri' && json.startsWith('oci://'));
    return isForImage ? [withoutScheme(json)].filter(isTaggedImage) : [];
  }
  if (Array.isArray(json)) return json.flatMap((item) => imagesWithin(item, key));
  if (!isObject(json)) return [];
  return Object.entries(json).flatMap(([name, value]) => imagesWithin(value, name, /containers$/i.test(key)));
}
