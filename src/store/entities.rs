//! The sea-orm entities, one for each table. `migrations/` explains the columns.

macro_rules! entity {
    ($module:ident $table:tt key { $($key:ident: $key_type:ident),+ } $($fields:tt)*) => {
        pub mod $module {
            use sea_orm::entity::prelude::*;

            #[allow(unused_imports, reason = "some tables have only plain columns")]
            use crate::model::*;

            #[derive(Clone, Debug, PartialEq, DeriveEntityModel)]
            #[sea_orm(table_name = $table)]
            pub struct Model {
                $(#[sea_orm(primary_key, auto_increment = false)] pub $key: $key_type,)+
                $($fields)*
            }

            #[derive(Copy, Clone, Debug, EnumIter, DeriveRelation)]
            pub enum Relation {}

            impl ActiveModelBehavior for ActiveModel {}
        }
    };
}

entity! { deployment "deployment" key { id: Uuid }
    pub store_marked: bool,
    pub revision_floor: i64,
    pub takedown_stamp: Stamp,
}

entity! { witness "witnesses" key { node: Uuid }
    pub server: i64,
    pub at: Timestamp,
}

entity! { schema "schemas" key { name: String }
    pub version: i64,
    pub stamp: Stamp,
    pub document: String,
    pub extends_chat_room: bool,
}

entity! { schema_version "schema_versions" key { name: String, version: i64 }
    pub author: Option<String>,
    pub author_id: Option<Uuid>,
    pub at: Option<Timestamp>,
    pub document: String,
}

entity! { collection "collections" key { name: CollectionName }
    pub require_review: bool,
    pub created_at: Timestamp,
}

entity! { grant "grants" key { holder: Uuid, collection: CollectionName }
    pub role: GrantedRole,
}

entity! { last_move "last_move" key { stamp: Stamp } }

entity! { template "templates" key { id: TemplateId }
    pub name: String,
    pub folded_name: String,
    pub schema: String,
    pub revision: i64,
    pub assets_revision: i64,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
    pub updated_by: String,
    pub updated_by_id: Option<Uuid>,
    pub trashed_at: Option<Timestamp>,
    pub trashed_by: Option<String>,
    pub trashed_by_id: Option<Uuid>,
    pub slug: Option<String>,
    pub slug_floor: i64,
    pub stamp: Stamp,
    pub first_floor: i64,
    pub hold_token: Option<HoldToken>,
    pub hold_holder: Option<String>,
    pub hold_holder_id: Option<Uuid>,
    pub hold_note: Option<String>,
    pub hold_job: Option<JobId>,
    pub hold_seconds: Option<i64>,
    pub hold_taken_at: Option<Timestamp>,
    pub hold_expires_at: Option<Timestamp>,
    pub parent: Option<TemplateId>,
    pub collection: CollectionName,
    pub config: String,
}

entity! { lineage "lineages" key { template: TemplateId, since: i64 }
    pub parent: Option<TemplateId>,
    pub parent_revision: Option<i64>,
    pub own: Option<String>,
}

entity! { revision "revisions" key { template: TemplateId, revision: i64 }
    pub assets_revision: i64,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub at: Timestamp,
    pub stamp: Stamp,
    pub kind: RevisionKind,
    pub details: Option<String>,
    pub changes: String,
    pub name: Option<String>,
    pub snapshot: Option<String>,
}

entity! { revision_text "revision_texts" key { template: TemplateId, revision: i64 }
    pub changes: Option<String>,
    pub snapshot: Option<String>,
}

entity! { asset "assets" key { template: TemplateId, path: AssetPath, since: i64 }
    pub until: i64,
    pub sha256: Sha256,
    pub generation: Uuid,
    pub size: i64,
    pub content_type: String,
    pub width: Option<i64>,
    pub height: Option<i64>,
    pub needs: String,
    pub lower_path: Option<String>,
}

entity! { idempotency_key "idempotency_keys" key { key: Sha256 }
    pub request: Sha256,
    pub outcome: String,
    pub created_at: Timestamp,
}

entity! { presence "presence" key { stream: Uuid }
    pub template: TemplateId,
    pub caller: Uuid,
    pub name: String,
    pub path: Option<String>,
    pub expires_at: Timestamp,
}

entity! { arrival "arrivals" key { id: JobId }
    pub started_at: Timestamp,
}

entity! { job "jobs" key { id: JobId }
    pub template: TemplateId,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub state: JobState,
    pub exclusive: bool,
    pub hold_token: Option<HoldToken>,
    pub request: String,
    pub attempt: i64,
    pub failures: i64,
    pub lease_expires_at: Option<Timestamp>,
    pub files_total: i64,
    pub files_checked: i64,
    pub files_done: i64,
    pub files_skipped: i64,
    pub bytes_total: i64,
    pub bytes_done: i64,
    pub revision: Option<i64>,
    pub created_at: Timestamp,
    pub queued_at: Timestamp,
    pub finished_at: Option<Timestamp>,
    pub expired: bool,
    pub skipped: String,
    pub error: Option<String>,
    pub seen: Option<i64>,
    pub bound: String,
    pub warnings: String,
}

entity! { blob "blobs" key { sha256: Sha256 }
    pub generation: Uuid,
    pub stored: bool,
    pub size: i64,
}

entity! { blob_pin "blob_pins" key { job: JobId, sha256: Sha256 } }

entity! { discarded_blob "discarded_blobs" key { sha256: Sha256, generation: Uuid } }

entity! { takedown "takedowns" key { sha256: Sha256 }
    pub at: Timestamp,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub reason: String,
    pub named: Sha256,
}

entity! { taken_down_copy "taken_down_copies" key { sha256: Sha256 } }

entity! { purge "purges" key { template: TemplateId }
    pub finished: bool,
    pub collection: CollectionName,
}

entity! { release "releases" key { id: ReleaseId }
    pub template: TemplateId,
    pub revision: i64,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub created_at: Timestamp,
    pub publish_at: Timestamp,
    pub ended_at: Option<Timestamp>,
    pub note: Option<String>,
    pub file_set: Option<Sha256>,
    pub ends_at: Option<Timestamp>,
    pub due_end: Option<Timestamp>,
    pub follows_end: bool,
    pub group_id: Option<GroupId>,
    pub start_announced: bool,
    pub end_announced: bool,
    pub reviewer: Option<String>,
    pub reviewer_id: Option<Uuid>,
    pub reviewed_at: Option<Timestamp>,
    pub review_note: Option<String>,
}

entity! { submission "submissions" key { id: ReleaseId }
    pub template: TemplateId,
    pub revision: i64,
    pub group_id: Option<GroupId>,
    pub place: i64,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub maker_id: Option<Uuid>,
    pub note: Option<String>,
    pub created_at: Timestamp,
    pub publish_at: Timestamp,
    pub ends_at: Option<Timestamp>,
    pub names_end: bool,
    pub replaces: Option<i64>,
    pub names_replaces: bool,
    pub pending: Option<Pending>,
    pub state: ReleaseState,
    pub waits_until: Timestamp,
    pub reviewer: Option<String>,
    pub reviewer_id: Option<Uuid>,
    pub review_note: Option<String>,
}

entity! { public_file "public_files" key { file_set: Sha256, path: AssetPath }
    pub sha256: Sha256,
}

entity! { listing "listings" key { release: ReleaseId }
    pub template: TemplateId,
    pub revision: i64,
    pub cover: Option<Sha256>,
    pub cover_type: Option<String>,
    pub size: i64,
    pub card: String,
    pub ends_at: Option<Timestamp>,
}

entity! { listing_place "listing_places"
    key { tag: Sha256, rank: i64, template: TemplateId, release: ReleaseId }
    pub publish_at: Timestamp,
    pub ends_at: Option<Timestamp>,
}

entity! { preview "previews" key { id: PreviewId }
    pub secret: PreviewKey,
    pub template: TemplateId,
    pub revision: i64,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub created_at: Timestamp,
    pub expires_at: Timestamp,
}

entity! { derived "derived" key { source: Sha256, recipe: String }
    pub sha256: Sha256,
    pub size: i64,
    pub width: Option<i64>,
    pub height: Option<i64>,
    pub template: Option<TemplateId>,
    pub revision: Option<i64>,
}

entity! { user "users" key { id: Uuid }
    pub name: String,
    pub folded_name: String,
    pub role: Role,
    pub disabled: bool,
    pub password_hash: String,
    pub issuer: Option<String>,
    pub subject: Option<String>,
    pub created_at: Timestamp,
}

entity! { token "tokens" key { id: Uuid }
    pub digest: Sha256,
    pub name: String,
    pub role: Role,
    pub created_at: Timestamp,
    pub created_by: String,
    pub created_by_id: Option<Uuid>,
    pub expires_at: Option<Timestamp>,
}

entity! { sign_in_link "sign_in_links" key { digest: Sha256 }
    pub user_id: Uuid,
    pub expires_at: Timestamp,
}

entity! { sign_in "sign_ins" key { digest: Sha256 }
    pub by_password: bool,
    pub user_id: Uuid,
    pub expires_at: Timestamp,
}

entity! { setup_link "setup_links" key { digest: Sha256 }
    pub expires_at: Timestamp,
}

entity! { sign_in_attempt "sign_in_attempts" key { subject: Sha256 }
    pub attempts: i64,
    pub expires_at: Timestamp,
}

entity! { audit "audit" key { id: Uuid }
    pub at: Timestamp,
    pub actor: String,
    pub actor_id: Option<Uuid>,
    pub action: AuditAction,
    pub subject: String,
    pub subject_id: Option<Uuid>,
    pub detail: Option<String>,
}

entity! { applied_folder "applied_folders" key { template: TemplateId }
    pub id: ApplyId,
    pub revision: i64,
    pub config: String,
    pub files: String,
}

entity! { edition "editions" key { template: TemplateId }
    pub stock: i64,
    pub claimed: i64,
    pub opens_at: Option<Timestamp>,
    pub closes_at: Option<Timestamp>,
    pub stamp: Stamp,
    pub is_restocked: bool,
}

entity! { claim "claims" key { template: TemplateId, number: i64 }
    pub holder: String,
    pub claimed_at: Timestamp,
}

entity! { webhook "webhooks" key { id: WebhookId }
    pub url: String,
    pub events: String,
    pub secret: Sha256,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub created_at: Timestamp,
    pub dropped: i64,
    pub last_delivered_at: Option<Timestamp>,
    pub failing_since: Option<Timestamp>,
    pub failures: i64,
    pub rests: i64,
    pub resting_until: Timestamp,
    pub turn: i64,
    pub lease_expires_at: Timestamp,
}

entity! { webhook_delivery "webhook_deliveries" key { webhook: WebhookId, id: DeliveryId }
    pub event: EventType,
    pub lane: Option<Uuid>,
    pub state: DeliveryState,
    pub created_at: Timestamp,
    pub queued_at: Timestamp,
    pub attempts: i64,
    pub last_attempt_at: Option<Timestamp>,
    pub next_attempt_at: Option<Timestamp>,
    pub status: Option<i32>,
    pub error: Option<String>,
    pub payload: String,
}

entity! { room_secret "room_secret" key { secret: Sha256 } }

entity! { room "rooms" key { key: RoomKey }
    pub revision: i64,
    pub salt: Salt,
    pub theme: Option<TemplateId>,
    pub has_pictures: bool,
    pub changed_at: Timestamp,
    pub changed_by: Option<String>,
    pub id: Option<String>,
    pub overrides: String,
    pub history: String,
}

entity! { room_count "room_counts" key { theme: TemplateId }
    pub rooms: i64,
}

entity! { room_pass "room_passes" key { digest: Sha256 }
    pub room: RoomKey,
    pub salt: Salt,
    pub holder: String,
    pub issuer: Uuid,
    pub expires_at: Timestamp,
}

entity! { room_picture "room_pictures" key { room: RoomKey, id: PictureId }
    pub room_id: String,
    pub sha256: Sha256,
    pub generation: Uuid,
    pub original: Sha256,
    pub size: i64,
    pub width: i32,
    pub height: i32,
    pub created_at: Timestamp,
    pub unused_since: Option<Timestamp>,
}
