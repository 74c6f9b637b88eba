/** Divides a schema into the pages of the form. */
import { child, contains } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';

export const DARK = '/dark';

export interface Section {
  /** Empty for the section of values that belong to no group. */
  key: string;
  path: string;
  schema: Schema;
  /** Whether `dark` can override it. */
  hasDark: boolean;
}

export function withoutDark(path: string): string {
  return contains(DARK, path) ? path.slice(DARK.length) : path;
}

export function isSection(schema: Schema): boolean {
  return schema.kind === 'group' || schema.kind === 'map';
}

/** In a chat room, `dark` is a mode of the other sections and not one of its own. */
export function sectionsOf(root: Schema, isChatRoom: boolean): Section[] {
  const keys = root.keys.filter((key) => (isChatRoom ? key !== 'dark' : isSection(root.at(key))));
  const sections = keys.map((key) => ({
    key,
    path: child('', key),
    schema: root.at(key),
    hasDark: isChatRoom && root.at('dark').keys.includes(key),
  }));
  const hasLoose = root.kind === 'map' || (!isChatRoom && keys.length < root.keys.length);
  return hasLoose ? [{ key: '', path: '', schema: root, hasDark: false }, ...sections] : sections;
}

export function sectionAt(sections: Section[], path: string): Section | undefined {
  return sections.findLast((section) =>
    contains(section.path, section.hasDark ? withoutDark(path) : path),
  );
}
