//! The merge of one file. The server, an upload's retry and `pull` all decide by this.

/// What one path holds on each side: a file's content, or nothing.
#[derive(Clone, Copy, Debug)]
pub struct Sides<T> {
    /// What you started from.
    pub base: Option<T>,
    /// What you have chosen to replace. It is `base`, unless you have seen a conflict since.
    pub seen: Option<T>,
    pub theirs: Option<T>,
    pub yours: Option<T>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Both sides have the same. Unlike two equal values, two equal files are no clash.
    Same,
    /// You only restate the base, so their change stays.
    KeepTheirs,
    TakeYours,
    Clash,
}

pub fn decide<T: PartialEq>(Sides { base, seen, theirs, yours }: &Sides<T>) -> Verdict {
    if yours == theirs {
        Verdict::Same
    } else if yours == base {
        Verdict::KeepTheirs
    } else if theirs == seen {
        Verdict::TakeYours
    } else {
        Verdict::Clash
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_was_seen_is_replaced() {
        for (sides, verdict) in [
            ("aaab", Verdict::TakeYours),
            ("aaa-", Verdict::TakeYours),
            ("aabb", Verdict::Same),
            ("aaba", Verdict::KeepTheirs),
            ("--b-", Verdict::KeepTheirs),
            ("aa-a", Verdict::KeepTheirs),
            ("aabc", Verdict::Clash),
            ("aab-", Verdict::Clash),
            ("abbc", Verdict::TakeYours),
            ("abba", Verdict::KeepTheirs),
            ("abdc", Verdict::Clash),
        ] {
            let side = |index| sides.chars().nth(index).filter(|content| *content != '-');
            let [base, seen, theirs, yours] = [0, 1, 2, 3].map(side);
            assert_eq!(decide(&Sides { base, seen, theirs, yours }), verdict, "{sides}");
        }
    }
}
