//! Lets the model's types be bound and read as columns.

use sea_orm::sea_query::{ArrayType, ColumnType, Nullable, ValueType, ValueTypeErr};
use sea_orm::{ColIdx, DbErr, QueryResult, TryFromU64, TryGetError, TryGetable, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;
use uuid::Uuid;

use crate::model::{
    ApplyId, AssetPath, AuditAction, CollectionName, DeliveryId, DeliveryState, EventType,
    GrantedRole, GroupId, HoldToken, JobId, JobState, Pending, PictureId, PreviewId, PreviewKey,
    ReleaseId, ReleaseState, RevisionKind, Role, RoomKey, Salt, Sha256, Stamp, TemplateId,
    Timestamp, WebhookId,
};

macro_rules! column {
    ($type:ty as $stored:ty, $write:expr, $read:expr) => {
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                let write: fn($type) -> $stored = $write;
                write(value).into()
            }
        }

        impl TryGetable for $type {
            fn try_get_by<I: ColIdx>(row: &QueryResult, index: I) -> Result<Self, TryGetError> {
                let read: fn($stored) -> Option<Self> = $read;
                read(<$stored>::try_get_by(row, index)?).ok_or_else(|| {
                    TryGetError::DbErr(DbErr::Type(format!(
                        "a stored {} is damaged",
                        Self::type_name()
                    )))
                })
            }
        }

        impl ValueType for $type {
            fn try_from(value: Value) -> Result<Self, ValueTypeErr> {
                let read: fn($stored) -> Option<Self> = $read;
                read(<$stored as ValueType>::try_from(value)?).ok_or(ValueTypeErr)
            }

            fn type_name() -> String {
                stringify!($type).to_owned()
            }

            fn array_type() -> ArrayType {
                <$stored>::array_type()
            }

            fn column_type() -> ColumnType {
                <$stored>::column_type()
            }
        }

        impl Nullable for $type {
            fn null() -> Value {
                <$stored>::null()
            }
        }

        impl TryFromU64 for $type {
            fn try_from_u64(_: u64) -> Result<Self, DbErr> {
                Err(DbErr::ConvertFromU64(stringify!($type)))
            }
        }
    };
}

column!(TemplateId as Uuid, |id| id.0, |id| Some(Self(id)));
column!(JobId as Uuid, |id| id.0, |id| Some(Self(id)));
column!(ReleaseId as Uuid, |id| id.0, |id| Some(Self(id)));
column!(GroupId as Uuid, |id| id.0, |id| Some(Self(id)));
column!(PreviewId as Uuid, |id| id.0, |id| Some(Self(id)));
column!(PreviewKey as Uuid, |key| key.0, |key| Some(Self(key)));
column!(HoldToken as Uuid, |token| token.0, |token| Some(Self(token)));
column!(RoomKey as Uuid, |key| key.0, |key| Some(Self(key)));
column!(PictureId as Uuid, |id| id.0, |id| Some(Self(id)));
column!(Salt as i64, |salt| salt.0, |bits| Some(Self(bits)));
column!(Stamp as i64, |stamp| stamp.0, |bits| Some(Self(bits)));
column!(Timestamp as i64, |time| time.0, |millis| Some(Self(millis)));
column!(Sha256 as Vec<u8>, |digest| digest.0.to_vec(), |bytes| bytes.try_into().ok().map(Self));
column!(AssetPath as String, |path| path.to_string(), |path| Some(Self::from_stored(path)));
column!(JobState as String, to_word, from_word);
column!(Role as String, to_word, from_word);
column!(GrantedRole as String, to_word, from_word);
column!(CollectionName as String, |name| name.to_string(), |name| name.parse().ok());
column!(ReleaseState as String, to_word, from_word);
column!(Pending as String, to_word, from_word);
column!(RevisionKind as String, to_word, from_word);
column!(AuditAction as String, to_word, from_word);
column!(WebhookId as Uuid, |id| id.0, |id| Some(Self(id)));
column!(DeliveryId as Uuid, |id| id.0, |id| Some(Self(id)));
column!(ApplyId as Uuid, |id| id.0, |id| Some(Self(id)));
column!(EventType as String, to_word, from_word);
column!(DeliveryState as String, to_word, from_word);

/// An enum is stored as the word that the API uses for it.
fn to_word(variant: impl Serialize) -> String {
    match serde_json::to_value(variant) {
        Ok(serde_json::Value::String(word)) => word,
        _ => String::new(),
    }
}

fn from_word<T: DeserializeOwned>(word: String) -> Option<T> {
    serde_json::from_value(word.into()).ok()
}
