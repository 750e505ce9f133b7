//! Runs one command on an SSH channel.

use std::sync::Arc;

use juju_api_transport::rt;
use russh::{ChannelMsg, ChannelWriteHalf, client};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};

use super::command::CHUNK_SIZE;
use super::dial::Link;
use crate::{Error, ErrorKind, Result};

impl Link {
    pub async fn exec(
        &self,
        words: &[String],
        as_root: bool,
        mut stdin: impl AsyncRead + Unpin,
        mut stdout: impl AsyncWrite + Unpin,
        mut stderr: impl AsyncWrite + Unpin,
    ) -> Result<u32> {
        // SSH carries one line for the user's shell, so each word is quoted for that.
        let quoted: Vec<_> = words.iter().map(|word| format!("'{}'", word.replace('\'', r"'\''"))).collect();
        let line = format!("{}{}", if as_root { "sudo -n -- " } else { "" }, quoted.join(" "));
        let lost = |error: russh::Error| Error::new(ErrorKind::Disconnected, error);
        let local = |error: std::io::Error| Error::new(ErrorKind::Other, error).context("a stream of the command");
        let channel = self.handle.channel_open_session().await.map_err(lost)?;
        let (mut reader, writer) = channel.split();
        let writer = Arc::new(writer);
        let _close = CloseOnDrop(writer.clone());
        let send = async {
            writer.exec(true, line).await.map_err(lost)?;
            let mut chunk = vec![0; CHUNK_SIZE];
            // A command may end without reading its input, so only `receive` can tell whether it failed.
            while let size @ 1.. = stdin.read(&mut chunk).await.map_err(local)? {
                if writer.data(&chunk[..size]).await.is_err() {
                    break;
                }
            }
            let _ = writer.eof().await;
            std::future::pending().await
        };
        let receive = async {
            let mut end = Err(Error::msg(ErrorKind::Disconnected, "the connection was lost before the command ended"));
            while let Some(message) = reader.wait().await {
                match message {
                    ChannelMsg::Data { data } => pass_on(&data, &mut stdout).await.map_err(local)?,
                    ChannelMsg::ExtendedData { data, .. } => pass_on(&data, &mut stderr).await.map_err(local)?,
                    ChannelMsg::ExitStatus { exit_status } => end = Ok(exit_status),
                    ChannelMsg::ExitSignal { signal_name, .. } => {
                        end =
                            Err(Error::msg(ErrorKind::Failed, format!("the signal {signal_name:?} ended the command")));
                    }
                    ChannelMsg::Failure => return Err(Error::msg(ErrorKind::Refused, "it refuses to run a command")),
                    _ => {}
                }
            }
            end
        };
        let ended: Result<u32> = tokio::select! {
            failure = send => failure,
            end = receive => end,
        };
        ended.map_err(|error| error.with_applied(true))
    }
}

/// A host allows only a few channels at a time, and the library leaves one open when it is dropped.
struct CloseOnDrop(Arc<ChannelWriteHalf<client::Msg>>);

impl Drop for CloseOnDrop {
    fn drop(&mut self) {
        let writer = self.0.clone();
        rt::try_spawn(async move { drop(writer.close().await) });
    }
}

async fn pass_on(data: &[u8], writer: &mut (impl AsyncWrite + Unpin)) -> std::io::Result<()> {
    writer.write_all(data).await?;
    writer.flush().await
}
