//! Runs a command on a host.

use std::borrow::Cow;
use std::fmt;
use std::time::Duration;

use juju_api_transport::rt::timeout;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite};

use super::{Route, Session};
use crate::error::invalid;
use crate::types::Secret;
use crate::{Error, ErrorKind, Result};

pub(super) const CHUNK_SIZE: usize = 32 << 10;
/// How much of each stream [`Session::run`] holds in memory.
const MAX_OUTPUT_MIB: u64 = 256;

/// A program and its arguments. An array of strings alone is enough. `Debug` shows neither them nor the input.
///
/// Each argument reaches the program as it is. No shell expands it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Command {
    words: Secret<Vec<String>>,
    input: Secret<Vec<u8>>,
    timeout: Option<Duration>,
    allows_failure: bool,
}

impl Command {
    /// Runs this program.
    pub fn new(program: impl Into<String>) -> Self {
        Self::from([program])
    }

    /// Runs a script with `sh`. Its [arguments](Self::arg) are `$1`, `$2` and so on.
    pub fn shell(script: impl Into<String>) -> Self {
        Self::from(["sh", "-c"]).arg(script).arg("sh")
    }

    /// Adds an argument.
    pub fn arg(mut self, argument: impl Into<String>) -> Self {
        self.words.expose_mut().push(argument.into());
        self
    }

    /// Adds arguments.
    pub fn args(self, arguments: impl IntoIterator<Item = impl Into<String>>) -> Self {
        arguments.into_iter().fold(self, Self::arg)
    }

    /// Sets its standard input. The default is none.
    pub fn input(self, input: impl Into<Vec<u8>>) -> Self {
        Self { input: input.into().into(), ..self }
    }

    /// Stops waiting after this long, and closes its input and output. The default is no limit.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Takes an exit code other than 0 for a result, and not for an error.
    pub fn allow_failure(self) -> Self {
        Self { allows_failure: true, ..self }
    }

    fn words(&self) -> Result<&[String]> {
        let words = self.words.expose();
        if words.first().is_none_or(String::is_empty) || words.iter().any(|word| word.contains('\0')) {
            return Err(invalid("a command needs a program, and no argument may hold a NUL"));
        }
        Ok(words)
    }
}

impl<T: Into<String>, const N: usize> From<[T; N]> for Command {
    fn from(words: [T; N]) -> Self {
        Self { words: Secret::default(), input: Secret::default(), timeout: None, allows_failure: false }.args(words)
    }
}

/// How a command ended. Neither `Debug` nor `Display` shows its output, which may hold passwords.
///
/// An exit code other than 0 comes as an error of kind [`Failed`](crate::ErrorKind::Failed), from which
/// [`downcast_ref`](Error::downcast_ref) returns this.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    exit_code: i32,
    stdout: Secret<Vec<u8>>,
    stderr: Secret<Vec<u8>>,
}

impl Output {
    /// Returns the exit code.
    pub fn exit_code(&self) -> i32 {
        self.exit_code
    }

    /// Returns the standard output, with `�` for what is not UTF-8.
    pub fn stdout(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.stdout_bytes())
    }

    /// Returns the standard error, with `�` for what is not UTF-8.
    pub fn stderr(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.stderr_bytes())
    }

    /// Returns whether the exit code is 0.
    pub fn is_success(&self) -> bool {
        self.exit_code == 0
    }

    /// Returns the standard error as it was written.
    pub fn stderr_bytes(&self) -> &[u8] {
        self.stderr.expose()
    }

    /// Returns the standard output as it was written.
    pub fn stdout_bytes(&self) -> &[u8] {
        self.stdout.expose()
    }
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the command ended with exit code {}", self.exit_code)
    }
}

impl std::error::Error for Output {}

