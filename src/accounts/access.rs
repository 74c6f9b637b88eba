//! Who may do what. Every such decision is made here, from what is passed in and with no query.

use uuid::Uuid;

use super::refusal::Refusal;
use crate::model::{
    AppUser, Caller, CollectionName, HoldToken, JobId, Role, RoomKey, TemplateId, Visible,
    WriteGuard,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// To use one's own session, and ask for lists, which show what [`visible`] says.
    Browse,
    Read,
    Edit,
    /// Also to withdraw, move, trash and restore.
    Publish,
    /// A release by this user or token, which this `maker` made.
    Approve {
        author: Option<Uuid>,
        maker: Option<Uuid>,
    },
    /// Users, tokens, collections, schemas and the audit log. Of a template, to purge it.
    Administer,
    BreakHold,
    /// With the `Hold-Token` that came with the request.
    CancelJob(Option<HoldToken>),
    ReadRoom,
    /// To edit it, and upload its pictures.
    DressRoom,
    /// To list rooms, and reset one.
    ReviewRooms,
    /// To give out its passes, and delete it.
    OwnRoom,
    ReadEdition,
    Claim,
    /// All of an edition's.
    ListClaims,
    /// One user's, who is chosen by [`acting_user`].
    ListOwnClaims,
}

#[derive(Clone, Copy, Debug)]
pub enum Resource<'a> {
    /// Whatever is not one template's. No grant counts here.
    Deployment,
    /// At least one collection, whichever it is.
    AnyCollection,
    Collection(&'a CollectionName),
    /// With its collection. One that does not exist has none.
    Template(TemplateId, Option<&'a CollectionName>),
    Room(RoomKey),
    /// A job that is queued or running.
    Job {
        id: JobId,
        author_id: Option<Uuid>,
        /// The token that the job was sent with.
        hold_token: Option<HoldToken>,
        template: &'a WriteGuard,
        collection: &'a CollectionName,
    },
}

pub fn authorize(caller: &Caller, action: Action, resource: Resource<'_>) -> Result<(), Refusal> {
    if let Some(pass) = caller.pass {
        let is_its_room = matches!(resource, Resource::Room(room) if room == pass.room);
        let is_allowed = match action {
            Action::ReadRoom | Action::DressRoom => is_its_room,
            Action::ReadEdition | Action::Claim | Action::ListOwnClaims => true,
            _ => false,
        };
        return is_allowed.then_some(()).ok_or(Refusal::BeyondPass);
    }
    let needed = match action {
        Action::ReadRoom
        | Action::DressRoom
        | Action::ReviewRooms
        | Action::OwnRoom
        | Action::ReadEdition
        | Action::Claim
        | Action::ListClaims
        | Action::ListOwnClaims
            if caller.role == Role::App =>
        {
            Role::App
        }
        Action::Browse if caller.role == Role::None => Role::None,
        Action::Browse | Action::Read | Action::ReadEdition => Role::Viewer,
        Action::Edit | Action::CancelJob(_) => Role::Editor,
        Action::Publish | Action::ReadRoom | Action::ReviewRooms => Role::Publisher,
        Action::Approve { .. } | Action::ListClaims | Action::ListOwnClaims => Role::Publisher,
        Action::Claim => Role::Admin,
        Action::Administer | Action::BreakHold | Action::DressRoom | Action::OwnRoom => Role::Admin,
    };
    let had = role_over(caller, resource);
    if had < needed {
        return Err(match resource {
            Resource::Template(id, _) if had == Role::None => Refusal::Hidden(id),
            Resource::Collection(name) if had == Role::None => Refusal::NoCollection(name.clone()),
            Resource::Deployment | Resource::Room(_)
                if role_over(caller, Resource::AnyCollection) >= needed =>
            {
                Refusal::BeyondGrants(needed)
            }
            _ => Refusal::Role { needed, had },
        });
    }
    if let Action::Approve { author, maker } = action
        && ([author, maker].contains(&Some(caller.id))
            || author.is_some() && caller.maker == author)
    {
        return Err(Refusal::OwnRelease);
    }
    // A job that runs under a hold is for its author, the holder, or one who may break the hold.
    if let Action::CancelJob(shown) = action
        && let Resource::Job { id, author_id, hold_token, template, collection } = resource
        && let Some(held) = &template.hold
        && (held.hold.job == Some(id) || hold_token == Some(held.token))
        && ![author_id, held.hold.holder_id].contains(&Some(caller.id))
        && authorize(caller, Action::BreakHold, Resource::Collection(collection)).is_err()
    {
        template.admit(shown)?;
    }
    Ok(())
}

/// The higher of the caller's role and their grant.
fn role_over(caller: &Caller, resource: Resource<'_>) -> Role {
    let granted = match resource {
        Resource::Deployment | Resource::Room(_) | Resource::Template(_, None) => None,
        Resource::AnyCollection => caller.grants.highest(),
        Resource::Collection(collection)
        | Resource::Template(_, Some(collection))
        | Resource::Job { collection, .. } => caller.grants.get(collection),
    };
    granted.map_or(caller.role, |granted| caller.role.max(granted.into()))
}

/// The collections in which the caller may read.
pub fn visible(caller: &Caller) -> Visible {
    permitted(caller, Action::Read)
}

/// The collections in which the caller may do this.
pub fn permitted(caller: &Caller, action: Action) -> Visible {
    if authorize(caller, action, Resource::Deployment).is_ok() {
        return Visible::All;
    }
    let grants = caller.grants.iter();
    let enough =
        grants.filter(|(name, _)| authorize(caller, action, Resource::Collection(name)).is_ok());
    Visible::Only(enough.map(|(name, role)| (name.clone(), role)).collect())
}

/// The app's user that a request is for: a pass's own, or the one that a token names.
pub fn acting_user(caller: &Caller, named: Option<AppUser>) -> Result<Option<AppUser>, Refusal> {
    match named {
        _ if caller.pass.is_none() => Ok(named),
        Some(other) if other.as_str() != &*caller.name => Err(Refusal::OtherUser),
        _ => Ok(Some(AppUser::from_stored(caller.name.clone()))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Denied, GrantedHold, Hold, Timestamp};

    #[test]
    fn ids_and_not_names_decide_who_cancels_a_job_under_a_hold() {
        let [author, holder, namesake, admin] =
            [Role::Editor, Role::Editor, Role::Publisher, Role::Admin]
                .map(|role| Caller::new(Uuid::new_v4(), "ci", role));
        let (token, now) = (HoldToken::generate(), Timestamp(0));
        let hold = Hold {
            holder: "ci".to_owned(),
            holder_id: Some(holder.id),
            note: None,
            taken_at: now,
            expires_at: Timestamp(1000),
            job: None,
        };
        let hold = Some(GrantedHold { token, hold, ttl_seconds: 1 });
        let template = &WriteGuard {
            era: Default::default(),
            stamp: crate::model::Stamp(0),
            id: TemplateId::generate(),
            revision: 1,
            trashed: false,
            hold,
            now,
        };
        let cancel = |caller, shown, hold_token| {
            let (id, author_id) = (JobId::generate(), Some(author.id));
            let collection = &CollectionName::default();
            let job = Resource::Job { id, author_id, hold_token, template, collection };
            authorize(caller, Action::CancelJob(shown), job)
        };

        for caller in [&author, &holder, &admin] {
            assert_eq!(cancel(caller, None, Some(token)), Ok(()));
        }
        let refusal = cancel(&namesake, None, Some(token));
        assert!(matches!(refusal, Err(Refusal::Held(Denied::Held { .. }))), "{refusal:?}");
        assert_eq!(cancel(&namesake, Some(token), Some(token)), Ok(()));
        assert_eq!(cancel(&namesake, None, None), Ok(()), "this job only waits behind the hold");
    }
}
