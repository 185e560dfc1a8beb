//! Finds the comments that people have written in `locale.yaml`.

use super::revision;
use crate::assets::yaml::edit::line_end;
use crate::diagnostic::Span;
use crate::locale::Catalog;

/// Returns the text of each comment that a person has written in `locale.yaml`, with the byte at
/// which it starts. The tools' own revision comments, such as `# rev 3fa2c1`, are left out.
pub fn comments_in(catalog: &Catalog) -> Vec<(usize, String)> {
    let text = catalog.source().text.as_str();
    let values = catalog
        .entries()
        .flat_map(|entry| entry.record().key_spans());
    let mut values = values.map(|(_, span)| span).collect::<Vec<Span>>();
    values.sort_by_key(|span| span.start);
    let (mut found, mut end) = (Vec::new(), 0);
    for at in memchr::memchr_iter(b'#', text.as_bytes()) {
        let before = values[..values.partition_point(|span| span.start <= at)].last();
        let is_in_value = before.is_some_and(|span| span.contains(&at));
        if at >= end
            && !is_in_value
            && text[..at]
                .chars()
                .next_back()
                .is_none_or(char::is_whitespace)
        {
            end = line_end(text, at);
            let comment = revision::replace(&text[at..end], None);
            let comment = comment.trim_start_matches('#').trim();
            found.extend((!comment.is_empty()).then(|| (at, comment.to_owned())));
        }
    }
    found
}
