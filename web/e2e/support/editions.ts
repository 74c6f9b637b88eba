/** A limited edition as the app's server sees it. */
import type { Claim, Edition } from '@/api/types';
import type { TestTemplate } from './template';

export class TestEdition {
  readonly #path: string;

  constructor(readonly template: TestTemplate) {
    this.#path = `${template.path}/edition`;
  }

  read() {
    return this.template.server.json<Edition>('GET', this.#path);
  }

  /** Whatever there is now. */
  async put(body: Partial<Edition>) {
    const headers = await this.read().then(
      () => ({ 'If-Match': '*' }),
      () => undefined,
    );
    await this.template.server.request('PUT', this.#path, { body, headers });
  }

  async remove() {
    await this.template.server.request('DELETE', this.#path, { headers: { 'If-Match': '*' } });
  }

  claim(user: string) {
    return this.template.server.json<Claim>('POST', `${this.#path}/claims`, { body: { user } });
  }

  /** That many users claim at once. Answers with how many of them got one. */
  async rush(prefix: string, users: number) {
    const claims = Array.from({ length: users }, (_, at) => this.claim(`${prefix}${at}`));
    return (await Promise.allSettled(claims)).filter(({ status }) => status === 'fulfilled').length;
  }
}
