/** The pages that most visits never open. They are a chunk of their own. */
export { Activity } from '@/features/admin/Activity';
export { AdminPage } from '@/features/admin/AdminPage';
export { AuditLog } from '@/features/admin/AuditLog';
export { Collections } from '@/features/admin/collections/Collections';
export { Takedowns } from '@/features/admin/Takedowns';
export { Tokens } from '@/features/admin/Tokens';
export { Users } from '@/features/admin/Users';
export { Deliveries } from '@/features/admin/webhooks/Deliveries';
export { Webhooks } from '@/features/admin/webhooks/Webhooks';
export { JointPage } from '@/features/publish/joint/JointPage';
export { ReviewPage } from '@/features/publish/reviews/ReviewPage';
export { ReviewsPage } from '@/features/publish/reviews/ReviewsPage';
export { SchedulePage } from '@/features/publish/schedule/SchedulePage';
export { ReferencePage } from '@/features/reference/ReferencePage';
export { RoomsPage } from '@/features/rooms/RoomsPage';
