/** Divides a schema into the pages of the form. */
import { withoutDark } from '@/lib/links';
import { child, contains } from '@/lib/pointer';
import type { Schema } from '@/lib/schema';

/** These are sections of a chat room, although no form can be made from their schemas. */
const FORMLESS = ['extensions', 'customizable'];

export interface Section {
  /** Empty for the section of values that belong to no group. */
  key: string;
  path: string;
  schema: Schema;
  /** Whether `dark` can override it. */
  hasDark: boolean;
  /** The keys of the values that belong to no group. */
  keys?: string[];
}

/** For a section that has a form of its own. */
export interface SectionProps {
  path: string;
  schema: Schema;
  inheritsFrom?: string;
}

export function isSection(schema: Schema): boolean {
  return schema.kind === 'group' || schema.kind === 'map';
}

/** In a chat room, `dark` is a mode of the other sections and not one of its own. */
export function sectionsOf(root: Schema, isChatRoom: boolean): Section[] {
  const all = root.keys.filter((key) => !isChatRoom || key !== 'dark');
  const isOwn = (key: string): boolean =>
    isSection(root.at(key)) || (isChatRoom && FORMLESS.includes(key));
  const sections = all.filter(isOwn).map((key) => ({
    key,
    path: child('', key),
    schema: root.at(key),
    hasDark: isChatRoom && root.at('dark').keys.includes(key),
  }));
  const keys = all.filter((key) => !isOwn(key));
  if (root.kind !== 'map' && keys.length === 0) return sections;
  const loose = { key: '', path: '', schema: root, hasDark: isChatRoom, keys };
  return [loose, ...sections];
}

export function sectionAt(sections: Section[], path: string): Section | undefined {
  return sections.findLast((section) =>
    contains(section.path, section.hasDark ? withoutDark(path) : path),
  );
}
