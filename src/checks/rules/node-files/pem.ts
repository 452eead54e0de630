import { X509Certificate } from 'node:crypto';
import { remembered } from '../../../support/on-first-use';

/** Whether a text has a certificate in PEM that parses. Go skips whatever stands around it. */
export const holdsCertificate = remembered((text) =>
  (text.match(/^-----BEGIN CERTIFICATE-----[^-]*-----END CERTIFICATE-----/gm) ?? []).some((block) => {
    try {
      return Boolean(new X509Certificate(block));
    } catch {
      return false;
    }
  }),
);

/** A service account's key may also be public, or inside a certificate. */
export function holdsKey(text: string, mayBePublic: boolean): boolean {
  return (mayBePublic ? /^-----BEGIN /m : /^-----BEGIN (\w+ )?PRIVATE KEY-----/m).test(text);
}
