/** Short names for the types that are generated from the OpenAPI document. */
import type { components } from './schema';

type Schemas = components['schemas'];

export type Asset = Schemas['Asset'];
export type AuditEntry = Schemas['AuditEntry'];
export type BlobReport = Schemas['BlobReport'];
export type BlobUse = Schemas['BlobUse'];
export type Caller = Schemas['Caller'];
export type Checks = Schemas['Checks'];
export type Claim = Schemas['Claim'];
export type Conflict = Schemas['Conflict'];
export type Diff = Schemas['Diff'];
export type Edition = Schemas['Edition'];
export type FieldError = Schemas['FieldError'];
export type FileList = Schemas['FileList'];
export type FileRule = Schemas['FileRule'] | Schemas['SkipRule'];
export type Finding = Schemas['Finding'];
export type Hold = Schemas['Hold'];
export type Job = Schemas['Job'];
export type Lock = Schemas['LockEntry'];
export type NewTemplate = Schemas['CreateTemplate'];
export type NewRelease = Schemas['Publish'];
export type Person = Schemas['Person'];
export type Problem = Schemas['Problem'];
export type PublicUrls = Schemas['PublicUrls'];
export type Release = Schemas['Release'];
export type Revision = Schemas['RevisionEntry'];
export type Role = Schemas['Role'];
export type Room = Schemas['RoomSummary'];
export type RoomPicture = Room['pictures'][number];
export type Takedown = Schemas['Takedown'];
export type Template = Schemas['Template'];
export type TemplateSummary = Schemas['TemplateSummary'];
export type Token = Schemas['Token'];
export type User = Schemas['User'];
export type UserChange = Schemas['ChangeUser'];
export type WarningRule = Schemas['WarningRule'];
