use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;

const STAGGER: Duration = Duration::from_millis(50);

/// Starts the attempts a moment apart, or as soon as one fails, and drops the rest once one works.
///
/// If none does, the errors come in the order of the attempts.
pub(crate) async fn first_success<T, E, F>(attempts: Vec<F>) -> Result<T, Vec<E>>
where
    F: Future<Output = Result<T, E>>,
{
    let mut errors: Vec<_> = attempts.iter().map(|_| None).collect();
    let mut waiting = attempts.into_iter().enumerate();
    let mut running = FuturesUnordered::new();
    loop {
        if let Some((index, attempt)) = waiting.next() {
            running.push(async move { (index, attempt.await) });
        }
        tokio::select! {
            biased;
            finished = running.next() => match finished {
                Some((_, Ok(value))) => return Ok(value),
                Some((index, Err(error))) => errors[index] = Some(error),
                None => break,
            },
            () = crate::rt::sleep(STAGGER), if waiting.len() > 0 => {}
        }
    }
    Err(errors.into_iter().flatten().collect())
}
