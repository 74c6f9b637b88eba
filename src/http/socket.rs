//! A connection that is cut off once its reader has stopped reading, or its head finds no room.
//!
//! Actix has no time limit on writes. Having one here covers every kind of answer.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

use super::head::NextHead;

pub(super) struct Socket {
    pub next_head: NextHead,
    stream: TcpStream,
    stall_timeout: Duration,
    /// Runs while the system takes no more of what is to be sent.
    stall: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    pub fn new(stream: TcpStream, stall_timeout: Duration, next_head: NextHead) -> Self {
        stream.set_nodelay(true).ok();
        Self { next_head, stream, stall_timeout, stall: None }
    }

    fn unless_stalled(
        &mut self,
        context: &mut Context<'_>,
        written: Poll<io::Result<usize>>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        if written.is_ready() {
            self.stall = None;
            return written;
        }
        // A writer is woken only once a third of the buffer is free, and a slow reader may free less.
        // So the buffer is filled before the wait, and any room after it is the reader's doing.
        let socket = SockRef::from(&self.stream);
        if self.stall.is_none()
            && let Ok(sent) = socket.send_vectored(parts)
        {
            return Poll::Ready(Ok(sent));
        }
        let stall = self.stall.get_or_insert_with(|| Box::pin(sleep(self.stall_timeout)));
        ready!(stall.as_mut().poll(context));
        self.stall = None;
        Poll::Ready(socket.send_vectored(parts).map_err(|_| {
            // So that the system, too, lets go of what it has not sent.
            socket.set_linger(Some(Duration::ZERO)).ok();
            io::ErrorKind::TimedOut.into()
        }))
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        ready!(self.next_head.may_grow(context))?;
        let before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.next_head.count(buffer.filled().len() - before);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.unless_stalled(context, written, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, parts);
        self.unless_stalled(context, written, parts)
    }

    /// Otherwise actix would copy each large answer into a buffer that nothing counts.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
