import { Avatar, type AvatarProps } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';

/** Each carries white text at 4.5:1. */
const COLORS = ['#c2255c', '#0b7285', '#7048e8', '#b45309', '#1864ab', '#26753a', '#9c36b5'];

/** A person has the same colour on every screen. */
export function colorOf(name: string): string {
  const sum = [...name].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  return COLORS[sum % COLORS.length] ?? 'gray';
}

export function initialsOf(name: string): string {
  const words = name.split(/[\s._-]+/).filter(Boolean);
  const initials = words.slice(0, 2).map(([first]) => first);
  return initials.join('').toUpperCase();
}

type PersonAvatarProps = AvatarProps & ComponentProps<'div'> & { name: string };

export function PersonAvatar({ name, ...rest }: PersonAvatarProps): ReactNode {
  return (
    <Avatar size={28} variant="filled" color={colorOf(name)} role="img" aria-label={name} {...rest}>
      {initialsOf(name)}
    </Avatar>
  );
}