impl Session {
    /// Runs a command to its end, and returns its output.
    ///
    /// # Errors
    ///
    /// An exit code other than 0 is [`Failed`](crate::ErrorKind::Failed), and the error holds the [`Output`]. Over 256
    /// MiB of output is [`TooLarge`](crate::ErrorKind::TooLarge): use [`stream`](Self::stream) for that. A lost
    /// connection is [`Disconnected`](crate::ErrorKind::Disconnected).
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use juju_api::model::ssh::Command;
    /// # async fn example(session: juju_api::model::ssh::Session) -> juju_api::Result<()> {
    /// let sorted = session.run(Command::new("sort").input("b\na\n")).await?;
    /// assert_eq!(sorted.stdout(), "a\nb\n");
    /// # Ok(()) }
    /// ```
    pub async fn run(&self, command: impl Into<Command>) -> Result<Output> {
        let command = command.into();
        let ((stdout_writer, stdout), (stderr_writer, stderr)) =
            (tokio::io::duplex(CHUNK_SIZE), tokio::io::duplex(CHUNK_SIZE));
        let running = self.exchange(&command, tokio::io::empty(), stdout_writer, stderr_writer);
        let (exit_code, stdout, stderr) = tokio::try_join!(running, capture(stdout), capture(stderr))?;
        self.judge(&command, Output { exit_code, stdout, stderr })
    }

    /// Runs a command with its streams connected to these, and returns its exit code. It takes constant memory.
    ///
    /// # Errors
    ///
    /// Fails as [`run`](Self::run) does, with no output in the error and no limit on its size, or if one of the streams
    /// fails.
    ///
    /// # Examples
    ///
    /// ```no_run
    /// # use tokio::io::{empty, stderr, stdout};
    /// # async fn example(session: juju_api::model::ssh::Session) -> juju_api::Result<()> {
    /// session.stream(["journalctl", "--follow"], empty(), stdout(), stderr()).await?;
    /// # Ok(()) }
    /// ```
    pub async fn stream(
        &self,
        command: impl Into<Command>,
        stdin: impl AsyncRead + Unpin,
        stdout: impl AsyncWrite + Unpin,
        stderr: impl AsyncWrite + Unpin,
    ) -> Result<i32> {
        let command = command.into();
        let exit_code = self.exchange(&command, stdin, stdout, stderr).await?;
        let output = Output { exit_code, stdout: Secret::default(), stderr: Secret::default() };
        self.judge(&command, output).map(|output| output.exit_code)
    }

    fn judge(&self, command: &Command, output: Output) -> Result<Output> {
        if output.is_success() || command.allows_failure {
            return Ok(output);
        }
        Err(Error::new(ErrorKind::Failed, output).context(&self.host).with_applied(true))
    }

    pub(super) async fn exchange(
        &self,
        command: &Command,
        stdin: impl AsyncRead + Unpin,
        stdout: impl AsyncWrite + Unpin,
        stderr: impl AsyncWrite + Unpin,
    ) -> Result<i32> {
        let (words, stdin) = (command.words()?, command.input.expose().as_slice().chain(stdin));
        let running = async {
            match &*self.route {
                Route::Ssh(link) => link.exec(words, self.as_root, stdin, stdout, stderr).await,
                Route::Pod(pod) => pod.exec(words, stdin, stdout, stderr).await,
            }
        };
        let limit = command.timeout.unwrap_or(Duration::MAX);
        let late = |_| {
            Err(Error::msg(ErrorKind::Timeout, format!("the command has not ended after {limit:?}")).with_applied(true))
        };
        let ended = timeout(limit, running).await.unwrap_or_else(late);
        ended.map(u32::cast_signed).map_err(|error| error.context(&self.host))
    }
}

pub(super) async fn capture(stream: impl AsyncRead + Unpin) -> Result<Secret<Vec<u8>>> {
    let (mut bytes, limit) = (Vec::new(), MAX_OUTPUT_MIB << 20);
    match stream.take(limit + 1).read_to_end(&mut bytes).await {
        Ok(size) if size as u64 <= limit => Ok(bytes.into()),
        _ => {
            let message = format!("the command's output is over {MAX_OUTPUT_MIB} MiB; use `stream`");
            Err(Error::msg(ErrorKind::TooLarge, message).with_applied(true))
        }
    }
}
