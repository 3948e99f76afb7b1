//! Accepting connections, and counting them for as long as they last.

use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;

use crate::app::App;
use crate::guard::{Connection, Place};

/// Connections that may wait to be accepted, as when a whole casino reconnects.
const BACKLOG: i32 = 4096;
/// Accepted connections that may wait for a thread. A flood waits in the backlog instead, where it
/// is not ahead of the tables' own work.
const AT_THE_DOOR: usize = 4;
/// What the kernel may hold for a client that does not read. Left alone, it grows to megabytes.
const SEND_BUFFER: usize = 128 << 10;
const LARGEST_HEAD: usize = 64 << 10;
/// How long a connection may idle, or take over a request's headers,
const HEAD_PATIENCE: Duration = Duration::from_secs(30);
/// and how long if it is only there to be refused.
const SURPLUS_PATIENCE: Duration = Duration::from_secs(2);

/// Serves whoever connects, for ever.
pub(crate) async fn accept(listener: TcpListener, app: &App, router: Router) -> io::Result<()> {
    SockRef::from(&listener).listen(BACKLOG)?;
    let door = Arc::new(Semaphore::new(AT_THE_DOOR));
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let Some((place, is_surplus)) = app.capacity.admit_connection(peer.ip()) else {
                    continue;
                };
                let connection = Connection { peer, is_surplus };
                let serving =
                    serve(Counted::new(stream, place), connection, app.clone(), router.clone());
                let turn = door.clone().acquire_owned().await;
                tokio::spawn(async {
                    drop(turn);
                    serving.await;
                });
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        }
    }
}

async fn serve(stream: Counted, connection: Connection, app: App, router: Router) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(connection);
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).max_buf_size(LARGEST_HEAD).keep_alive(!connection.is_surplus);
    http.header_read_timeout(if connection.is_surplus { SURPLUS_PATIENCE } else { HEAD_PATIENCE });
    let mut serving = pin!(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    // A client that hangs up or talks nonsense is its own concern.
    tokio::select! {
        _ = &mut serving => {}
        () = app.stopped() => {
            serving.as_mut().graceful_shutdown();
            let _ = serving.await;
        }
    }
}

/// A stream that keeps its place in the count, even once it has become a WebSocket, and that fails
/// when its client takes nothing for too long.
struct Counted {
    stream: TcpStream,
    stall: Option<Pin<Box<tokio::time::Sleep>>>,
    _place: Place,
}

impl Counted {
    const STALL: Duration = Duration::from_secs(10);

    fn new(stream: TcpStream, place: Place) -> Counted {
        // Neither is vital. Without the first, a small frame waits for the last one's receipt.
        let _ = stream.set_nodelay(true);
        let _ = SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER);
        Counted { stream, stall: None, _place: place }
    }

    fn unless_stalled(
        &mut self,
        context: &mut Context<'_>,
        written: Poll<io::Result<usize>>,
    ) -> Poll<io::Result<usize>> {
        if written.is_ready() {
            self.stall = None;
            return written;
        }
        let stall = self.stall.get_or_insert_with(|| Box::pin(tokio::time::sleep(Self::STALL)));
        stall.as_mut().poll(context).map(|()| {
            metrics::counter!("cutcard_shed_total", "limit" => "slow_reader").increment(1);
            Err(io::ErrorKind::TimedOut.into())
        })
    }
}

impl AsyncRead for Counted {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Counted {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write(context, bytes);
        self.unless_stalled(context, written)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, parts);
        self.unless_stalled(context, written)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
