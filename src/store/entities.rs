//! The sea-orm entities, one for each table that a backup copies. `migrations/` explains the columns.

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

entity! { schema "schemas" key { name: String }
    pub version: i64,
    pub document: String,
}

entity! { template "templates" key { id: TemplateId }
    pub name: String,
    pub folded_name: String,
    pub schema: String,
    pub revision: i64,
    pub assets_revision: i64,
    pub created_at: Timestamp,
    pub updated_at: Timestamp,
    pub updated_by: String,
    pub trashed_at: Option<Timestamp>,
    pub config: String,
}

entity! { revision "revisions" key { template: TemplateId, revision: i64 }
    pub assets_revision: i64,
    pub author: String,
    pub at: Timestamp,
    pub kind: RevisionKind,
    pub details: Option<String>,
    pub changes: String,
    pub name: Option<String>,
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
}

entity! { idempotency_key "idempotency_keys" key { key: Sha256 }
    pub request: Sha256,
    pub outcome: String,
    pub created_at: Timestamp,
}

entity! { release "releases" key { id: ReleaseId }
    pub template: TemplateId,
    pub revision: i64,
    pub author: String,
    pub created_at: Timestamp,
    pub publish_at: Timestamp,
    pub ended_at: Option<Timestamp>,
}

entity! { user "users" key { id: Uuid }
    pub name: String,
    pub folded_name: String,
    pub role: Role,
    pub disabled: bool,
    pub password_hash: String,
    pub created_at: Timestamp,
}

entity! { token "tokens" key { id: Uuid }
    pub digest: Sha256,
    pub name: String,
    pub role: Role,
    pub created_at: Timestamp,
    pub created_by: String,
    pub expires_at: Option<Timestamp>,
}

entity! { audit "audit" key { id: Uuid }
    pub at: Timestamp,
    pub actor: String,
    pub action: AuditAction,
    pub subject: String,
    pub detail: Option<String>,
}
