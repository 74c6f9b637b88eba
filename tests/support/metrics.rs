//! Reads Prometheus text.

/// The sum of the samples called `themekeep_{name}` that have all of `labels`, each as `a="b"`.
pub fn sum(text: &str, name: &str, labels: &[&str]) -> f64 {
    let name = format!("themekeep_{name}");
    let samples = text.lines().filter_map(|line| line.rsplit_once(' '));
    samples
        .filter(|(series, _)| series.split('{').next() == Some(&name))
        .filter(|(series, _)| labels.iter().all(|label| series.contains(label)))
        .map(|(_, value)| value.parse::<f64>().unwrap())
        .reduce(|total, value| total + value)
        .unwrap_or_else(|| panic!("there is no {name} with {labels:?} in:\n{text}"))
}
