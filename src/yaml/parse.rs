//! The settings and limits of the YAML library, and its errors in words that quote nothing.

use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{DuplicateKeyPolicy, Error, NonFiniteFloatPolicy, Options};

use super::node::Node;
use crate::text_file::FileError;

const MAX_DEPTH: usize = 32;
/// Aliases and merges (`<<`) are the only way in which a small file can make a large value.
const MAX_COPIED_VALUES: usize = 250_000;
const MAX_EXPANDED_MIB: usize = 64;

/// Returns the first document, if there is one.
pub(super) fn first_document(text: &str) -> Result<Option<Node>, FileError> {
    let first = serde_saphyr::iter_from_str_with_options(text, options()).next();
    first.transpose().map_err(|error| explain(text, &error))
}

/// Returns every document. The text must not start with a byte-order mark.
pub(crate) fn documents(text: &str) -> Result<Vec<Node>, FileError> {
    let documents = serde_saphyr::iter_from_str_with_options(text, options());
    documents.collect::<Result<_, _>>().map_err(|error| explain(text, &error))
}

fn options() -> Options {
    serde_saphyr::options! {
        // The size of the file already bounds the counts that have no limit here.
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_total_scalar_bytes: MAX_EXPANDED_MIB << 20,
            max_recorded_anchor_bytes: MAX_EXPANDED_MIB << 20,
            max_recorded_anchor_events: MAX_COPIED_VALUES,
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_aliases: usize::MAX,
            max_anchors: usize::MAX,
            max_merge_keys: usize::MAX,
            enforce_alias_anchor_ratio: false,
        },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_COPIED_VALUES },
        duplicate_keys: DuplicateKeyPolicy::PassThrough,
        // As in libyaml, of which Juju's reader is a port.
        bom_inside_document_as_content: true,
        ignore_binary_tag_for_string: true,
        non_finite_float_policy: NonFiniteFloatPolicy::PassThrough,
        null_as_string: true,
        skip_null_documents: false,
        emit_comments: false,
        with_snippet: false,
    }
}

/// The library's own messages may quote a value, so only those of its parser are used.
fn explain(text: &str, error: &Error) -> FileError {
    let line = error.location().map(|location| location.line() as usize).filter(|line| *line > 0);
    let too_many_copies = || format!("aliases and merges copy more than the limit of {MAX_COPIED_VALUES} values");
    let cause = match error.original_error() {
        Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => {
            format!("nesting is over the limit of {MAX_DEPTH} levels")
        }
        Error::Budget { breach: BudgetBreach::RecordedAnchorEvents { .. }, .. }
        | Error::AliasReplayLimitExceeded { .. } => too_many_copies(),
        Error::Budget { breach: BudgetBreach::Documents { .. }, .. } => "it has too many documents".to_owned(),
        Error::Budget { .. } => format!("aliases expand it past the limit of {MAX_EXPANDED_MIB} MiB"),
        Error::RecursiveReferencesRequireWeakTypes { .. } => "an alias cannot be inside what it refers to".to_owned(),
        Error::UnknownAnchor { .. } => {
            "invalid YAML: an alias has no anchor; quote a value that starts with `*`".into()
        }
        Error::MergeValueNotMapOrSeqOfMaps { .. } => "only a map can be merged with `<<`".to_owned(),
        Error::ExternalMessage { msg, .. } => match line.and_then(|line| no_break_space_near(text, line)) {
            Some(line) => {
                return FileError::new("invalid YAML: replace the no-break space with a plain one").on_line(line);
            }
            None => format!("invalid YAML: {msg}"),
        },
        _ => "invalid YAML: a key is not a string, or a `!!` tag is wrong or not supported".to_owned(),
    };
    FileError::new(cause).on_line(line)
}

/// Text pasted from a web page has no-break spaces. They look like spaces, and the parser fails only on the next line.
fn no_break_space_near(text: &str, line: usize) -> Option<usize> {
    let mut near = text.lines().zip(1..=line).skip(line.saturating_sub(2));
    near.find(|(text, _)| text.contains('\u{a0}')).map(|(_, line)| line)
}
