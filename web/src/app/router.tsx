import { createBrowserRouter, Navigate, Outlet } from 'react-router';
import { Activity } from '@/features/admin/Activity';
import { AdminPage } from '@/features/admin/AdminPage';
import { AuditLog } from '@/features/admin/AuditLog';
import { Takedowns } from '@/features/admin/Takedowns';
import { Tokens } from '@/features/admin/Tokens';
import { Users } from '@/features/admin/Users';
import { Deliveries } from '@/features/admin/webhooks/Deliveries';
import { Webhooks } from '@/features/admin/webhooks/Webhooks';
import { EditionPage } from '@/features/edition/EditionPage';
import { EditorPage } from '@/features/editor/EditorPage';
import { FilesPage } from '@/features/files/FilesPage';
import { GalleryPage } from '@/features/gallery/GalleryPage';
import { HistoryPage } from '@/features/history/HistoryPage';
import { JointPage } from '@/features/publish/joint/JointPage';
import { PublishPage } from '@/features/publish/PublishPage';
import { SchedulePage } from '@/features/publish/schedule/SchedulePage';
import { ReferencePage } from '@/features/reference/ReferencePage';
import { RoomsPage } from '@/features/rooms/RoomsPage';
import { SessionGate } from '@/features/session/SessionGate';
import { VariantsPage } from '@/features/variants/VariantsPage';
import { Crashed, NotFound } from './errorPages';
import { SiteLayout } from './SiteLayout';
import { TemplateLayout } from './TemplateLayout';

const adminPages = [
  { index: true, Component: Users },
  { path: 'tokens', Component: Tokens },
  { path: 'webhooks', Component: Webhooks },
  { path: 'webhooks/:id', Component: Deliveries },
  { path: 'audit', Component: AuditLog },
  { path: 'activity', Component: Activity },
  { path: 'takedown', Component: Takedowns },
];

const sitePages = [
  { index: true, Component: GalleryPage },
  { path: 'releases/new', Component: JointPage },
  { path: 'schedule', Component: SchedulePage },
  { path: 'rooms', Component: RoomsPage },
  { path: 'admin', Component: AdminPage, children: adminPages },
  // Reached once signed in, and takes the setup token out of the address.
  { path: 'setup', element: <Navigate to="/" replace /> },
  { path: '*', Component: NotFound },
];

const templatePages = [
  { index: true, Component: EditorPage },
  { path: 'files', Component: FilesPage },
  { path: 'history', Component: HistoryPage },
  { path: 'variants', Component: VariantsPage },
  { path: 'publish', Component: PublishPage },
  { path: 'edition', Component: EditionPage },
];

export const router = createBrowserRouter([
  {
    ErrorBoundary: Crashed,
    children: [
      { Component: SiteLayout, children: [{ path: 'docs', Component: ReferencePage }] },
      {
        Component: () => (
          <SessionGate>
            <Outlet />
          </SessionGate>
        ),
        children: [
          { Component: SiteLayout, children: [{ ErrorBoundary: Crashed, children: sitePages }] },
          {
            path: 'templates/:id',
            Component: TemplateLayout,
            // Inside the frame, so that saving goes on when a page fails.
            children: [{ ErrorBoundary: Crashed, children: templatePages }],
          },
        ],
      },
    ],
  },
]);
