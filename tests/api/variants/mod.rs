//! Variants follow their parent, and keep what is their own.

mod calls;
mod families;
mod files;
mod ownership;
mod updates;

use crate::support::site::{Backend, Site};

on_both!(variants_follow_their_parent_and_keep_what_is_their_own);

/// One deployment serves them all, since starting it takes longer than they do.
async fn variants_follow_their_parent_and_keep_what_is_their_own(backend: Backend) {
    let site = Site::start(backend).await;
    ownership::every_kind_of_write_is_recorded(&site).await;
    ownership::undo_and_restore_take_ownership_back(&site).await;
    ownership::a_reset_takes_only_what_its_author_saw(&site).await;
    updates::an_update_is_told_first_and_answered_once(&site).await;
    updates::one_variant_stops_them_all(&site).await;
    updates::no_edit_that_races_an_update_or_a_reset_is_lost(&site).await;
    files::files_follow_the_rules_of_fields(&site).await;
    files::no_variant_names_a_file_that_it_lacks(&site).await;
    files::an_uploaded_picture_outlasts_the_parents(&site).await;
    files::a_variant_leaves_and_comes_back(&site).await;
    families::a_template_gets_and_loses_a_parent(&site).await;
    families::racing_requests_close_no_loop(&site).await;
    families::variants_outlive_their_parent(&site).await;
    families::a_backup_keeps_lineages_across_the_gap(&site, backend).await;
}
