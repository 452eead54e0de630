import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, sign } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { scratchFolder } from '../scratch';
import type { ScratchHost } from './scratch-host';

const PORT = 5556;

/** An OpenID Connect provider on a scratch host's loopback. */
export class OidcIssuer {
  readonly url = `https://127.0.0.1:${PORT}`;
  readonly certificate: string;
  private readonly tlsKey: string;
  private readonly keys = generateKeyPairSync('rsa', { modulusLength: 2048 });

  constructor() {
    const [key, certificate] = ['key', 'certificate'].map((name) => join(scratchFolder(), name));
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=issuer -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], { stdio: 'pipe' });
    [this.tlsKey, this.certificate] = [key, certificate].map((path) => readFileSync(path, 'utf8'));
  }

  /** Serves its documents until the returned function is called. */
  async serveOn(host: ScratchHost): Promise<() => void> {
    const documents: Record<string, object> = {
      '/.well-known/openid-configuration': { issuer: this.url, jwks_uri: `${this.url}/keys` },
      '/keys': { keys: [{ ...this.keys.publicKey.export({ format: 'jwk' }), alg: 'RS256', use: 'sig' }] },
    };
    const server = createServer({ key: this.tlsKey, cert: this.certificate }, ({ url }, response) => {
      response.writeHead(200, { 'content-type': 'application/json', connection: 'close' });
      response.end(JSON.stringify(documents[url!]));
    });
    const listener = await host.listen(PORT);
    listener.on('connection', (socket) => server.emit('connection', socket));
    return () => listener.close();
  }

  token(claims: object): string {
    const parts = [{ alg: 'RS256' }, { iss: this.url, exp: Math.floor(Date.now() / 1000) + 3600, ...claims }];
    const text = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
    return `${text}.${sign('sha256', Buffer.from(text), this.keys.privateKey).toString('base64url')}`;
  }
}
