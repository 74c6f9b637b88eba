import { Modal } from '@mantine/core';
import { useEffect, useRef, useState, type MouseEvent, type ReactNode } from 'react';
import { isRepeatClick } from './doubleClick';
import { common } from './text';

interface DialogProps {
  title: string;
  size?: number;
  onClose: () => void;
  children: ReactNode;
}

let placesOfLastDialog: HTMLElement[] = [];

/** What has the focus, and then what is around it, in case it is gone when the dialog closes. */
function placesToReturnTo(): HTMLElement[] {
  // A dialog that takes another's place goes back to where that one would have.
  if (document.activeElement?.closest('[aria-modal]')) return placesOfLastDialog;
  // A menu closes as the dialog opens, so its button stands in for its item.
  const menu = document.activeElement?.closest('[role=menu]');
  const opener = document.getElementById(menu?.getAttribute('aria-labelledby') ?? '');
  const places: HTMLElement[] = [];
  for (let at = opener ?? document.activeElement; at; at = at.parentElement) {
    if (at instanceof HTMLElement) places.push(at);
  }
  return [...places, ...document.querySelectorAll('main')];
}

function returnFocus(places: HTMLElement[]): void {
  for (const place of places) {
    if (document.activeElement !== document.body) return;
    place.focus({ preventScroll: true });
  }
}

/** Open for as long as it is rendered. It gives the focus back when it goes. */
export function Dialog(props: DialogProps): ReactNode {
  const [places] = useState(placesToReturnTo);
  useEffect(() => {
    placesOfLastDialog = places;
    return () => returnFocus(places);
  }, [places]);
  // The rest of the double click that opened it must neither answer it nor close it.
  const hasOwnClick = useRef(false);
  const dropOpenersClick = (event: MouseEvent): void => {
    hasOwnClick.current ||= !isRepeatClick(event);
    if (hasOwnClick.current) return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <Modal
      opened
      returnFocus={false}
      onClickCapture={dropOpenersClick}
      closeButtonProps={{ 'aria-label': common.close }}
      {...props}
    />
  );
}

/** A dialog's buttons, which stay in view however long it is. */
export function DialogButtons({ children }: { children: ReactNode }): ReactNode {
  return <div className="dialog-buttons">{children}</div>;
}
