/** A real OpenID provider on loopback. It is at `localhost`, which is another site than 127.0.0.1. */
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import Provider from 'oidc-provider';

const CLIENT = { client_id: 'themekeep', client_secret: 'a secret: with +, % and spaces' };

interface Person {
  preferred_username: string;
  groups?: string | string[];
}

export class IdentityProvider {
  /** By subject. */
  readonly people = new Map<string, Person>();
  url = '';
  #provider: Provider | undefined;
  #listener = createServer((request, response) => void this.#answer(request, response));

  /** On the same port as before. */
  async start() {
    this.#listener.listen(this.url ? Number(new URL(this.url).port) : 0, '127.0.0.1');
    await once(this.#listener, 'listening');
    this.url = `http://localhost:${(this.#listener.address() as AddressInfo).port}`;
  }

  async stop() {
    const closed = new Promise((resolve) => this.#listener.close(resolve));
    this.#listener.closeAllConnections();
    await closed;
  }

  get settings() {
    return {
      THEMEKEEP_OIDC_ISSUER: this.url,
      THEMEKEEP_OIDC_CLIENT_ID: CLIENT.client_id,
      THEMEKEEP_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    };
  }

  /** Each call makes a new signing key, and withdraws the old one. */
  configure(site: string, claimsIn: 'the ID token' | 'userinfo') {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const hour = 3600;
    this.#provider = new Provider(this.url, {
      clients: [{ ...CLIENT, redirect_uris: [`${site}/sign-on`] }],
      jwks: { keys: [{ ...privateKey.export({ format: 'jwk' }), kid: randomUUID() }] },
      cookies: { keys: ['for tests'] },
      pkce: { required: () => true },
      claims: { profile: ['preferred_username', 'groups'] },
      conformIdTokenClaims: claimsIn === 'userinfo',
      features: { devInteractions: { enabled: false } },
      ttl: { AccessToken: hour, Grant: hour, IdToken: hour, Interaction: hour, Session: hour },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: () => ({ sub, ...this.people.get(sub) }),
      }),
    });
  }

  /** Its sign-in page has a link for each person, and one that refuses. */
  async #answer(request: IncomingMessage, response: ServerResponse) {
    const provider = this.#provider!;
    const { pathname, searchParams } = new URL(request.url!, this.url);
    if (!pathname.startsWith('/interaction/')) return provider.callback()(request, response);
    const accountId = searchParams.get('as');
    if (!accountId) {
      const links = [...this.people.keys(), 'nobody'].map((it) => `<a href="?as=${it}">${it}</a>`);
      return response.setHeader('Content-Type', 'text/html').end(links.join(' '));
    }
    if (!this.people.has(accountId)) {
      const refusal = { error: 'access_denied', error_description: '<b>Not</b> today' };
      return provider.interactionFinished(request, response, refusal);
    }
    const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
    grant.addOIDCScope('openid profile email');
    const consent = { grantId: await grant.save() };
    return provider.interactionFinished(request, response, { login: { accountId }, consent });
  }
}
