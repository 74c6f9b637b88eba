/** What acts without being a user or a token. The server names these in English. */
import { defineText } from '@/lib/language';

const ACTORS: Partial<Record<string, string>> = defineText({
  'command line': ['command line', '命令行'],
  'setup link': ['setup link', '初始化链接'],
  'single sign-on': ['single sign-on', '单点登录'],
});

export function actorText(name: string, id: string | null): string {
  return id === null && Object.hasOwn(ACTORS, name) ? (ACTORS[name] ?? name) : name;
}

/** The name that the server has for one that was shown. */
export function actorNamed(shown: string): string {
  return Object.keys(ACTORS).find((name) => ACTORS[name] === shown) ?? shown;
}
