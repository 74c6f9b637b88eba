import { Badge, Text } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link, NavLink } from 'react-router';
import classes from './TopBar.module.css';

export function Logo(): ReactNode {
  return (
    <Link to="/" className={classes.logo}>
      <img src="/logo.svg" alt="" width={26} height={26} />
      <Text fw={700}>Themekeep</Text>
    </Link>
  );
}

export interface Destination {
  to: string;
  label: string;
  icon: Icon;
  /** False if it is also current on the pages below it. */
  exact?: boolean;
  /** How many things wait there. */
  count?: string;
}

export function NavTabs({ label, tabs }: { label: string; tabs: Destination[] }): ReactNode {
  return (
    <nav aria-label={label} className={classes.tabs}>
      {tabs.map(({ to, label, icon: Picture, exact = true, count }) => (
        <NavLink key={to} to={to} end={exact} className={classes.tab}>
          <Picture size={17} />
          {label}
          {count && (
            <Badge component="span" variant="filled" size="sm" px={5} flex="none">
              {count}
            </Badge>
          )}
        </NavLink>
      ))}
    </nav>
  );
}

interface TopBarProps {
  start: ReactNode;
  end: ReactNode;
  children?: ReactNode;
}

export function TopBar({ start, end, children }: TopBarProps): ReactNode {
  return (
    <header className={classes.bar}>
      <div className={classes.side}>{start}</div>
      <div className={classes.middle}>{children}</div>
      <div className={`${classes.side} ${classes.end}`}>{end}</div>
    </header>
  );
}
