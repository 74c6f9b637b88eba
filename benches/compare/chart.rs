//! A bar chart of edits per second, as SVG.

use std::fmt::Write;

use crate::report::figure;

const ROW: usize = 52;
const LEFT: usize = 290;
const LONGEST_BAR: f64 = 330.0;

/// Each item is the work, our rate and the baseline's.
pub fn bars(rates: &[(String, f64, f64)]) -> String {
    let most = rates.iter().map(|(_, ours, baseline)| ours.max(*baseline)).fold(1.0, f64::max);
    let height = 52 + ROW * rates.len();
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {height}" font-family="sans-serif" font-size="13" fill="#1f2328">
<rect width="760" height="{height}" fill="#fff"/>
<text x="16" y="28" font-size="15" font-weight="bold">Durable edits per second</text>
"##
    );
    for (row, (work, ours, baseline)) in rates.iter().enumerate() {
        let top = 48 + ROW * row;
        writeln!(svg, r#"<text x="16" y="{}">{work}</text>"#, top + 23).unwrap();
        for (y, rate, colour, name) in
            [(top, ours, "#4149c4", "Themekeep"), (top + 20, baseline, "#9aa0ad", "baseline")]
        {
            let width = (rate / most * LONGEST_BAR).ceil() as usize;
            writeln!(
                svg,
                r#"<rect x="{LEFT}" y="{y}" width="{width}" height="17" fill="{colour}"/>"#
            )
            .unwrap();
            writeln!(
                svg,
                r#"<text x="{}" y="{}">{} {name}</text>"#,
                LEFT + width + 6,
                y + 13,
                figure(*rate)
            )
            .unwrap();
        }
    }
    svg + "</svg>\n"
}
