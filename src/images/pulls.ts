import { isImage } from '../views/images';

/** What something pulls, and in sentences what else it may. */
export interface Pulls {
  readonly images: readonly string[];
  readonly unknown: readonly string[];
}

export const unknown = (...sentences: string[]): Pulls => ({ images: [], unknown: sentences });

/** Images as they are written. One that is absent or a placeholder is unknown. */
export function named(texts: readonly string[]): Pulls {
  const images = texts.filter(isImage);
  return { images, unknown: images.length < texts.length ? ['Images that are left out or are placeholders.'] : [] };
}

export function joined(all: readonly Pulls[]): Pulls {
  return { images: all.flatMap((each) => each.images), unknown: all.flatMap((each) => each.unknown) };
}
