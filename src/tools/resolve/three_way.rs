//! Three-way merges of the small parts of an entry of a translation file: single values and
//! comments. Each takes what the sides of a git merge have, and what their common ancestor had.

/// Merges a single value. Returns the first of `values` that differs from the `ancestors`, or the
/// first of all if none does.
pub(super) fn merge_value<T: PartialEq + Copy>(values: &[T], ancestors: &[T]) -> Option<T> {
    let changed = values.iter().find(|value| !ancestors.contains(value));
    changed.or(values.first()).copied()
}

/// Merges each side's list of comment lines. The result has the lines of all `sides`, in order and
/// without repeating an earlier side's, except those of the `ancestors` that any side has deleted.
pub(super) fn merge_comments<'a>(sides: &[Vec<&'a str>], ancestors: &[&str]) -> Vec<&'a str> {
    let is_deleted = |comment: &&str| {
        ancestors.contains(comment) && sides.iter().any(|side| !side.contains(comment))
    };
    let mut merged: Vec<&str> = Vec::new();
    for side in sides {
        let new: Vec<&str> = side
            .iter()
            .copied()
            .filter(|comment| !merged.contains(comment) && !is_deleted(comment))
            .collect();
        merged.extend(new);
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_keep_both_sides_additions_and_either_sides_deletions() {
        let ours = vec!["# kept", "# ours", "# deleted by them"];
        let theirs = vec!["# deleted by us", "# kept", "# theirs"];
        let ancestor = ["# deleted by us", "# kept", "# deleted by them"];
        assert_eq!(
            merge_comments(&[ours, theirs], &ancestor),
            ["# kept", "# ours", "# theirs"]
        );
    }
}
