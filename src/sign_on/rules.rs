//! The setting `oidc_rules`: which groups give which rights.

use std::str::FromStr;

use crate::model::{Grant, GrantedRole, Grants, Role};

const EVERYBODY: &str = "*";

#[derive(Debug, thiserror::Error)]
#[error("the rule {rule:?} cannot be read: {why}")]
pub(super) struct BadRule {
    rule: String,
    why: String,
}

struct Rule {
    group: String,
    role: Role,
    grants: Vec<Grant>,
}

impl FromStr for Rule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let halves = text.split_once("=>").map(|(group, rights)| (group.trim(), rights));
        let (group, rights) = halves
            .filter(|(group, _)| !group.is_empty())
            .ok_or("write GROUP => ROLE, or GROUP => COLLECTION=ROLE")?;
        if rights.contains("=>") {
            return Err("put `;` or a line break between rules".to_owned());
        }
        let mut rule = Self { group: group.to_owned(), role: Role::None, grants: Vec::new() };
        for right in rights.split(',').map(str::trim) {
            match right.contains('=') {
                true => rule.grants.push(right.parse()?),
                false => rule.role = rule.role.max(right.parse::<GrantedRole>()?.into()),
            }
        }
        Ok(rule)
    }
}

pub(super) struct Rules(Vec<Rule>);

impl FromStr for Rules {
    type Err = BadRule;

    fn from_str(text: &str) -> Result<Self, BadRule> {
        let rules = text.split([';', '\n']).map(str::trim).filter(|rule| !rule.is_empty());
        let read = |rule: &str| rule.parse().map_err(|why| BadRule { rule: rule.to_owned(), why });
        rules.map(read).collect::<Result<_, _>>().map(Self)
    }
}

impl Rules {
    /// The highest that any matching rule gives, everywhere and in each collection.
    pub fn rights_of(&self, groups: &[&str]) -> (Role, Grants) {
        let matches = |rule: &&Rule| rule.group == EVERYBODY || groups.contains(&&*rule.group);
        let matching = self.0.iter().filter(matches);
        let role = matching.clone().map(|rule| rule.role).max().unwrap_or(Role::None);
        (role, matching.flat_map(|rule| rule.grants.clone()).collect())
    }

    pub fn all_grants(&self) -> Grants {
        self.0.iter().flat_map(|rule| rule.grants.clone()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_names_match_and_the_highest_right_counts() {
        let text = "CN=Design, OU=Groups,DC=example => editor\r\n\
                    /agency/editors => viewer, agency=editor; /agency => agency=viewer;\n\
                    7f3c9a52-1b7e => agency=publisher,default=viewer";
        let rights = |text: &str, groups: &[&str]| {
            let (role, grants) = text.parse::<Rules>().unwrap().rights_of(groups);
            format!("{role}, {grants}")
        };
        for (groups, expected) in [
            (&["CN=Design, OU=Groups,DC=example", "/agency/editors"][..], "editor, agency=editor"),
            (&["/agency", "7f3c9a52-1b7e"], "none, agency=publisher, default=viewer"),
            (&["CN=Design", "/Agency", "/agency/", "*", ""], "none, no grants"),
        ] {
            assert_eq!(rights(text, groups), expected);
        }
        assert_eq!(rights("* => viewer", &[]), "viewer, no grants");
    }

    #[test]
    fn a_rule_that_cannot_be_read_is_named() {
        for bad in [
            "admins",
            "=> admin",
            "a =>",
            "a => app",
            "a => none",
            "a => admin, b => editor",
            "a => Agency=editor",
            "a => agency=owner",
        ] {
            let error = format!("staff => viewer; {bad}").parse::<Rules>().err().unwrap();
            assert_eq!(error.rule, bad);
        }
    }
}
