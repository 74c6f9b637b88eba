//! `web/e2e/colors.test.ts` compares many more spellings with a browser.

use proptest::prelude::*;

use super::Color;

#[test]
fn colours_have_the_values_that_css_gives_them() {
    for (text, hex) in [
        ("#0008", "#00000088"),
        (" RebeccaPurple\n", "#663399"),
        ("transparent", "#00000000"),
        ("rgba(229, 57, 53, .5)", "#E5393580"),
        ("rgb(300 -1 50% / none)", "#FF008000"),
        ("hsl(0.5turn 100 25)", "#008080"),
        ("oklch(70% 0.4 145)", "#00D200"),
        ("color(display-p3 1 0 0)", "#FF0000"),
        ("color-mix(in srgb, red 25%, transparent)", "#FF000040"),
        ("color-mix(in hsl longer hue, red, blue)", "#00FF00"),
        ("rgb(from #102030 calc(r * 2) g b / 50%)", "#20203080"),
        ("rgb(calc(0 / 0) calc(1 / 0) 0)", "#00FF00"),
    ] {
        assert_eq!(Color::parse(text).map(|it| it.to_string()).as_deref(), Some(hex), "{text}");
    }
}

#[test]
fn what_a_browser_drops_or_takes_from_the_page_is_no_colour() {
    let deep = format!("rgb(calc{}1{} 0 0)", "(".repeat(100_000), ")".repeat(100_000));
    for text in
        ["", "abc", "hsv(0 1 1)", "rgb(1, 2 3)", "rgb(nan 0 0)", "currentcolor", "canvas", &deep]
    {
        assert!(!Color::is_valid(text), "{text}");
    }
}

proptest! {
    /// The stylesheet writes a colour as it is.
    #[test]
    fn a_colour_has_nothing_that_could_end_a_declaration(
        before in "( |\\(|/\\*|#|é)?",
        inside in "(calc\\(|[()+*/;{}\"\\\\é-]| |1|%|e){0,4}",
        after in "[ );}!]?",
    ) {
        let text = format!("{before}rgb(1 2 3{inside}){after}");
        if Color::is_valid(&text) {
            let could_end = text.contains([';', '{', '}', '"', '\\', '!']) || text.contains("/*");
            prop_assert!(!could_end);
            prop_assert_eq!(text.matches('(').count(), text.matches(')').count());
        }
    }
}
