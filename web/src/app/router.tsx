import { createBrowserRouter, Navigate, Outlet, type RouteObject } from 'react-router';
import { EditionPage } from '@/features/edition/EditionPage';
import { EditorPage } from '@/features/editor/EditorPage';
import { FilesPage } from '@/features/files/FilesPage';
import { GalleryPage } from '@/features/gallery/GalleryPage';
import { HistoryPage } from '@/features/history/HistoryPage';
import { PublishPage } from '@/features/publish/PublishPage';
import { LinkPage } from '@/features/session/LinkPage';
import { SessionGate } from '@/features/session/SessionGate';
import { SignedOnPage } from '@/features/session/SignedOnPage';
import { continueSignOn } from '@/features/session/signOn';
import { VariantsPage } from '@/features/variants/VariantsPage';
import { Spinner } from '@/ui/states';
import { Crashed, NotFound } from './errorPages';
import { RightsGate } from './RightsGate';
import { SiteLayout } from './SiteLayout';
import { TemplateLayout } from './TemplateLayout';

type SeldomUsed = typeof import('./seldomUsed');

/** Fetched on the first visit. A template's own pages are not, so that they open with no server. */
const lazily = (page: keyof SeldomUsed): RouteObject['lazy'] => ({
  Component: async () => (await import('./seldomUsed'))[page],
});

const adminPages = [
  { index: true, lazy: lazily('Users') },
  { path: 'tokens', lazy: lazily('Tokens') },
  { path: 'collections', lazy: lazily('Collections') },
  { path: 'webhooks', lazy: lazily('Webhooks') },
  { path: 'webhooks/:id', lazy: lazily('Deliveries') },
  { path: 'audit', lazy: lazily('AuditLog') },
  { path: 'activity', lazy: lazily('Activity') },
  { path: 'takedown', lazy: lazily('Takedowns') },
];

const sitePages = [
  { index: true, Component: GalleryPage },
  { path: 'releases/new', lazy: lazily('JointPage') },
  { path: 'schedule', lazy: lazily('SchedulePage') },
  { path: 'reviews', lazy: lazily('ReviewsPage') },
  { path: 'reviews/:id/:release', lazy: lazily('ReviewPage') },
  { path: 'rooms', lazy: lazily('RoomsPage') },
  { path: 'admin', lazy: lazily('AdminPage'), children: adminPages },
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
    HydrateFallback: Spinner,
    children: [
      { Component: SiteLayout, children: [{ path: 'docs', lazy: lazily('ReferencePage') }] },
      { path: 'sign-on', loader: continueSignOn, Component: SignedOnPage },
      { path: 'sign-in', Component: LinkPage },
      {
        Component: () => (
          <SessionGate>
            <Outlet />
          </SessionGate>
        ),
        children: [
          {
            Component: SiteLayout,
            children: [
              {
                element: (
                  <RightsGate>
                    <Outlet />
                  </RightsGate>
                ),
                ErrorBoundary: Crashed,
                children: sitePages,
              },
            ],
          },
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
