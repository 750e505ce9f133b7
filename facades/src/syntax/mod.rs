//! The CLI's small syntaxes, each as `FromStr` and `Display`.

mod base;
mod channel;
mod constraints;
mod device;
mod endpoint;
mod offer_url;
mod placement;
mod size;
mod storage;

pub use channel::{Channel, Risk};
pub use endpoint::RelationEnd;
pub use offer_url::OfferUrl;

/// Asserts that each text is refused for a reason that holds the words beside it.
#[cfg(test)]
fn assert_refused<T>(cases: &[(&str, &str)])
where
    T: std::str::FromStr<Err = crate::tags::ParseError> + std::fmt::Debug,
{
    for (text, reason) in cases {
        let error = text.parse::<T>().expect_err(text);
        assert!(error.reason().contains(reason), "{error}");
    }
}
