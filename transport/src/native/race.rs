use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;

const STAGGER: Duration = Duration::from_millis(50);

/// Starts the attempts a moment apart, or as soon as one fails, and drops the rest once one works.
///
/// If none does, the errors come in the order of the attempts.
pub(super) async fn first_success<T, E, F>(attempts: Vec<F>) -> Result<T, Vec<E>>
where
    F: Future<Output = Result<T, E>>,
{
    let mut waiting = attempts.into_iter().enumerate();
    let mut running = FuturesUnordered::new();
    let mut errors = Vec::new();
    loop {
        if let Some((index, attempt)) = waiting.next() {
            running.push(async move { (index, attempt.await) });
        }
        tokio::select! {
            biased;
            finished = running.next() => match finished {
                Some((_, Ok(value))) => return Ok(value),
                Some((index, Err(error))) => errors.push((index, error)),
                None => break,
            },
            () = crate::rt::sleep(STAGGER), if waiting.len() > 0 => {}
        }
    }
    errors.sort_by_key(|(index, _)| *index);
    Err(errors.into_iter().map(|(_, error)| error).collect())
}
