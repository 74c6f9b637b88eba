import { Stack, type StackProps } from '@mantine/core';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import classes from './Pane.module.css';

/** A template's page: columns side by side, which wrap and scroll together on a small screen. */
export function Panes({ children }: { children: ReactNode }): ReactNode {
  const main = useRef<HTMLElement>(null);
  const { pathname } = useLocation();
  // It outlasts each page, which must not open as far down as the last one was scrolled.
  useLayoutEffect(() => void main.current?.scrollTo({ top: 0 }), [pathname]);
  return (
    <main ref={main} tabIndex={-1} className={classes.panes}>
      {children}
    </main>
  );
}

interface PaneProps extends StackProps {
  label: string;
  /** Where there is room for every column. */
  width: number;
  edge?: 'start' | 'end';
  /** It has a list without end, which must not push the next pane out of reach. */
  endless?: boolean;
}

/** A column of a template's page that scrolls by itself. */
export function Pane({ label, width, edge = 'end', endless, ...rest }: PaneProps): ReactNode {
  return (
    <Stack
      component="section"
      aria-label={label}
      // A pane of plain text must be scrollable by keyboard too.
      tabIndex={0}
      className={classes.pane}
      mod={{ edge, endless }}
      p="md"
      style={{ '--width': `${width}px` }}
      {...rest}
    />
  );
}

/** What takes the room that the panes leave. */
export function Stage({ className = '', ...rest }: StackProps): ReactNode {
  return <Stack className={`${classes.stage} ${className}`} p="md" gap="sm" {...rest} />;
}
