// Generated from docs/openapi.json by `npm run api-types`.
export interface paths {
    "/api/v1/templates/{id}/config": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the config, now or at a revision */
        get: operations["get_config"];
        /**
         * Save the whole config
         * @description With `base`, only what differs from that revision is written, so a stale form reverts nothing.
         */
        put: operations["put_config"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Patch the config
         * @description With `base`, the patch is merged field by field with whatever came since. A field that the patch
         *     sets, removes or tests, and that somebody else has changed, is a conflict, and nothing is written.
         */
        patch: operations["patch_config"];
        trace?: never;
    };
    "/api/v1/edits": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Patch several templates, all or none
         * @description A refusal names the template at fault in `template`. `Hold-Token` may list several tokens.
         */
        post: operations["edit_several"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/edition/claims": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List an edition's claims, newest first */
        get: operations["list_claims"];
        put?: never;
        /**
         * Claim a limited edition for a user
         * @description Each user gets one number. Whoever has one always gets it again, so a claim is safe to repeat.
         *     Anybody else may get 409 `sold_out` or `edition_closed`.
         */
        post: operations["make_claim"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/edition": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a template's limited edition */
        get: operations["get_edition"];
        /**
         * Make a template a limited edition, or change its stock and times
         * @description From then on, a room can choose the theme only for a user who has claimed it.
         */
        put: operations["put_edition"];
        post?: never;
        /**
         * Make a theme free for all again
         * @description Only while nobody has claimed it.
         */
        delete: operations["delete_edition"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/claims": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List one user's claims to all editions, newest first */
        get: operations["list_claims_of_user"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/rooms/{room}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a room
         * @description One that was never written is at revision 0.
         */
        get: operations["get_room"];
        put?: never;
        post?: never;
        /**
         * Delete a room
         * @description This erases its theme, overrides and pictures, and ends its passes and its `url`.
         */
        delete: operations["delete_room"];
        options?: never;
        head?: never;
        /**
         * Choose a room's theme, or change its overrides
         * @description With `base`, the patch is merged field by field with whatever came since. A field that the patch
         *     sets or removes, and that somebody else has changed, is a conflict, and nothing is written.
         *
         *     A limited edition can be chosen only for a user who has claimed it: the pass's, or `user`.
         */
        patch: operations["patch_room"];
        trace?: never;
    };
    "/api/v1/rooms/{room}/passes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Give one of the app's users a pass for a room */
        post: operations["create_pass"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/rooms/{room}/images": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Upload a picture for a room's overrides
         * @description It is kept as an upright, still WebP with no metadata, at most 2,560 pixels on a side.
         */
        post: operations["upload_room_picture"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/rooms/{room}/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Remove all of a room's overrides, and erase its pictures
         * @description It keeps its theme, its address and its passes. `base` is the revision that you reviewed: if
         *     the room has changed since, nothing is written.
         */
        post: operations["reset_room"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/rooms": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List rooms, most recently changed first */
        get: operations["list_rooms"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/usage": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Count the rooms that use a template */
        get: operations["get_usage"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a template */
        get: operations["get_template"];
        put?: never;
        post?: never;
        /**
         * Move a template to the trash
         * @description This ends its hold and its releases. A deletion cannot be merged, so `base` must be the current revision.
         */
        delete: operations["trash_template"];
        options?: never;
        head?: never;
        /** Rename a template, or give it a slug */
        patch: operations["rename_template"];
        trace?: never;
    };
    "/api/v1/templates": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List and search templates, newest first */
        get: operations["list_templates"];
        put?: never;
        /** Create or copy a template, or make a variant */
        post: operations["create_template"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Bring a template back from the trash
         * @description It has its history and files, and is not published.
         */
        post: operations["restore_template"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/starters": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the starter themes */
        get: operations["list_starters"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/revisions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List revisions, newest first */
        get: operations["list_revisions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/revisions/{revision}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read one revision's entry */
        get: operations["get_revision"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/diff": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Compare two revisions */
        get: operations["get_diff"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/revisions/{revision}/restore": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Write the config and files of an earlier revision
         * @description It is merged like a `PUT`.
         */
        post: operations["restore_revision"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/revisions/{revision}/undo": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take back what one revision changed
         * @description Later edits stay, or conflict.
         */
        post: operations["undo_revision"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/hold": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Renew your hold */
        put: operations["renew_hold"];
        /**
         * Keep a template to yourself
         * @description Others can read, and their writes get 423. Send the token as `Hold-Token` with your own.
         */
        post: operations["take_hold"];
        /** Release a hold */
        delete: operations["release_hold"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/locks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List who holds what, and for how long */
        get: operations["list_locks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/assets/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Download a file */
        get: operations["download_asset"];
        put?: never;
        post?: never;
        /**
         * Remove a file that the config does not name
         * @description Earlier revisions keep it.
         */
        delete: operations["delete_asset"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/assets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the files, ordered by path */
        get: operations["list_assets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Download the config and the files as a ZIP
         * @description It uploads back to the same thing. Uploaded to this template, it is merged against this revision.
         */
        get: operations["export_template"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads/{job}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a job */
        get: operations["get_upload"];
        put?: never;
        post?: never;
        /**
         * Cancel a queued or running job
         * @description Only its author, the holder or an admin may cancel a job that runs under a hold.
         */
        delete: operations["cancel_upload"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/uploads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a template's jobs, newest first */
        get: operations["list_template_uploads"];
        put?: never;
        /**
         * Upload a batch of files
         * @description The answer comes once the bytes are durable. The job then ends by itself, in one revision or none.
         */
        post: operations["create_upload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the jobs of every template that you can view, newest first */
        get: operations["list_uploads"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/uploads/{job}/retry": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Run a failed job again, without new bytes
         * @description Its changes are still those against its own base.
         */
        post: operations["retry_upload"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/applied": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the folder that was last applied
         * @description It is the base from which `themekeep apply` merges the next one.
         */
        get: operations["get_applied"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow a template
         * @description Events: `revision` (a `RevisionEntry`; the event's id is its number), `upload` (a `Job`), `hold`
         *     (`{hold}`), `release` (`{live_revision}`), `presence` (`{people}`, a list of `Person`) and `moved` (`{}`).
         *     It ends when you can no longer view the template.
         */
        get: operations["stream_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/presence": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Say which field you are in
         * @description It shows to others for as long as you have an event stream open.
         */
        put: operations["set_presence"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/variants/update": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Bring every variant up to a revision of this template, all or none
         * @description Each keeps what is its own. It needs `viewer` on this template, and leaves out the variants that you cannot edit. A refusal names the variant at fault in `template`. `Hold-Token` may list several tokens.
         */
        post: operations["update_variants"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/reset": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Have fields and files of a variant follow its parent again
         * @description They take the values of the parent's revision that the variant follows. One that somebody has changed since `base` is a conflict.
         */
        post: operations["reset_variant"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/parent": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Make a template a variant, or detach it
         * @description No value changes. Whatever differs from the parent's latest revision becomes its own.
         */
        put: operations["set_parent"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/releases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List releases, newest first */
        get: operations["list_releases"];
        put?: never;
        /**
         * Publish a revision, now or later
         * @description Rolling back is publishing an older revision, with `replaces`. A release that would undo another
         *     unasked, or be undone by a schedule, gets 409 `release_conflict`. In a collection with
         *     `require_review`, the release's `state` is `in_review`, and apps get nothing until it is approved.
         */
        post: operations["publish"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/releases/{release}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Cancel a release that is scheduled or in review
         * @description Once it has gone live, the answer is 409 `wrong_state`.
         */
        delete: operations["cancel_release"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/releases/{release}/withdraw": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Withdraw a release
         * @description Withdrawing the live one leaves nothing public, scheduled or in review. Withdrawing a replaced one makes
         *     only its own files private.
         */
        post: operations["withdraw_release"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/checks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check a revision before publishing it
         * @description The findings advise; they do not block.
         */
        get: operations["get_checks"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/releases": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Publish several templates, all or none, at one instant
         * @description A refusal names the item at fault in `template`, and is otherwise as for one template. If one
         *     item needs review, all are `in_review`, and one approval covers them.
         */
        post: operations["publish_group"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/releases/{group}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Cancel all of a group that is still scheduled or in review
         * @description Once it has gone live, the answer is 409 `wrong_state`.
         */
        delete: operations["cancel_group"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schedule": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the starts and ends that lie ahead, soonest first
         * @description A group's entries are next to each other. An end that a later release will have replaced is left out.
         */
        get: operations["get_schedule"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/reviews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the requests that wait for review, oldest first
         * @description A group is one entry.
         */
        get: operations["list_reviews"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/releases/{release}/review": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read what approving a release would do
         * @description It covers the release's whole group, and answers for a release in any state.
         */
        get: operations["get_review"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/releases/{release}/approve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Approve a release, and all of its group
         * @description You must be a publisher for each of them, and neither their author, the maker of the author's
         *     token, nor a token that the author made. The rules of publishing apply at this moment; after a
         *     409 `release_conflict` it is still in review. One that no longer waits gets 409 `wrong_state`.
         */
        post: operations["approve_release"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/releases/{release}/reject": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Reject a release, and all of its group
         * @description One that no longer waits gets 409 `wrong_state`.
         */
        post: operations["reject_release"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/previews": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the previews that work, newest first */
        get: operations["list_previews"];
        put?: never;
        /** Make an unguessable address that serves a revision without publishing it */
        post: operations["create_preview"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/previews/{preview}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke a preview */
        delete: operations["revoke_preview"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/collections": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the collections that you can view, by name */
        get: operations["list_collections"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/collections/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a collection */
        get: operations["get_collection"];
        /** Make a collection, or say whether its releases need review */
        put: operations["put_collection"];
        post?: never;
        /**
         * Delete a collection, and the grants on it
         * @description While it has templates, in the trash too, the answer is 409 `wrong_state`.
         */
        delete: operations["delete_collection"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/collection": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Move a template to another collection
         * @description It needs `publisher` in both, and the global role `admin` to go from a collection with review to one without. It makes no revision.
         */
        put: operations["move_template"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schemas": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List the schemas */
        get: operations["list_schemas"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schemas/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a schema, now or at a version */
        get: operations["get_schema"];
        /**
         * Store a JSON Schema
         * @description A `$ref` may point only inside it, or into `chat-room` if it has `"x-extends": "chat-room"`. A new
         *     version that an existing template would fail is refused.
         */
        put: operations["put_schema"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schemas/{name}/versions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a schema's versions, newest first */
        get: operations["list_schema_versions"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/schemas/{name}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resolve the colours of a config
         * @description Gives each colour as apps would get it, in light and under `dark`, and leaves out those that cannot
         *     be resolved. The config need not be valid, and nothing is stored.
         */
        post: operations["resolve_colors"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/setup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Ask whether the first admin has yet to be made */
        get: operations["get_setup"];
        put?: never;
        /** Become the first admin, with the link that the server printed */
        post: operations["set_up"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Ask who you are */
        get: operations["get_session"];
        put?: never;
        /** Sign in */
        post: operations["sign_in"];
        /** Sign out */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session/link": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Sign in with a link from the server's shell */
        post: operations["sign_in_by_link"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/session/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change your own password
         * @description Your other sign-ins end.
         */
        put: operations["change_password"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sign-on": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Ask how people sign in */
        get: operations["get_ways_in"];
        put?: never;
        /** Start a single sign-on */
        post: operations["start_sign_on"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/sign-on/finish": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /** Finish a single sign-on, with what the provider sent the browser back with */
        post: operations["finish_sign_on"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List users, oldest first */
        get: operations["list_users"];
        put?: never;
        /** Create a user */
        post: operations["create_user"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/users/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change a user's role or grants, disable them, or reset their password
         * @description The last admin can be neither disabled nor given another role.
         */
        patch: operations["change_user"];
        trace?: never;
    };
    "/api/v1/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List API tokens, newest first */
        get: operations["list_tokens"];
        put?: never;
        /** Create an API token */
        post: operations["create_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/tokens/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke an API token */
        delete: operations["revoke_token"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the audit log, newest first */
        get: operations["list_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List webhooks, newest first */
        get: operations["list_webhooks"];
        put?: never;
        /**
         * Create a webhook
         * @description The answer takes a second. No event that is caused after it, on any node, is missed.
         */
        post: operations["create_webhook"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read a webhook */
        get: operations["get_webhook"];
        put?: never;
        post?: never;
        /** Delete a webhook and its deliveries */
        delete: operations["delete_webhook"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{id}/deliveries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List a webhook's deliveries, newest first */
        get: operations["list_deliveries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/webhooks/{id}/deliveries/{delivery}/resend": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send a delivery again
         * @description It keeps its `webhook-id` and its body, and is retried as a new one is.
         */
        post: operations["resend_delivery"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/blobs/{sha256}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Find where some bytes are, or were, used */
        get: operations["get_blob"];
        put?: never;
        post?: never;
        /**
         * Take bytes down, in every template and room, and for good
         * @description They are erased, their URLs answer 410, and uploading them is refused. A repeat is harmless.
         */
        delete: operations["take_down_blob"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/templates/{id}/purge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Erase a template that is in the trash, for good
         * @description Its slug is free again, and so are the bytes that nothing else uses.
         */
        post: operations["purge_template"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/v1/openapi.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read this document */
        get: operations["openapi"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/looks/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Fetch a room's look
         * @description This is the room's overrides, laid over the live release of its theme.
         */
        get: operations["get_look"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/looks/{key}.css": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch a room's look as CSS custom properties */
        get: operations["get_look_css"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/looks/{key}/pictures/{id}.webp": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Fetch a room's picture
         * @description It is here only while the room's overrides name it.
         */
        get: operations["get_room_picture"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/themes/{id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch the live theme */
        get: operations["get_theme"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/themes/{id}.css": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch the live theme as CSS custom properties */
        get: operations["get_theme_css"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/themes/{id}.tokens.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch the live theme in the Design Tokens format */
        get: operations["get_theme_tokens"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/themes/{id}.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch the live theme and its public files as a ZIP */
        get: operations["get_theme_zip"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/themes/{id}/files/{sha256}/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch a published file */
        get: operations["get_theme_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/themes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the catalogue
         * @description The live themes that have a `listing` and have not ended, by its `order`.
         */
        get: operations["list_themes"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/files/{sha256}.{extension}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Fetch a published image
         * @description It has no location, camera or author metadata.
         */
        get: operations["get_image"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/previews/{key}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch a preview, as `/themes/{id}` would serve its revision */
        get: operations["get_preview"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/previews/{key}.css": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch a preview as CSS custom properties */
        get: operations["get_preview_css"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/previews/{key}.tokens.json": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch a preview in the Design Tokens format */
        get: operations["get_preview_tokens"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/previews/{key}.zip": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch a preview and its files as a ZIP */
        get: operations["get_preview_zip"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/previews/{key}/files/{sha256}.{extension}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch a preview's image */
        get: operations["get_preview_image"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/previews/{key}/themes/{id}/files/{sha256}/{path}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch a preview's file */
        get: operations["get_preview_file"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/client/themekeep.js": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch the JavaScript client */
        get: operations["get_client"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/client/themekeep.d.ts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Fetch the JavaScript client's types */
        get: operations["get_client_types"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/healthz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Ask whether the process is alive */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/readyz": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Ask whether this node can serve
         * @description It can as long as it can write to the database, and sees its asset folder if it has one.
         */
        get: operations["readiness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read this node's metrics, for Prometheus */
        get: operations["metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** @description The app's own id for a person. It is compared exactly. */
        AppUser: string;
        Applied: {
            id: components["schemas"]["ApplyId"] | null;
            /**
             * Format: int64
             * @description The revision that the template was at afterwards.
             */
            revision: number | null;
            /** @description What the folder's `theme.json`, tokens files and bindings came to. */
            config: components["schemas"]["Config"];
            /** @description The SHA-256 of each of the folder's files, by path. */
            files: {
                [key: string]: components["schemas"]["Sha256"];
            };
        };
        /** Format: uuid */
        ApplyId: string;
        Approve: {
            /** @description One line, kept with the release. */
            note?: string | null;
            /** @description By template, the revision that you saw it replace, or null. It stands for the author's. */
            replaces?: {
                [key: string]: number | null;
            };
            pending?: components["schemas"]["Pending"] | null;
        };
        /** @description One file of a template. */
        Asset: {
            path: components["schemas"]["AssetPath"];
            sha256: components["schemas"]["Sha256"];
            /**
             * Format: int64
             * @description In bytes.
             */
            size: number;
            /** @description Decided by the content, not the name. */
            content_type: string;
            /**
             * Format: int32
             * @description In pixels, for images and Lottie animations.
             */
            width: number | null;
            /** Format: int32 */
            height: number | null;
            /** @description The images that a Lottie animation names. */
            needs?: components["schemas"]["AssetPath"][];
            /** @description Its bytes are erased, and themes are served without it. */
            is_taken_down: boolean;
        };
        /** @description A file's place in a template: relative, NFC, with forward slashes, and safe to join to a folder. */
        AssetPath: string;
        /** @enum {string} */
        AuditAction: "user.signed_in" | "user.sign_in_failed" | "user.sign_in_link_created" | "user.created" | "user.role_changed" | "user.grants_changed" | "user.renamed" | "user.disabled" | "user.enabled" | "user.password_changed" | "token.created" | "token.revoked" | "webhook.created" | "webhook.deleted" | "webhook.resent" | "release.published" | "release.scheduled" | "release.cancelled" | "release.withdrawn" | "release.submitted" | "release.approved" | "release.rejected" | "preview.created" | "preview.revoked" | "template.trashed" | "template.restored" | "template.purged" | "template.variants_updated" | "template.parent_set" | "template.moved" | "collection.stored" | "collection.deleted" | "blob.taken_down" | "hold.broken" | "schema.stored" | "edition.stored" | "edition.deleted" | "room.reset" | "room.deleted";
        AuditEntry: {
            /** Format: uuid */
            id: string;
            at: components["schemas"]["Timestamp"];
            actor: string;
            /**
             * Format: uuid
             * @description The user's or token's id. Null for the command line, and from before version 0.2.0.
             */
            actor_id: string | null;
            action: components["schemas"]["AuditAction"];
            /** @description The name of a user, token, collection or schema, the id of a template or room, the SHA-256 of a file, or a webhook's origin. */
            subject: string;
            /**
             * Format: uuid
             * @description The id of a subject that is a user, a token or a webhook. Null for a token from before version 0.2.0.
             */
            subject_id: string | null;
            detail: string | null;
        };
        /**
         * Format: binary
         * @description Describes a file's bytes in the OpenAPI document.
         */
        Binary: string;
        BlobReport: {
            /**
             * @description What to purge from a CDN: the file at each width, and its themes as JSON, CSS and ZIP.
             *     For a room's picture, its room's look too. Empty if no release or room has had it.
             */
            urls: string[];
            /** @description Set past 500 places or rooms. Purge all of `/themes/` and `/looks/` then, as well as `urls`. */
            has_more_urls: boolean;
        } & {
            /** @description The first 500, newest template first. */
            uses: components["schemas"]["BlobUse"][];
            /** @description Whether there are more uses. */
            has_more: boolean;
            /**
             * @description Up to 500 rooms' pictures that are these bytes, or were made from them. Only a caller who
             *     may list rooms is told of them, here and in `urls`.
             */
            rooms: components["schemas"]["RoomUse"][];
            has_more_rooms: boolean;
            takedown: components["schemas"]["Takedown"] | null;
        };
        /** @description A path that has, or once had, the bytes. */
        BlobUse: {
            template: components["schemas"]["TemplateId"];
            /** @description The template's name. */
            name: string;
            path: components["schemas"]["AssetPath"];
            /** @description The template's latest revision has them there. */
            is_current: boolean;
            /** @description The live release makes that file public. */
            is_live: boolean;
            is_trashed: boolean;
        };
        /** @description A file that a field of the config names, because of the file's own name. */
        Bound: {
            path: components["schemas"]["AssetPath"];
            /** @description A JSON Pointer. */
            field: string;
        };
        /** @description A signed-in user, an API token, or the holder of a room's pass. */
        Caller: {
            /**
             * Format: uuid
             * @description The user's or token's id.
             */
            id: string;
            /** @description What history and the audit log call them. */
            name: string;
            role: components["schemas"]["Role"];
            grants: components["schemas"]["Grants"];
            /** @description False for a token, for single sign-on, and while passwords are off. */
            has_password: boolean;
        };
        /** @description The part of an entry that only the revision's config decides. */
        Card: {
            /** @description By locale. */
            name: {
                [key: string]: string;
            };
            tags: string[];
            swatch: components["schemas"]["Swatch"];
        };
        CatalogueEntry: components["schemas"]["Card"] & {
            id: components["schemas"]["TemplateId"];
            slug: string | null;
            /**
             * Format: int64
             * @description The live one.
             */
            revision: number;
            /** @description An image's URL. */
            cover: string | null;
            ends_at: components["schemas"]["Timestamp"] | null;
            edition: components["schemas"]["Edition"] | null;
        };
        /** @description One value that changed. An absent value has no key. */
        Change: {
            /** @description A JSON Pointer. */
            path: string;
            before?: unknown;
            after?: unknown;
        };
        ChangePassword: {
            current_password: string;
            password: string;
        };
        ChangeUser: {
            role?: components["schemas"]["Role"] | null;
            /** @description A merge patch: `null` removes a grant, and those that are not named stay. */
            grants?: {
                [key: string]: components["schemas"]["GrantChange"];
            };
            /** @description Disabling a user signs them out. */
            disabled?: boolean | null;
            /** @description Setting a password signs the user out, and ends a lock on their name. */
            password?: string | null;
        };
        Checks: {
            /** Format: int64 */
            revision: number;
            /** @description False if the template's schema does not say which colours are text. */
            contrast_checked: boolean;
            /** @description The first 1,000, in the order of their kinds. */
            findings: components["schemas"]["Finding"][];
            /** @description How many more there are. */
            omitted: number;
            /** @description The public files: the most that a phone downloads. Images shrink by their metadata. */
            download: components["schemas"]["FileList"];
            /** @description The files that a release leaves private. */
            private: components["schemas"]["FileList"];
        };
        Claim: {
            template: components["schemas"]["TemplateId"];
            user: components["schemas"]["AppUser"];
            /**
             * Format: int64
             * @description An edition's numbers run from 1 without a gap.
             */
            number: number;
            claimed_at: components["schemas"]["Timestamp"];
        };
        /**
         * @description Stable: clients branch on this, never on a message.
         * @enum {string}
         */
        Code: "malformed_body" | "invalid_request" | "unauthenticated" | "forbidden" | "not_claimed" | "sign_on_failed" | "not_found" | "method_not_allowed" | "request_timeout" | "edit_conflict" | "release_conflict" | "asset_in_use" | "hold_lost" | "wrong_state" | "name_taken" | "last_admin" | "parent_loop" | "other_schema" | "too_many_variants" | "too_many_levels" | "variant_ahead" | "too_many_pictures" | "sold_out" | "edition_closed" | "taken_down" | "revision_mismatch" | "too_large" | "unsupported_media_type" | "range_not_satisfiable" | "invalid_config" | "invalid_schema" | "invalid_batch" | "invalid_picture" | "patch_failed" | "theme_unavailable" | "unknown_base" | "idempotency_mismatch" | "template_held" | "base_required" | "rate_limited" | "internal" | "template_busy" | "overloaded" | "unavailable" | "provider_unavailable" | "outcome_unknown";
        Collection: {
            name: components["schemas"]["CollectionName"];
            /** @description Whether a new release waits for a second person's approval. */
            require_review: boolean;
            /**
             * Format: int64
             * @description How many it has outside the trash.
             */
            templates: number;
            created_at: components["schemas"]["Timestamp"];
        };
        /** @description Up to 64 lower-case letters, digits and `-`. */
        CollectionName: string;
        /** @description A JSON object. */
        Config: {
            [key: string]: unknown;
        };
        /** @description One value that two writers changed. An absent value has no key; a file's value is its SHA-256. */
        Conflict: {
            kind: components["schemas"]["ConflictKind"];
            /** @description A JSON Pointer into the config, a file's path, or `name`. */
            path: string;
            base?: unknown;
            theirs?: unknown;
            yours?: unknown;
            /** @description Who made `theirs`. */
            changed_by?: string | null;
            /** Format: uuid */
            changed_by_id?: string | null;
            /**
             * Format: int64
             * @description The revision that made `theirs`.
             */
            changed_in?: number | null;
            changed_at?: components["schemas"]["Timestamp"] | null;
        };
        /** @enum {string} */
        ConflictKind: "config" | "file" | "name";
        CreatePass: {
            /** @description The app's own id for the person. The room's other hosts see it in a conflict. */
            user: string;
            /**
             * Format: int64
             * @default 3600
             */
            ttl_seconds?: number | null;
        };
        CreateTemplate: {
            name: string;
            slug?: components["schemas"]["Slug"] | null;
            collection?: components["schemas"]["CollectionName"] | null;
            /** @description `chat-room` unless given, or copied. */
            schema?: string | null;
            config?: components["schemas"]["Config"] | null;
            /** @description The id or slug of a template to copy, files included. */
            from?: string | null;
            /** @description `light`, `dark` or `festive`. */
            starter?: string | null;
            /** @description The id or slug of a template to make a variant of. `config` is then a merge patch on its config. */
            parent?: string | null;
            /** @description For `themekeep apply`: the config came from a folder, and is the base of the next apply. */
            applied?: boolean | null;
        };
        CreateToken: {
            /** @description What history calls the token's writes. */
            name: string;
            role: components["schemas"]["Role"];
            grants?: components["schemas"]["Grants"];
            expires_at?: components["schemas"]["Timestamp"] | null;
        };
        CreateUser: {
            /** @description Unique, in any letter case. */
            name: string;
            role: components["schemas"]["Role"];
            grants?: components["schemas"]["Grants"];
            password: string;
        };
        CreateWebhook: {
            /** @description `http` or `https`. A user and password in it are sent as Basic authentication. */
            url: string;
            events: components["schemas"]["EventType"][];
        };
        CreatedPass: {
            /** @description A bearer token for this room alone. */
            token: string;
            expires_at: components["schemas"]["Timestamp"];
        };
        CreatedToken: {
            /** Format: uuid */
            id: string;
            name: string;
            role: components["schemas"]["Role"];
            grants: components["schemas"]["Grants"];
            created_at: components["schemas"]["Timestamp"];
            created_by: string;
            /**
             * Format: uuid
             * @description The user's or token's id. Null for the command line, or if one from before version 0.2.0 is gone.
             */
            created_by_id: string | null;
            expires_at: components["schemas"]["Timestamp"] | null;
        } & {
            /** @description The secret. Only a repeat of the request, with its `Idempotency-Key`, shows it again. */
            token: string;
        };
        CreatedWebhook: {
            id: components["schemas"]["WebhookId"];
            /** @description With `***` in place of its credentials and its query's values. */
            url: string;
            events: components["schemas"]["EventType"][];
            author: string;
            /** Format: uuid */
            author_id: string | null;
            created_at: components["schemas"]["Timestamp"];
            /**
             * Format: int64
             * @description How many deliveries are pending.
             */
            backlog: number;
            /**
             * Format: int64
             * @description How many were removed unsent, because the backlog was full.
             */
            dropped: number;
            last_delivered_at: components["schemas"]["Timestamp"] | null;
            failing_since: components["schemas"]["Timestamp"] | null;
        } & {
            /** @description It signs the messages. Only a repeat of the request, with its `Idempotency-Key`, shows it again. */
            secret: string;
        };
        /** Format: uuid */
        DeliveryId: string;
        /** @enum {string} */
        DeliveryState: "pending" | "delivered" | "failed";
        Diff: {
            /** Format: int64 */
            from: number;
            /** Format: int64 */
            to: number;
            changes: components["schemas"]["Change"][];
            files: components["schemas"]["FileDifference"][];
            renamed?: components["schemas"]["Renamed"] | null;
        };
        Edited: {
            /**
             * Format: int64
             * @description The new revision, or the current one if the edit changed nothing.
             */
            revision: number;
            /**
             * Format: int64
             * @description The last revision that changed the files.
             */
            assets_revision: number;
            /** @description JSON Pointers to what this edit changed in the config. */
            changed: string[];
            /** @description The merged config at `revision`. */
            config: components["schemas"]["Config"];
        };
        /** @description A room as an edit left it. */
        EditedRoom: components["schemas"]["Room"] & {
            /**
             * @description Only in the answer to a repeat that came too late for the room as its edit left it. This is
             *     then the room as it is now.
             */
            is_later?: boolean;
        };
        EditedTemplate: {
            template: components["schemas"]["TemplateId"];
            /** Format: int64 */
            revision: number;
        };
        EditedTemplates: {
            items: components["schemas"]["EditedTemplate"][];
        };
        Edition: {
            /**
             * Format: int64
             * @description How many users may claim it.
             */
            stock: number;
            /** Format: int64 */
            claimed: number;
            opens_at: components["schemas"]["Timestamp"] | null;
            closes_at: components["schemas"]["Timestamp"] | null;
        };
        EditionTerms: {
            /**
             * Format: int64
             * @description How many users may claim it.
             */
            stock: number;
            opens_at?: components["schemas"]["Timestamp"] | null;
            closes_at?: components["schemas"]["Timestamp"] | null;
        };
        /** @enum {string} */
        EventType: "release.live" | "release.ended" | "release.in_review" | "upload.finished" | "room.changed" | "claim.made" | "blob.taken_down";
        /**
         * @description The built-in schema whose preview, checks and references a schema has. `chat-room` has its own.
         * @enum {string}
         */
        Extends: "chat-room";
        /** @description A place in a config, and what is wrong there. */
        FieldError: {
            /** @description A JSON Pointer. */
            path: string;
            message: string;
            /**
             * @description The JSON Schema keyword that failed, `missing_file` for an `asset:` string, or one of
             *     `missing_color`, `color_cycle`, `misplaced_auto` and `unknown_field`.
             */
            rule?: string | null;
            /** @description The rule's number, the key that `required` misses, or the known key nearest to an unknown one. */
            limit?: unknown;
        };
        FileDifference: {
            path: components["schemas"]["AssetPath"];
            before?: components["schemas"]["Asset"] | null;
            after?: components["schemas"]["Asset"] | null;
        };
        /** @description A file in a batch, and what is wrong with it. */
        FileError: {
            path: string;
            message: string;
            /** @description Absent from the jobs that 0.1.0 ran. */
            rule?: components["schemas"]["FileRule"];
            /** @description The path that it clashes with, or the first image that it lacks. */
            other?: string;
        };
        FileList: {
            files: number;
            /**
             * Format: int64
             * @description As uploaded, in all.
             */
            bytes: number;
            /** @description The first 1,000, largest first. */
            largest: components["schemas"]["ListedFile"][];
        };
        /** @enum {string} */
        FileRule: "bad_path" | "path_clash" | "name_encoding" | "bad_entry" | "not_an_image" | "damaged_image" | "too_many_pixels" | "bad_json" | "bad_token" | "bad_ignore_file" | "missing_image" | "slot_clash" | "too_large" | "taken_down";
        Finding: {
            kind: components["schemas"]["FindingKind"];
            /** @description A JSON Pointer for `contrast`, `hidden_in_dark` and `css_name_clash`; otherwise a file's path. */
            path: string;
            message: string;
            mode?: components["schemas"]["Mode"] | null;
            /** Format: double */
            ratio?: number | null;
            foreground?: string | null;
            background?: string | null;
            /** @description What shows through a see-through `background`, where that is worst. */
            behind?: string | null;
            /** Format: int64 */
            size?: number | null;
            /** @description A JSON Pointer: where the file is bound, what rooms may change, or the other value with this `css_name`. */
            field?: string | null;
            css_name?: string | null;
        };
        /** @enum {string} */
        FindingKind: "taken_down_file" | "contrast" | "hidden_in_dark" | "unshown_image" | "unshown_animation" | "css_name_clash" | "heavy_file" | "unused_file";
        GrantChange: components["schemas"]["GrantedRole"] | null;
        /** @description A hold with its token, for the holder's eyes only. */
        GrantedHold: {
            holder: string;
            /**
             * Format: uuid
             * @description The user's or token's id.
             */
            holder_id: string | null;
            note: string | null;
            taken_at: components["schemas"]["Timestamp"];
            expires_at: components["schemas"]["Timestamp"];
            job: components["schemas"]["JobId"] | null;
        } & {
            token: components["schemas"]["HoldToken"];
            /**
             * Format: int32
             * @description How long each renewal lasts, unless it says otherwise.
             */
            ttl_seconds: number;
        };
        /**
         * @description A role over one collection's templates.
         * @enum {string}
         */
        GrantedRole: "viewer" | "editor" | "publisher" | "admin";
        /** @description A role for each of some collections, by name. On a template, the higher of this and `role` counts. */
        Grants: {
            [key: string]: components["schemas"]["GrantedRole"];
        };
        /** Format: uuid */
        GroupId: string;
        GroupItem: {
            /** @description Its id, or its slug. */
            template: string;
            /** Format: int64 */
            revision: number;
            /** Format: int64 */
            replaces?: number | null;
        };
        /** @description A hold that has not expired. It does not include the token. */
        Hold: {
            holder: string;
            /**
             * Format: uuid
             * @description The user's or token's id.
             */
            holder_id: string | null;
            note: string | null;
            taken_at: components["schemas"]["Timestamp"];
            expires_at: components["schemas"]["Timestamp"];
            job: components["schemas"]["JobId"] | null;
        };
        HoldRequest: {
            /**
             * Format: int32
             * @description 300 for a new hold, and the hold's own for a renewal, unless given.
             */
            ttl_seconds?: number | null;
            /** @description Shown to others. It is set when the hold is taken. */
            note?: string | null;
        };
        /**
         * Format: uuid
         * @description The secret that proves a hold.
         */
        HoldToken: string;
        /** @description Names and addresses change hands. These two do not. */
        Identity: {
            issuer: string;
            subject: string;
        };
        Job: components["schemas"]["Progress"] & {
            id: components["schemas"]["JobId"];
            template: components["schemas"]["TemplateId"];
            state: components["schemas"]["JobState"];
            /**
             * Format: int64
             * @description How many times a worker has taken the job.
             */
            attempt: number;
            author: string;
            /**
             * Format: uuid
             * @description The user or token behind `author`. Null for the jobs that 0.1.0 accepted.
             */
            author_id: string | null;
            /** @description Whether it holds the template while it runs. */
            exclusive: boolean;
            /** @description The first 1,000 of `files_skipped`. */
            skipped: components["schemas"]["Skipped"][];
            /** @description The first 1,000 files that were bound by name. Empty until the job has succeeded. */
            bound: components["schemas"]["Bound"][];
            /** @description The first 1,000. Empty until the job has succeeded. */
            warnings: components["schemas"]["Warning"][];
            /**
             * Format: int64
             * @description The revision that the job made, or the one at which it found nothing to change.
             */
            revision: number | null;
            error: components["schemas"]["Problem"] | null;
            created_at: components["schemas"]["Timestamp"];
            finished_at: components["schemas"]["Timestamp"] | null;
        };
        /** Format: uuid */
        JobId: string;
        /** @enum {string} */
        JobState: "queued" | "running" | "succeeded" | "failed" | "cancelled";
        ListedFile: {
            path: components["schemas"]["AssetPath"];
            /** Format: int64 */
            size: number;
        };
        ListedPicture: {
            /** @description The string that names it in the overrides. */
            value: string;
            url: string;
            /** @description What to take it down by. */
            sha256: components["schemas"]["Sha256"];
            /** Format: int32 */
            width: number;
            /** Format: int32 */
            height: number;
            /** Format: int64 */
            size: number;
            taken_down: boolean;
        };
        LockEntry: {
            kind: components["schemas"]["LockKind"];
            template: components["schemas"]["TemplateId"];
            template_name: string;
            /** @description An operator for a hold; a node for a lock. */
            holder: string;
            /**
             * Format: uuid
             * @description The operator's id.
             */
            holder_id: string | null;
            since: components["schemas"]["Timestamp"];
            /** Format: double */
            held_seconds: number;
            expires_at: components["schemas"]["Timestamp"] | null;
        };
        /** @enum {string} */
        LockKind: "hold" | "edit" | "upload";
        /** @description A room's look: its theme's id and revision, which are null if it has none that is live. */
        Look: {
            id: components["schemas"]["TemplateId"] | null;
            /** Format: int64 */
            revision: number | null;
            /** @description With the room's overrides, and a URL in place of each `asset:` string. */
            config: components["schemas"]["Config"];
            /** @description The theme's public files and the room's pictures, by their URLs. */
            files: {
                [key: string]: components["schemas"]["ThemeFile"];
            };
        };
        MakeClaim: {
            /** @description The app's own id for the person. A pass may leave it out. */
            user?: string | null;
        };
        /** @enum {string} */
        Mode: "light" | "dark";
        MoveTemplate: {
            collection: components["schemas"]["CollectionName"];
            from?: components["schemas"]["CollectionName"] | null;
        };
        NewPicture: {
            /** @description What to put in an override. Unless one names it, the picture is erased after a day. */
            value: string;
            /**
             * Format: int32
             * @description In pixels, as it is stored.
             */
            width: number;
            /** Format: int32 */
            height: number;
        };
        NewPreview: {
            /** Format: int64 */
            revision: number;
            /**
             * Format: int32
             * @description A day, unless given.
             */
            ttl_seconds?: number | null;
        };
        Page_Asset: {
            items: {
                path: components["schemas"]["AssetPath"];
                sha256: components["schemas"]["Sha256"];
                /**
                 * Format: int64
                 * @description In bytes.
                 */
                size: number;
                /** @description Decided by the content, not the name. */
                content_type: string;
                /**
                 * Format: int32
                 * @description In pixels, for images and Lottie animations.
                 */
                width: number | null;
                /** Format: int32 */
                height: number | null;
                /** @description The images that a Lottie animation names. */
                needs?: components["schemas"]["AssetPath"][];
                /** @description Its bytes are erased, and themes are served without it. */
                is_taken_down: boolean;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_AuditEntry: {
            items: {
                /** Format: uuid */
                id: string;
                at: components["schemas"]["Timestamp"];
                actor: string;
                /**
                 * Format: uuid
                 * @description The user's or token's id. Null for the command line, and from before version 0.2.0.
                 */
                actor_id: string | null;
                action: components["schemas"]["AuditAction"];
                /** @description The name of a user, token, collection or schema, the id of a template or room, the SHA-256 of a file, or a webhook's origin. */
                subject: string;
                /**
                 * Format: uuid
                 * @description The id of a subject that is a user, a token or a webhook. Null for a token from before version 0.2.0.
                 */
                subject_id: string | null;
                detail: string | null;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_CatalogueEntry: {
            items: (components["schemas"]["Card"] & {
                id: components["schemas"]["TemplateId"];
                slug: string | null;
                /**
                 * Format: int64
                 * @description The live one.
                 */
                revision: number;
                /** @description An image's URL. */
                cover: string | null;
                ends_at: components["schemas"]["Timestamp"] | null;
                edition: components["schemas"]["Edition"] | null;
            })[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_Claim: {
            items: {
                template: components["schemas"]["TemplateId"];
                user: components["schemas"]["AppUser"];
                /**
                 * Format: int64
                 * @description An edition's numbers run from 1 without a gap.
                 */
                number: number;
                claimed_at: components["schemas"]["Timestamp"];
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_Collection: {
            items: {
                name: components["schemas"]["CollectionName"];
                /** @description Whether a new release waits for a second person's approval. */
                require_review: boolean;
                /**
                 * Format: int64
                 * @description How many it has outside the trash.
                 */
                templates: number;
                created_at: components["schemas"]["Timestamp"];
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_Job: {
            items: (components["schemas"]["Progress"] & {
                id: components["schemas"]["JobId"];
                template: components["schemas"]["TemplateId"];
                state: components["schemas"]["JobState"];
                /**
                 * Format: int64
                 * @description How many times a worker has taken the job.
                 */
                attempt: number;
                author: string;
                /**
                 * Format: uuid
                 * @description The user or token behind `author`. Null for the jobs that 0.1.0 accepted.
                 */
                author_id: string | null;
                /** @description Whether it holds the template while it runs. */
                exclusive: boolean;
                /** @description The first 1,000 of `files_skipped`. */
                skipped: components["schemas"]["Skipped"][];
                /** @description The first 1,000 files that were bound by name. Empty until the job has succeeded. */
                bound: components["schemas"]["Bound"][];
                /** @description The first 1,000. Empty until the job has succeeded. */
                warnings: components["schemas"]["Warning"][];
                /**
                 * Format: int64
                 * @description The revision that the job made, or the one at which it found nothing to change.
                 */
                revision: number | null;
                error: components["schemas"]["Problem"] | null;
                created_at: components["schemas"]["Timestamp"];
                finished_at: components["schemas"]["Timestamp"] | null;
            })[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_LockEntry: {
            items: {
                kind: components["schemas"]["LockKind"];
                template: components["schemas"]["TemplateId"];
                template_name: string;
                /** @description An operator for a hold; a node for a lock. */
                holder: string;
                /**
                 * Format: uuid
                 * @description The operator's id.
                 */
                holder_id: string | null;
                since: components["schemas"]["Timestamp"];
                /** Format: double */
                held_seconds: number;
                expires_at: components["schemas"]["Timestamp"] | null;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_PreviewLink: {
            items: {
                id: components["schemas"]["PreviewId"];
                /** @description Whoever has it may fetch the theme. It takes `.css`, `.tokens.json` and `.zip`. */
                url: string;
                /** Format: int64 */
                revision: number;
                author: string;
                /**
                 * Format: uuid
                 * @description The user's or token's id.
                 */
                author_id: string | null;
                created_at: components["schemas"]["Timestamp"];
                expires_at: components["schemas"]["Timestamp"];
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_Release: {
            items: {
                id: components["schemas"]["ReleaseId"];
                template: components["schemas"]["TemplateId"];
                /** Format: int64 */
                revision: number;
                state: components["schemas"]["ReleaseState"];
                /** @description While it is in review, this is `created_at` if it goes live when it is approved. */
                publish_at: components["schemas"]["Timestamp"];
                ends_at: components["schemas"]["Timestamp"] | null;
                group: components["schemas"]["GroupId"] | null;
                author: string;
                /**
                 * Format: uuid
                 * @description The user's or token's id. Null from before version 0.2.0.
                 */
                author_id: string | null;
                note: string | null;
                created_at: components["schemas"]["Timestamp"];
                ended_at: components["schemas"]["Timestamp"] | null;
                review: components["schemas"]["Review"] | null;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_RevisionEntry: {
            items: ({
                /** @description How many files it added, replaced or removed. The diff lists them. */
                files_changed: number;
                renamed?: components["schemas"]["Renamed"] | null;
                /**
                 * Format: int64
                 * @description The revision that it restored or undid, or the parent's that it came from.
                 */
                source_revision?: number | null;
                job?: components["schemas"]["JobId"] | null;
                /** @description The slug that it gave the template. */
                slug?: string | null;
                parent?: components["schemas"]["ParentRevision"] | null;
                /** @description The first 100 fields and files that it had follow the parent again. */
                reset?: string[];
                /**
                 * Format: int64
                 * @description The revision before this one, if the numbers jump here.
                 */
                previous_revision?: number | null;
            } & {
                /** Format: int64 */
                revision: number;
                /** @description The user's or token's name. */
                author: string;
                /**
                 * Format: uuid
                 * @description Their id. Null from before version 0.2.0.
                 */
                author_id: string | null;
                at: components["schemas"]["Timestamp"];
                kind: components["schemas"]["RevisionKind"];
                changes: components["schemas"]["Change"][];
                /** Format: int64 */
                assets_revision: number;
            })[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_RoomSummary: {
            items: ({
                room: components["schemas"]["RoomId"];
                /** Format: int64 */
                revision: number;
                theme: components["schemas"]["TemplateId"] | null;
                /** @description All that the room has set, whether or not its theme now allows it. */
                overrides: components["schemas"]["Config"];
                /** @description Where its look is. This changes only when the room is deleted. */
                url: string;
            } & {
                changed_at: components["schemas"]["Timestamp"];
                /** @description A pass's user, or the name of a token or an operator. */
                changed_by: string;
                /** @description Those of its own that its overrides name. */
                pictures: components["schemas"]["ListedPicture"][];
            })[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_ScheduleEntry: {
            items: {
                at: components["schemas"]["Timestamp"];
                event: components["schemas"]["ScheduleEvent"];
                /** @description The template's. */
                name: string;
                collection: components["schemas"]["CollectionName"];
                release: components["schemas"]["Release"];
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_SchemaName: {
            items: {
                name: string;
                built_in: boolean;
                extends: components["schemas"]["Extends"] | null;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_SchemaVersion: {
            items: {
                /** Format: int64 */
                version: number;
                author: string | null;
                /** Format: uuid */
                author_id: string | null;
                at: components["schemas"]["Timestamp"] | null;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_Starter: {
            items: {
                name: string;
                config: components["schemas"]["Config"];
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_TemplateSummary: {
            items: {
                id: components["schemas"]["TemplateId"];
                name: string;
                /** @description Stands for the id in every route. */
                slug: string | null;
                collection: components["schemas"]["CollectionName"];
                schema: string;
                extends: components["schemas"]["Extends"] | null;
                parent: components["schemas"]["Parent"] | null;
                /**
                 * Format: int32
                 * @description How many it has outside the trash that you can view.
                 */
                variants: number;
                /** Format: int64 */
                revision: number;
                /**
                 * Format: int64
                 * @description The last revision that changed the files.
                 */
                assets_revision: number;
                created_at: components["schemas"]["Timestamp"];
                updated_at: components["schemas"]["Timestamp"];
                updated_by: string;
                /** Format: uuid */
                updated_by_id: string | null;
                trashed_at: components["schemas"]["Timestamp"] | null;
                /** @description Who moved it to the trash. */
                trashed_by: string | null;
                /** Format: uuid */
                trashed_by_id: string | null;
                hold: components["schemas"]["Hold"] | null;
                edition: components["schemas"]["Edition"] | null;
                /**
                 * Format: int64
                 * @description The revision that apps get.
                 */
                live_revision: number | null;
                ends_at: components["schemas"]["Timestamp"] | null;
                scheduled_at: components["schemas"]["Timestamp"] | null;
                /** @description Whether a release of it waits for review. */
                in_review: boolean;
                /** @description Whether an upload job is queued or running. */
                uploading: boolean;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_Token: {
            items: {
                /** Format: uuid */
                id: string;
                name: string;
                role: components["schemas"]["Role"];
                grants: components["schemas"]["Grants"];
                created_at: components["schemas"]["Timestamp"];
                created_by: string;
                /**
                 * Format: uuid
                 * @description The user's or token's id. Null for the command line, or if one from before version 0.2.0 is gone.
                 */
                created_by_id: string | null;
                expires_at: components["schemas"]["Timestamp"] | null;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_User: {
            items: {
                /** Format: uuid */
                id: string;
                name: string;
                role: components["schemas"]["Role"];
                grants: components["schemas"]["Grants"];
                disabled: boolean;
                identity: components["schemas"]["Identity"] | null;
                created_at: components["schemas"]["Timestamp"];
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_WaitingRequest: {
            items: {
                /** @description Its first. */
                release: components["schemas"]["Release"];
                /** @description That release's template's. */
                name: string;
                collection: components["schemas"]["CollectionName"];
                /**
                 * Format: int32
                 * @description How many releases it has, of templates that you can view.
                 */
                count: number;
                deadline: components["schemas"]["Timestamp"] | null;
                can_approve: boolean;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_Webhook: {
            items: {
                id: components["schemas"]["WebhookId"];
                /** @description With `***` in place of its credentials and its query's values. */
                url: string;
                events: components["schemas"]["EventType"][];
                author: string;
                /** Format: uuid */
                author_id: string | null;
                created_at: components["schemas"]["Timestamp"];
                /**
                 * Format: int64
                 * @description How many deliveries are pending.
                 */
                backlog: number;
                /**
                 * Format: int64
                 * @description How many were removed unsent, because the backlog was full.
                 */
                dropped: number;
                last_delivered_at: components["schemas"]["Timestamp"] | null;
                failing_since: components["schemas"]["Timestamp"] | null;
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        Page_WebhookDelivery: {
            items: {
                /** @description The message's `webhook-id`. */
                id: components["schemas"]["DeliveryId"];
                type: components["schemas"]["EventType"];
                state: components["schemas"]["DeliveryState"];
                created_at: components["schemas"]["Timestamp"];
                /** Format: int64 */
                attempts: number;
                last_attempt_at: components["schemas"]["Timestamp"] | null;
                next_attempt_at: components["schemas"]["Timestamp"] | null;
                /**
                 * Format: int32
                 * @description The HTTP status of the last attempt, if it was answered.
                 */
                status: number | null;
                /** @description Why the last attempt failed. */
                error: string | null;
                /** @description The message's body: `{type, timestamp, data}`. */
                payload: {
                    [key: string]: unknown;
                };
            }[];
            /** @description Null on the last page. */
            next_cursor: string | null;
        };
        /** @description The template that a variant follows. */
        Parent: {
            id: components["schemas"]["TemplateId"];
            name: string;
            /**
             * Format: int64
             * @description The one that the variant was last brought up to.
             */
            revision: number;
            /** @description What the variant has changed: JSON Pointers to fields or sections, and the paths of files. */
            own: string[];
        };
        /** @description The revision of its parent that a variant follows. */
        ParentRevision: {
            id: components["schemas"]["TemplateId"];
            /** Format: int64 */
            revision: number;
        };
        /** @description Describes an RFC 6902 operation in the OpenAPI document. */
        PatchOperation: {
            op: string;
            path: string;
            from?: string;
            value?: unknown;
        };
        /**
         * @description What becomes of schedules that would put an older revision in a new release's place.
         * @enum {string}
         */
        Pending: "keep" | "cancel";
        Person: {
            /**
             * Format: uuid
             * @description The user's or token's id.
             */
            id: string;
            name: string;
            /** @description The field that they are in. */
            path: string | null;
        };
        Preview: {
            config: components["schemas"]["Config"];
        };
        /** Format: uuid */
        PreviewId: string;
        PreviewLink: {
            id: components["schemas"]["PreviewId"];
            /** @description Whoever has it may fetch the theme. It takes `.css`, `.tokens.json` and `.zip`. */
            url: string;
            /** Format: int64 */
            revision: number;
            author: string;
            /**
             * Format: uuid
             * @description The user's or token's id.
             */
            author_id: string | null;
            created_at: components["schemas"]["Timestamp"];
            expires_at: components["schemas"]["Timestamp"];
        };
        /** @description An RFC 9457 problem. */
        Problem: {
            template?: components["schemas"]["TemplateId"] | null;
            /**
             * Format: int64
             * @description The revision that the template was at.
             */
            revision?: number | null;
            conflicts?: components["schemas"]["Conflict"][];
            errors?: components["schemas"]["FieldError"][];
            files?: components["schemas"]["FileError"][];
            holder?: string | null;
            /** Format: uuid */
            holder_id?: string | null;
            expires_at?: components["schemas"]["Timestamp"] | null;
            /**
             * Format: int64
             * @description What apps get just before the release that was refused, or null for nothing.
             */
            live_revision?: number | null;
            /** @description The first 100 schedules that would undo it. */
            scheduled?: components["schemas"]["Release"][];
            /** @description A fixed word that tells apart the causes of one code. */
            reason?: string | null;
        } & {
            /** Format: int32 */
            status: number;
            code: components["schemas"]["Code"];
            title: string;
            /** @description What is wrong, and what to do next. */
            detail: string;
        };
        /** @description How far a job has come. The totals are zero until a worker has opened the batch. */
        Progress: {
            /**
             * Format: int64
             * @description Without those that are skipped.
             */
            files_total: number;
            /**
             * Format: int64
             * @description Every file is checked before the first is stored.
             */
            files_checked: number;
            /**
             * Format: int64
             * @description Stored, or found to be stored already.
             */
            files_done: number;
            /** Format: int64 */
            files_skipped: number;
            /**
             * Format: int64
             * @description Unpacked.
             */
            bytes_total: number;
            /** Format: int64 */
            bytes_done: number;
        };
        /** @description The parameters with which the provider sent the browser back. Others are ignored. */
        ProviderAnswer: {
            state?: string | null;
            code?: string | null;
            error?: string | null;
            error_description?: string | null;
        };
        PublicUrls: {
            /**
             * @description What to purge from a CDN: the file at each width, and its themes as JSON, CSS and ZIP.
             *     For a room's picture, its room's look too. Empty if no release or room has had it.
             */
            urls: string[];
            /** @description Set past 500 places or rooms. Purge all of `/themes/` and `/looks/` then, as well as `urls`. */
            has_more_urls: boolean;
        };
        Publish: {
            /**
             * Format: int64
             * @description The revision that was reviewed. Later edits stay out of the release.
             */
            revision: number;
            publish_at?: components["schemas"]["Timestamp"] | null;
            ends_at?: components["schemas"]["Timestamp"] | null;
            /**
             * Format: int64
             * @description The revision that you expect to be live just before this release, or null for none. It is
             *     needed when that revision is newer than `revision`, and checked whenever it is given.
             */
            replaces?: number | null;
            pending?: components["schemas"]["Pending"] | null;
            /** @description One line, kept with the release. */
            note?: string | null;
        };
        /** @description Each member means what it does for one template. */
        PublishGroup: {
            items: components["schemas"]["GroupItem"][];
            publish_at?: components["schemas"]["Timestamp"] | null;
            ends_at?: components["schemas"]["Timestamp"] | null;
            pending?: components["schemas"]["Pending"] | null;
            note?: string | null;
        };
        PublishedGroup: {
            /** @description In the order of the request. */
            items: components["schemas"]["Release"][];
        };
        PutCollection: {
            /** @description Stays as it is unless given, and starts as false. */
            require_review?: boolean | null;
        };
        Readiness: {
            /** @description `ready`, or `degraded` while Redis is down and work goes on under the SQL guards alone. */
            status: string;
            /** @description `up`, `down` or `unused`. */
            redis: string;
        };
        Reject: {
            /** @description One line, which tells the author why. */
            note: string;
        };
        Release: {
            id: components["schemas"]["ReleaseId"];
            template: components["schemas"]["TemplateId"];
            /** Format: int64 */
            revision: number;
            state: components["schemas"]["ReleaseState"];
            /** @description While it is in review, this is `created_at` if it goes live when it is approved. */
            publish_at: components["schemas"]["Timestamp"];
            ends_at: components["schemas"]["Timestamp"] | null;
            group: components["schemas"]["GroupId"] | null;
            author: string;
            /**
             * Format: uuid
             * @description The user's or token's id. Null from before version 0.2.0.
             */
            author_id: string | null;
            note: string | null;
            created_at: components["schemas"]["Timestamp"];
            ended_at: components["schemas"]["Timestamp"] | null;
            review: components["schemas"]["Review"] | null;
        };
        /** Format: uuid */
        ReleaseId: string;
        /** @enum {string} */
        ReleaseState: "scheduled" | "live" | "replaced" | "withdrawn" | "cancelled" | "in_review" | "rejected" | "expired";
        Rename: {
            name?: string | null;
            slug?: components["schemas"]["Slug"] | null;
        };
        Renamed: {
            before: string;
            after: string;
        };
        ResetVariant: {
            /** @description JSON Pointers to fields or sections, and the paths of files or folders. */
            paths: string[];
        };
        /** @description Who approved or rejected a release. */
        Review: {
            by: string;
            /**
             * Format: uuid
             * @description The user's or token's id.
             */
            by_id: string | null;
            at: components["schemas"]["Timestamp"];
            note: string | null;
        };
        ReviewItem: {
            release: components["schemas"]["Release"];
            /** @description The template's. */
            name: string;
            collection: components["schemas"]["CollectionName"];
            /**
             * Format: int64
             * @description The revision that it would replace if it were approved now. Null unless it waits.
             */
            replaces: number | null;
            ends_at: components["schemas"]["Timestamp"] | null;
            /** @description The first 100 of the schedules that an approval would cancel. */
            cancels: components["schemas"]["Release"][];
        };
        ReviewRequest: {
            /** @description Those of templates that you can view. */
            items: components["schemas"]["ReviewItem"][];
            pending: components["schemas"]["Pending"] | null;
            deadline: components["schemas"]["Timestamp"] | null;
            can_approve: boolean;
        };
        RevisionEntry: {
            /** @description How many files it added, replaced or removed. The diff lists them. */
            files_changed: number;
            renamed?: components["schemas"]["Renamed"] | null;
            /**
             * Format: int64
             * @description The revision that it restored or undid, or the parent's that it came from.
             */
            source_revision?: number | null;
            job?: components["schemas"]["JobId"] | null;
            /** @description The slug that it gave the template. */
            slug?: string | null;
            parent?: components["schemas"]["ParentRevision"] | null;
            /** @description The first 100 fields and files that it had follow the parent again. */
            reset?: string[];
            /**
             * Format: int64
             * @description The revision before this one, if the numbers jump here.
             */
            previous_revision?: number | null;
        } & {
            /** Format: int64 */
            revision: number;
            /** @description The user's or token's name. */
            author: string;
            /**
             * Format: uuid
             * @description Their id. Null from before version 0.2.0.
             */
            author_id: string | null;
            at: components["schemas"]["Timestamp"];
            kind: components["schemas"]["RevisionKind"];
            changes: components["schemas"]["Change"][];
            /** Format: int64 */
            assets_revision: number;
        };
        /** @enum {string} */
        RevisionKind: "create" | "edit" | "rename" | "restore" | "undo" | "upload" | "delete_asset" | "parent_update" | "reset" | "set_parent";
        /**
         * @description From `viewer` on, each role has the rights of the ones before it, in every collection. `none` has
         *     only its grants. `app` is for the token of an app's server, which may use rooms and claims and
         *     nothing else.
         * @enum {string}
         */
        Role: "app" | "none" | "viewer" | "editor" | "publisher" | "admin";
        /** @description A room as the API shows it. */
        Room: {
            room: components["schemas"]["RoomId"];
            /** Format: int64 */
            revision: number;
            theme: components["schemas"]["TemplateId"] | null;
            /** @description All that the room has set, whether or not its theme now allows it. */
            overrides: components["schemas"]["Config"];
            /** @description Where its look is. This changes only when the room is deleted. */
            url: string;
        };
        /** @description The app's own id for a chat room. It is compared exactly. */
        RoomId: string;
        /** @description An RFC 7396 merge patch of a room. */
        RoomPatch: {
            /** @description A live theme's id or slug, or null for none. */
            theme?: string | null;
            overrides?: components["schemas"]["Config"] | null;
        };
        RoomSummary: {
            room: components["schemas"]["RoomId"];
            /** Format: int64 */
            revision: number;
            theme: components["schemas"]["TemplateId"] | null;
            /** @description All that the room has set, whether or not its theme now allows it. */
            overrides: components["schemas"]["Config"];
            /** @description Where its look is. This changes only when the room is deleted. */
            url: string;
        } & {
            changed_at: components["schemas"]["Timestamp"];
            /** @description A pass's user, or the name of a token or an operator. */
            changed_by: string;
            /** @description Those of its own that its overrides name. */
            pictures: components["schemas"]["ListedPicture"][];
        };
        RoomUse: {
            /** @description The app's id for the room. */
            room: string;
            /** @description What names the picture in an override. */
            value: string;
            url: string;
            /** @description The room's overrides name it. Its `url` works only while they do. */
            is_current: boolean;
        };
        ScheduleEntry: {
            at: components["schemas"]["Timestamp"];
            event: components["schemas"]["ScheduleEvent"];
            /** @description The template's. */
            name: string;
            collection: components["schemas"]["CollectionName"];
            release: components["schemas"]["Release"];
        };
        /**
         * @description At one instant, ends come first.
         * @enum {string}
         */
        ScheduleEvent: "ends" | "starts";
        SchemaName: {
            name: string;
            built_in: boolean;
            extends: components["schemas"]["Extends"] | null;
        };
        /** @description Who stored a version, and when. Null for a version from before 0.2.0. */
        SchemaVersion: {
            /** Format: int64 */
            version: number;
            author: string | null;
            /** Format: uuid */
            author_id: string | null;
            at: components["schemas"]["Timestamp"] | null;
        };
        SetParent: {
            /** @description Its id or slug, or null for none. */
            parent: string | null;
        };
        Setup: {
            /** @description From the link that the server printed. */
            token: string;
            name: string;
            password: string;
        };
        SetupState: {
            /** @description True until there is an admin, unless passwords are off. */
            needed: boolean;
        };
        SeveralEdits: {
            edits: components["schemas"]["TemplatePatch"][];
        };
        /** @description A SHA-256 digest, in hex. */
        Sha256: string;
        SignIn: {
            name: string;
            password: string;
        };
        /** @enum {string} */
        SkipRule: "system_file" | "ignored" | "link" | "shadowed" | "outdated" | "not_there";
        /** @description A file that was left out of a batch. */
        Skipped: {
            path: string;
            reason: string;
            /** @description Absent from the jobs that 0.1.0 ran. */
            rule?: components["schemas"]["SkipRule"];
        };
        /** @description Up to 100 lower-case letters, digits and `-`, and not shaped like an id. */
        Slug: string;
        StartSignOn: {
            /** @description Has the provider ask who is there, even if it knows. */
            afresh?: boolean;
        };
        StartedSignOn: {
            /** @description Where to send the browser. */
            url: string;
        };
        Starter: {
            name: string;
            config: components["schemas"]["Config"];
        };
        /** @description The colours from which a picker draws a tile. */
        Swatch: components["schemas"]["SwatchColors"] & {
            dark: components["schemas"]["SwatchColors"] | null;
        };
        /** @description Each is hex, or null if the theme sets neither it nor what it falls back on. */
        SwatchColors: {
            /** @description What the room shows where its gradient starts. It is opaque. */
            background: string | null;
            accent: string | null;
            incoming: string | null;
            incoming_text: string | null;
            outgoing: string | null;
            outgoing_text: string | null;
        };
        TakeDown: {
            /** @description One line, which everybody with a global role can read. */
            reason: string;
        };
        Takedown: {
            at: components["schemas"]["Timestamp"];
            by: string;
            /**
             * Format: uuid
             * @description The user's or token's id.
             */
            by_id: string | null;
            reason: string;
        };
        Template: {
            id: components["schemas"]["TemplateId"];
            name: string;
            /** @description Stands for the id in every route. */
            slug: string | null;
            collection: components["schemas"]["CollectionName"];
            schema: string;
            extends: components["schemas"]["Extends"] | null;
            parent: components["schemas"]["Parent"] | null;
            /**
             * Format: int32
             * @description How many it has outside the trash that you can view.
             */
            variants: number;
            /** Format: int64 */
            revision: number;
            /**
             * Format: int64
             * @description The last revision that changed the files.
             */
            assets_revision: number;
            created_at: components["schemas"]["Timestamp"];
            updated_at: components["schemas"]["Timestamp"];
            updated_by: string;
            /** Format: uuid */
            updated_by_id: string | null;
            trashed_at: components["schemas"]["Timestamp"] | null;
            /** @description Who moved it to the trash. */
            trashed_by: string | null;
            /** Format: uuid */
            trashed_by_id: string | null;
            hold: components["schemas"]["Hold"] | null;
            edition: components["schemas"]["Edition"] | null;
            /**
             * Format: int64
             * @description The revision that apps get.
             */
            live_revision: number | null;
            ends_at: components["schemas"]["Timestamp"] | null;
            scheduled_at: components["schemas"]["Timestamp"] | null;
            /** @description Whether a release of it waits for review. */
            in_review: boolean;
            /** @description Whether an upload job is queued or running. */
            uploading: boolean;
        } & {
            config: components["schemas"]["Config"];
        };
        /** Format: uuid */
        TemplateId: string;
        TemplatePatch: {
            /** @description Its id, or its slug. */
            template: string;
            /** Format: int64 */
            base: number;
            /** @description An RFC 7396 merge patch. */
            patch: components["schemas"]["Config"];
        };
        /** @description A template without its config. */
        TemplateSummary: {
            id: components["schemas"]["TemplateId"];
            name: string;
            /** @description Stands for the id in every route. */
            slug: string | null;
            collection: components["schemas"]["CollectionName"];
            schema: string;
            extends: components["schemas"]["Extends"] | null;
            parent: components["schemas"]["Parent"] | null;
            /**
             * Format: int32
             * @description How many it has outside the trash that you can view.
             */
            variants: number;
            /** Format: int64 */
            revision: number;
            /**
             * Format: int64
             * @description The last revision that changed the files.
             */
            assets_revision: number;
            created_at: components["schemas"]["Timestamp"];
            updated_at: components["schemas"]["Timestamp"];
            updated_by: string;
            /** Format: uuid */
            updated_by_id: string | null;
            trashed_at: components["schemas"]["Timestamp"] | null;
            /** @description Who moved it to the trash. */
            trashed_by: string | null;
            /** Format: uuid */
            trashed_by_id: string | null;
            hold: components["schemas"]["Hold"] | null;
            edition: components["schemas"]["Edition"] | null;
            /**
             * Format: int64
             * @description The revision that apps get.
             */
            live_revision: number | null;
            ends_at: components["schemas"]["Timestamp"] | null;
            scheduled_at: components["schemas"]["Timestamp"] | null;
            /** @description Whether a release of it waits for review. */
            in_review: boolean;
            /** @description Whether an upload job is queued or running. */
            uploading: boolean;
        };
        Theme: {
            id: components["schemas"]["TemplateId"];
            /** Format: int64 */
            revision: number;
            /** @description With a URL in place of each `asset:` string. */
            config: components["schemas"]["Config"];
            /** @description Every public file, by its URL. */
            files: {
                [key: string]: components["schemas"]["ThemeFile"];
            };
        };
        /** @description A public file. */
        ThemeFile: {
            /**
             * Format: int64
             * @description In bytes, uncompressed.
             */
            size: number;
            content_type: string;
            /**
             * Format: int32
             * @description In pixels, upright.
             */
            width: number | null;
            /** Format: int32 */
            height: number | null;
            /** @description The picture's URL at each density, such as `2x`, its own included. Empty if it has only one. */
            densities: {
                [key: string]: string;
            };
            /** @description Where the template, and its ZIP, have these bytes. */
            paths: components["schemas"]["AssetPath"][];
        };
        /**
         * Format: date-time
         * @description A point in time.
         */
        Timestamp: string;
        Token: {
            /** Format: uuid */
            id: string;
            name: string;
            role: components["schemas"]["Role"];
            grants: components["schemas"]["Grants"];
            created_at: components["schemas"]["Timestamp"];
            created_by: string;
            /**
             * Format: uuid
             * @description The user's or token's id. Null for the command line, or if one from before version 0.2.0 is gone.
             */
            created_by_id: string | null;
            expires_at: components["schemas"]["Timestamp"] | null;
        };
        UpdateVariants: {
            /**
             * Format: int64
             * @description Of the parent.
             */
            revision: number;
            /** @description Only says what would happen. */
            dry_run?: boolean | null;
        };
        /** @description Paths are JSON Pointers to fields or sections, and the paths of files. */
        UpdatedVariant: {
            template: components["schemas"]["TemplateId"];
            name: string;
            /**
             * Format: int64
             * @description The variant's, after the update. In a dry run, its current one.
             */
            revision: number;
            /** @description What the update alters in it. */
            changed: string[];
            /** @description What the parent has changed, but is the variant's own. */
            kept: string[];
        };
        UpdatedVariants: {
            items: components["schemas"]["UpdatedVariant"][];
        };
        UploadForm: {
            /** @description Each part's `filename` is its path. The name of the field does not matter. */
            files?: components["schemas"]["Binary"][];
            /** @description As in the query, for a list that is too long for it. */
            remove?: string[];
        };
        Usage: {
            /**
             * Format: int64
             * @description How many rooms have chosen it.
             */
            rooms: number;
        };
        UseLink: {
            /** @description From the link that `themekeep user sign-in-link` printed. */
            token: string;
        };
        User: {
            /** Format: uuid */
            id: string;
            name: string;
            role: components["schemas"]["Role"];
            grants: components["schemas"]["Grants"];
            disabled: boolean;
            identity: components["schemas"]["Identity"] | null;
            created_at: components["schemas"]["Timestamp"];
        };
        /** @description One `POST …/releases` or `POST /releases`, in a list. */
        WaitingRequest: {
            /** @description Its first. */
            release: components["schemas"]["Release"];
            /** @description That release's template's. */
            name: string;
            collection: components["schemas"]["CollectionName"];
            /**
             * Format: int32
             * @description How many releases it has, of templates that you can view.
             */
            count: number;
            deadline: components["schemas"]["Timestamp"] | null;
            can_approve: boolean;
        };
        /** @description A file that was taken, but may not do what its sender expects. */
        Warning: {
            path: string;
            message: string;
            rule: components["schemas"]["WarningRule"];
        };
        /** @enum {string} */
        WarningRule: "windows_name" | "telegram_theme" | "nested_theme" | "misnamed_theme" | "inner_archive" | "not_shown" | "not_an_animation" | "too_deep" | "stray_density" | "nothing_bound" | "other_density" | "field_changed" | "beside_theme" | "older_export" | "other_tokens" | "unread_tokens" | "tokens_edited" | "tokens_kept" | "lfs_pointer";
        WaysIn: {
            single_sign_on: boolean;
            password: boolean;
        };
        Webhook: {
            id: components["schemas"]["WebhookId"];
            /** @description With `***` in place of its credentials and its query's values. */
            url: string;
            events: components["schemas"]["EventType"][];
            author: string;
            /** Format: uuid */
            author_id: string | null;
            created_at: components["schemas"]["Timestamp"];
            /**
             * Format: int64
             * @description How many deliveries are pending.
             */
            backlog: number;
            /**
             * Format: int64
             * @description How many were removed unsent, because the backlog was full.
             */
            dropped: number;
            last_delivered_at: components["schemas"]["Timestamp"] | null;
            failing_since: components["schemas"]["Timestamp"] | null;
        };
        /** @description One event, on its way to one webhook. */
        WebhookDelivery: {
            /** @description The message's `webhook-id`. */
            id: components["schemas"]["DeliveryId"];
            type: components["schemas"]["EventType"];
            state: components["schemas"]["DeliveryState"];
            created_at: components["schemas"]["Timestamp"];
            /** Format: int64 */
            attempts: number;
            last_attempt_at: components["schemas"]["Timestamp"] | null;
            next_attempt_at: components["schemas"]["Timestamp"] | null;
            /**
             * Format: int32
             * @description The HTTP status of the last attempt, if it was answered.
             */
            status: number | null;
            /** @description Why the last attempt failed. */
            error: string | null;
            /** @description The message's body: `{type, timestamp, data}`. */
            payload: {
                [key: string]: unknown;
            };
        };
        /** Format: uuid */
        WebhookId: string;
        Whereabouts: {
            /** @description A JSON Pointer, or null for no field. */
            path?: string | null;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    get_config: {
        parameters: {
            query?: {
                /** @description The current revision, unless given. */
                revision?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The bare config. The ETag is its revision. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Config"];
                };
            };
            /** @description `If-None-Match` names this revision */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_config: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Config"];
            };
        };
        responses: {
            /** @description The edit is durable */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edited"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    patch_config: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Config"];
                "application/json-patch+json": components["schemas"]["PatchOperation"][];
                "application/merge-patch+json": components["schemas"]["Config"];
            };
        };
        responses: {
            /** @description The edit is durable */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edited"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    edit_several: {
        parameters: {
            query?: never;
            header?: {
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SeveralEdits"];
            };
        };
        responses: {
            /** @description Every edit is durable */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EditedTemplates"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_claims: {
        parameters: {
            query?: {
                /** @description The app's own id for a person, percent-encoded. A pass stands for its own user. */
                user?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The claims. With `user`, only that user's. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Claim"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    make_claim: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MakeClaim"];
            };
        };
        responses: {
            /** @description The user had it already */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Claim"];
                };
            };
            /** @description The claim is new, and durable */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Claim"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_edition: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The edition. Its ETag is for `If-Match`, and claims do not change it. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edition"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_edition: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
                /** @description The ETag of the edition that this changes, or `*` for any. */
                "If-Match"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["EditionTerms"];
            };
        };
        responses: {
            /** @description Changed */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edition"];
                };
            };
            /** @description It is new */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edition"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_edition: {
        parameters: {
            query?: never;
            header: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
                /** @description The edition's ETag, or `*` for any. */
                "If-Match": string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It has no edition now */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_claims_of_user: {
        parameters: {
            query?: {
                /** @description The app's own id for a person, percent-encoded. A pass stands for its own user. */
                user?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The claims */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Claim"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_room: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The app's own id for the room, percent-encoded. */
                room: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The room. The ETag is its revision. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Room"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_room: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The app's own id for the room, percent-encoded. */
                room: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is erased */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    patch_room: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
                /** @description The app's own id for a person, percent-encoded. A pass stands for its own user. */
                user?: string;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The app's own id for the room, percent-encoded. */
                room: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["RoomPatch"];
                "application/merge-patch+json": components["schemas"]["RoomPatch"];
            };
        };
        responses: {
            /** @description The edit is durable */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EditedRoom"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_pass: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The app's own id for the room, percent-encoded. */
                room: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreatePass"];
            };
        };
        responses: {
            /** @description The pass */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedPass"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    upload_room_picture: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The app's own id for the room, percent-encoded. */
                room: string;
            };
            cookie?: never;
        };
        /** @description A JPEG, PNG, WebP, GIF, BMP or TIFF of up to 20 MiB */
        requestBody: {
            content: {
                "image/*": components["schemas"]["Binary"];
            };
        };
        responses: {
            /** @description The picture is durable */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NewPicture"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reset_room: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The app's own id for the room, percent-encoded. */
                room: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The room */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EditedRoom"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_rooms: {
        parameters: {
            query?: {
                /** @description Only the room with exactly this id. */
                room?: string;
                /** @description Only the rooms that have this theme: its id, or its slug. */
                theme?: string;
                /** @description Only the rooms whose overrides name a picture of their own. */
                with_images?: boolean;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The rooms */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_RoomSummary"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_usage: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The count */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Usage"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_template: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The template */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Template"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    trash_template: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is in the trash */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    rename_template: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Rename"];
            };
        };
        responses: {
            /** @description The new revision */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edited"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_templates: {
        parameters: {
            query?: {
                /** @description Any part of the name, in any letter case. */
                q?: string;
                /** @description Lists the trash instead. */
                trashed?: boolean;
                /** @description Only those in this collection. */
                collection?: string;
                /** @description Only the variants of this template: its id, or its slug. */
                parent?: string;
                /** @description Only those that have a live release, that have a schedule, or that have neither. */
                status?: "live" | "scheduled" | "draft" | "in_review";
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Templates, without their configs */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_TemplateSummary"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_template: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateTemplate"];
            };
        };
        responses: {
            /** @description The new template */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Template"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    restore_template: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The template */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Template"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_starters: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Every starter */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Starter"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_revisions: {
        parameters: {
            query?: {
                /** @description A JSON Pointer. Only the revisions that changed the value there. */
                path?: string;
                /** @description Only the revisions with this `author` or `author_id`. */
                author?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Revisions. A page may be short, or with a filter empty. Only a null `next_cursor` means the end. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_RevisionEntry"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_revision: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                revision: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The entry, as in the list */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RevisionEntry"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_diff: {
        parameters: {
            query?: {
                /** @description The revision before `to`, unless given. */
                from?: number;
                /** @description The current revision, unless given. */
                to?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What differs in the config, the files and the name */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Diff"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    restore_revision: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                revision: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The new revision */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edited"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    undo_revision: {
        parameters: {
            query?: never;
            header?: {
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                revision: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The new revision */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edited"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    renew_hold: {
        parameters: {
            query?: never;
            header?: {
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["HoldRequest"] | null;
            };
        };
        responses: {
            /** @description The hold, with its new expiry */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GrantedHold"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    take_hold: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["HoldRequest"] | null;
            };
        };
        responses: {
            /** @description The hold, with its token */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GrantedHold"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    release_hold: {
        parameters: {
            query?: {
                /** @description Breaks somebody else's hold. It needs the admin role, and goes into the audit log. */
                force?: boolean;
                /** @description With `force`: the `taken_at` of the hold that you mean. Any other stays, and the answer is 409. */
                taken_at?: components["schemas"]["Timestamp"];
            };
            header?: {
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Nobody holds the template */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_locks: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Up to 1,000 holds and 1,000 locks, oldest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_LockEntry"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    download_asset: {
        parameters: {
            query?: {
                /** @description The current revision, unless given. */
                revision?: number;
                /** @description 256, 640, 1280 or 2560: asks for a raster image as an upright WebP, at most this wide. */
                w?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                /** @description The file's path, slashes included. */
                path: components["schemas"]["AssetPath"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file. The ETag is its SHA-256. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": components["schemas"]["Binary"];
                };
            };
            /** @description The part that `Range` asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": components["schemas"]["Binary"];
                };
            };
            /** @description `If-None-Match` names this content */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_asset: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                /** @description The file's path, slashes included. */
                path: components["schemas"]["AssetPath"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The new revision */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edited"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_assets: {
        parameters: {
            query?: {
                /** @description The current revision, unless given. */
                revision?: number;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The files */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Asset"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    export_template: {
        parameters: {
            query?: {
                /** @description The current revision, unless given. */
                revision?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The ZIP. The ETag is its revision. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": components["schemas"]["Binary"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_upload: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The job's id. */
                job: components["schemas"]["JobId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The job */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_upload: {
        parameters: {
            query?: never;
            header?: {
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The job's id. */
                job: components["schemas"]["JobId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The job, which will change nothing */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_template_uploads: {
        parameters: {
            query?: {
                /** @description Lists only the jobs that are queued or running. */
                active?: boolean;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The jobs */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Job"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_upload: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
                /** @description Holds the template while the job runs. */
                exclusive?: boolean;
                /** @description Keeps the folders that are around everything, and a ZIP that is a form's only file. */
                exact_paths?: boolean;
                /**
                 * @description For `themekeep apply`. The batch has `.themekeep/apply.json`, `{replaces, config, files}`, which
                 *     becomes the applied folder unless `replaces` is no longer that folder's `id`. Tokens files are not read.
                 */
                apply?: boolean;
                /** @description The encoding of ZIP names that are not marked as UTF-8, as `cp437`, `cp850`, or a WHATWG label such as `gbk`. */
                encoding?: string;
                /** @description Files to remove in the same revision. */
                remove?: string[];
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/zip": components["schemas"]["Binary"];
                "multipart/form-data": components["schemas"]["UploadForm"];
            };
        };
        responses: {
            /** @description The job */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_uploads: {
        parameters: {
            query?: {
                /** @description Lists only the jobs that are queued or running. */
                active?: boolean;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The jobs */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Job"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    retry_upload: {
        parameters: {
            query?: {
                /** @description The job's changes win over the values that the template had at this revision. */
                seen?: number;
            };
            header?: {
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The job's id. */
                job: components["schemas"]["JobId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The same job, queued */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Job"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_applied: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The folder's config and list of files */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Applied"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    stream_events: {
        parameters: {
            query?: {
                /** @description Starts with the revision after this one. `Last-Event-ID` does the same, and wins. */
                after?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Server-sent events */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": string;
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_presence: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Whereabouts"];
            };
        };
        responses: {
            /** @description Noted */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    update_variants: {
        parameters: {
            query?: never;
            header?: {
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UpdateVariants"];
            };
        };
        responses: {
            /** @description Each variant outside the trash that you can edit, newest first */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["UpdatedVariants"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reset_variant: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ResetVariant"];
            };
        };
        responses: {
            /** @description The edit is durable */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edited"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_parent: {
        parameters: {
            query?: {
                /** @description The revision that you read. Your change is merged with whatever came since. */
                base?: number;
            };
            header?: {
                /** @description In place of `base`: `"N"` writes only if it is at revision N, and `*` writes to whatever is there. */
                "If-Match"?: string;
                /** @description The token of your hold on the template. */
                "Hold-Token"?: string;
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SetParent"];
            };
        };
        responses: {
            /** @description The edit is durable */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Edited"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_releases: {
        parameters: {
            query?: {
                /** @description Only the releases in this state. */
                state?: "scheduled" | "live" | "replaced" | "withdrawn" | "cancelled" | "in_review" | "rejected" | "expired";
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The releases */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Release"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    publish: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Publish"];
            };
        };
        responses: {
            /** @description The release: `live`, `scheduled`, or only `in_review` */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Release"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_release: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                release: components["schemas"]["ReleaseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It will not go live */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    withdraw_release: {
        parameters: {
            query?: {
                /** @description Answers 409 `wrong_state` if another release has replaced this one, and so would stay live. */
                if_live?: boolean;
            };
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                release: components["schemas"]["ReleaseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is withdrawn */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_checks: {
        parameters: {
            query?: {
                /** @description The current revision, unless given. */
                revision?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Low contrast, heavy files and unused files */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Checks"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    publish_group: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PublishGroup"];
            };
        };
        responses: {
            /** @description The releases, which share a `group` */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PublishedGroup"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    cancel_group: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The `group` of any of its releases. */
                group: components["schemas"]["GroupId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description None of it will go live */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_schedule: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The entries */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ScheduleEntry"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_reviews: {
        parameters: {
            query?: {
                /** @description Only what you can approve. */
                can_approve?: boolean;
                /** @description In their place, your own requests that were rejected or expired in the last 14 days, newest first. */
                outcomes?: boolean;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The requests */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WaitingRequest"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_review: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                release: components["schemas"]["ReleaseId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The request's releases */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReviewRequest"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    approve_release: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                release: components["schemas"]["ReleaseId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Approve"] | null;
            };
        };
        responses: {
            /** @description The release, now live or scheduled */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Release"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    reject_release: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                release: components["schemas"]["ReleaseId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Reject"];
            };
        };
        responses: {
            /** @description The rejected release */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Release"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_previews: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The previews */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_PreviewLink"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_preview: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewPreview"];
            };
        };
        responses: {
            /** @description The preview */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PreviewLink"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revoke_preview: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                preview: components["schemas"]["PreviewId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Within a second, no node serves it */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_collections: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The collections */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Collection"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_collection: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The collection */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Collection"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_collection: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["PutCollection"] | null;
            };
        };
        responses: {
            /** @description It was there already */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Collection"];
                };
            };
            /** @description It is new */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Collection"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_collection: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    move_template: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["MoveTemplate"];
            };
        };
        responses: {
            /** @description The template */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Template"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_schemas: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Their names */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SchemaName"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_schema: {
        parameters: {
            query?: {
                /** @description The current version, unless given. */
                version?: number;
                /** @description Gives the current version together with all that it extends. Its ETag is not for `If-Match`. */
                composed?: boolean;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The JSON Schema. Its ETag is for `If-Match` when it is replaced. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            /** @description `If-None-Match` names this schema */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    put_schema: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
                /** @description The ETag of the schema that this replaces, or `*` for any. */
                "If-Match"?: string;
            };
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": unknown;
            };
        };
        responses: {
            /** @description Replaced */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SchemaName"];
                };
            };
            /** @description The name is new */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SchemaName"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_schema_versions: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The versions, without their documents */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SchemaVersion"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resolve_colors: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Preview"];
            };
        };
        responses: {
            /** @description The config, with hex in its colour fields */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Preview"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_setup: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The answer */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SetupState"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    set_up: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Setup"];
            };
        };
        responses: {
            /** @description You are signed in */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_session: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description You */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignIn"];
            };
        };
        responses: {
            /** @description You are signed in, and the cookie is set */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description You are signed out */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    sign_in_by_link: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["UseLink"];
            };
        };
        responses: {
            /** @description You are signed in, and the link is used up */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_password: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangePassword"];
            };
        };
        responses: {
            /** @description It is changed */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_ways_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The ways that are on */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WaysIn"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    start_sign_on: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["StartSignOn"];
            };
        };
        responses: {
            /** @description A cookie ties the attempt to this browser */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StartedSignOn"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    finish_sign_on: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ProviderAnswer"];
            };
        };
        responses: {
            /** @description You are signed in, and the cookie is set */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Caller"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_users: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The users */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_User"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_user: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateUser"];
            };
        };
        responses: {
            /** @description The user */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    change_user: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeUser"];
            };
        };
        responses: {
            /** @description The user */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_tokens: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tokens, without their secrets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Token"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_token: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateToken"];
            };
        };
        responses: {
            /** @description The token, with its secret */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedToken"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    revoke_token: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It stops working on every node within two seconds */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_audit: {
        parameters: {
            query?: {
                action?: "user.signed_in" | "user.sign_in_failed" | "user.sign_in_link_created" | "user.created" | "user.role_changed" | "user.grants_changed" | "user.renamed" | "user.disabled" | "user.enabled" | "user.password_changed" | "token.created" | "token.revoked" | "webhook.created" | "webhook.deleted" | "webhook.resent" | "release.published" | "release.scheduled" | "release.cancelled" | "release.withdrawn" | "release.submitted" | "release.approved" | "release.rejected" | "preview.created" | "preview.revoked" | "template.trashed" | "template.restored" | "template.purged" | "template.variants_updated" | "template.parent_set" | "template.moved" | "collection.stored" | "collection.deleted" | "blob.taken_down" | "hold.broken" | "schema.stored" | "edition.stored" | "edition.deleted" | "room.reset" | "room.deleted";
                /** @description An entry's `actor` or `actor_id`, exactly. */
                actor?: string;
                /** @description An entry's `subject` or `subject_id`, exactly. */
                subject?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What history does not show */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AuditEntry"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_webhooks: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The webhooks, without their secrets */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Webhook"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    create_webhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CreateWebhook"];
            };
        };
        responses: {
            /** @description The webhook, with its secret */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CreatedWebhook"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_webhook: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                id: components["schemas"]["WebhookId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The webhook, without its secret */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Webhook"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    delete_webhook: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["WebhookId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description No further request to it starts */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_deliveries: {
        parameters: {
            query?: {
                state?: "pending" | "delivered" | "failed";
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path: {
                id: components["schemas"]["WebhookId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The deliveries */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_WebhookDelivery"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    resend_delivery: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                id: components["schemas"]["WebhookId"];
                delivery: components["schemas"]["DeliveryId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The delivery, which is pending */
            202: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WebhookDelivery"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_blob: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description Of the bytes that were uploaded. */
                sha256: components["schemas"]["Sha256"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Their uses in all templates and rooms, and their public URLs */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["BlobReport"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    take_down_blob: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description Of the bytes that were uploaded. */
                sha256: components["schemas"]["Sha256"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TakeDown"];
            };
        };
        responses: {
            /** @description No node serves them any more */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PublicUrls"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    purge_template: {
        parameters: {
            query?: never;
            header?: {
                /** @description Once the request has succeeded, repeating it with this key gets the same answer for 24 hours. */
                "Idempotency-Key"?: string;
            };
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is gone */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    openapi: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The OpenAPI document */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": unknown;
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_look: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The end of a room's `url`. */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The look */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Look"];
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_look_css: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The end of a room's `url`. */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The stylesheet */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/css": string;
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_room_picture: {
        parameters: {
            query?: {
                /** @description 256, 640, 1280 or 2560: asks for a raster image as an upright WebP, at most this wide. */
                w?: number;
            };
            header?: never;
            path: {
                /** @description The end of a room's `url`. */
                key: string;
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The picture */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/webp": components["schemas"]["Binary"];
                };
            };
            /** @description The part that `Range` asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/webp": components["schemas"]["Binary"];
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_theme: {
        parameters: {
            query?: {
                /** @description In place of the live revision: any that has been live, and was not withdrawn. */
                revision?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The theme */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Theme"];
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_theme_css: {
        parameters: {
            query?: {
                /** @description In place of the live revision: any that has been live, and was not withdrawn. */
                revision?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The stylesheet */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/css": string;
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_theme_tokens: {
        parameters: {
            query?: {
                /** @description In place of the live revision: any that has been live, and was not withdrawn. */
                revision?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Its colours, sizes and fonts */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, unknown>;
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_theme_zip: {
        parameters: {
            query?: {
                /** @description In place of the live revision: any that has been live, and was not withdrawn. */
                revision?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description `theme.json` and the files */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": components["schemas"]["Binary"];
                };
            };
            /** @description The part that `Range` asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": components["schemas"]["Binary"];
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_theme_file: {
        parameters: {
            query?: {
                /** @description 256, 640, 1280 or 2560: asks for a raster image as an upright WebP, at most this wide. */
                w?: number;
            };
            header?: never;
            path: {
                /** @description The template's id, or its slug. */
                id: string;
                sha256: components["schemas"]["Sha256"];
                /** @description The file's path, slashes included. */
                path: components["schemas"]["AssetPath"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file, which never changes */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": components["schemas"]["Binary"];
                };
            };
            /** @description The part that `Range` asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": components["schemas"]["Binary"];
                };
            };
            /** @description The link was relative to a folder, or to another file such as a Lottie animation */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    list_themes: {
        parameters: {
            query?: {
                /** @description Only the themes that have exactly this tag. */
                tag?: string;
                /** @description The most items to return. */
                limit?: number;
                /** @description The `next_cursor` of the page before. */
                cursor?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_CatalogueEntry"];
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_image: {
        parameters: {
            query?: {
                /** @description 256, 640, 1280 or 2560: asks for a raster image as an upright WebP, at most this wide. */
                w?: number;
            };
            header?: never;
            path: {
                /** @description Of the bytes that were uploaded. */
                sha256: components["schemas"]["Sha256"];
                /** @description Such as `png`. */
                extension: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The image, which never changes */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/*": components["schemas"]["Binary"];
                };
            };
            /** @description The part that `Range` asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/*": components["schemas"]["Binary"];
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_preview: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The end of a preview's `url`. */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The theme */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Theme"];
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_preview_css: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The end of a preview's `url`. */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The stylesheet */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/css": string;
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_preview_tokens: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The end of a preview's `url`. */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Its colours, sizes and fonts */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": Record<string, unknown>;
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_preview_zip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @description The end of a preview's `url`. */
                key: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description `theme.json` and the files */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": components["schemas"]["Binary"];
                };
            };
            /** @description The part that `Range` asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/zip": components["schemas"]["Binary"];
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_preview_image: {
        parameters: {
            query?: {
                /** @description 256, 640, 1280 or 2560: asks for a raster image as an upright WebP, at most this wide. */
                w?: number;
            };
            header?: never;
            path: {
                /** @description The end of a preview's `url`. */
                key: string;
                sha256: components["schemas"]["Sha256"];
                extension: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The image, as it will be published */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/*": components["schemas"]["Binary"];
                };
            };
            /** @description The part that `Range` asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "image/*": components["schemas"]["Binary"];
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_preview_file: {
        parameters: {
            query?: {
                /** @description 256, 640, 1280 or 2560: asks for a raster image as an upright WebP, at most this wide. */
                w?: number;
            };
            header?: never;
            path: {
                /** @description The end of a preview's `url`. */
                key: string;
                id: components["schemas"]["TemplateId"];
                sha256: components["schemas"]["Sha256"];
                /** @description The file's path, slashes included. */
                path: components["schemas"]["AssetPath"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The file, as it will be published */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": components["schemas"]["Binary"];
                };
            };
            /** @description The part that `Range` asked for */
            206: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "*/*": components["schemas"]["Binary"];
                };
            };
            /** @description The link was relative to a folder, or to another file such as a Lottie animation */
            302: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_client: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One ES module, with no dependencies */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/javascript": string;
                };
            };
            /** @description It has not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    get_client_types: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description TypeScript declarations */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description They have not changed */
            304: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It is */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    readiness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description It can */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Readiness"];
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
    metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The metrics */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/openmetrics-text": string;
                };
            };
            /** @description A problem. Its `code` says which. */
            default: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
        };
    };
}
