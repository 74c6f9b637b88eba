/** How the JSON view's text and the draft follow one another, as pure functions. */
import { applyEdits, findNodeAtLocation, getLocation, modify, parseTree } from 'jsonc-parser';
import { equal, isObject, type JsonObject } from '@/lib/json';
import { stringifyJson } from '@/lib/jsonText';
import { child, diff, getAt, keysOf, type Change } from '@/lib/pointer';
import { readConfig } from '@/ui/configText';
import { pinField, setConfig, shown, type Draft } from '../draft/draft';

/** With more changes than this, the text is written afresh. */
const MAX_PATCHES = 50;
const FORMATTING = { formattingOptions: { insertSpaces: true, tabSize: 2 } };

export function textOf(draft: Draft): string {
  return draft.unparsed ?? stringifyJson(shown(draft), '');
}

export function typeText(draft: Draft, text: string): Draft {
  const { config } = readConfig(text);
  if (config) return setConfig(draft, config);
  // No change can be patched into text that does not parse, so all of it holds still.
  const pin = { ...draft.pin, path: '', value: shown({ ...draft, edits: [] }) };
  return { ...draft, unparsed: text, pin };
}

/** As in the form, live updates leave alone only the value that has the cursor. */
export function moveCursor(draft: Draft, text: string, offset: number | undefined): Draft {
  if (offset === undefined) return pinField(draft, undefined);
  const steps = getLocation(text, offset).path;
  const inArray = steps.findIndex((step) => typeof step === 'number');
  const path = (inArray < 0 ? steps : steps.slice(0, inArray)).map(String).reduce(child, '');
  const value = getAt(shown(draft), path);
  return pinField(draft, value === undefined || isObject(value) ? undefined : path);
}

function patch(text: string, { path, before, after }: Change): string {
  const keys = keysOf(path);
  const edit = (value: unknown): string => applyEdits(text, modify(text, keys, value, FORMATTING));
  if (after === undefined) return edit(undefined);
  // The library makes the room, but would round the value.
  const roomy = before === undefined ? edit(null) : text;
  const tree = parseTree(roomy);
  const node = tree && findNodeAtLocation(tree, keys);
  if (!node) return roomy;
  const content = stringifyJson(after, '  '.repeat(keys.length));
  return applyEdits(roomy, [{ offset: node.offset, length: node.length, content }]);
}

/** The texts that lead to `config`, a value at a time, so that the layout and the cursor stay. */
export function stepsTo(config: JsonObject, text: string): string[] {
  const written = readConfig(text).config;
  const changes = diff(written, config);
  if (changes.length === 0) return [];
  const steps: string[] = [];
  if (written && changes.length <= MAX_PATCHES) {
    for (const change of changes) steps.push(patch(steps.at(-1) ?? text, change));
  }
  return equal(readConfig(steps.at(-1) ?? text).config, config)
    ? steps
    : [stringifyJson(config, '')];
}
