//! Just enough of a WebSocket client (RFC 6455), for the same reason as in `http.rs`.

use tokio::io::{AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::Outcome;
use crate::http::Http;

/// The first byte of a frame that is a whole message.
const TEXT: u8 = 0x81;
const PING: u8 = 0x89;
const PONG: u8 = 0x8a;
const MASKED: u8 = 0x80;
/// In the place of a length, these say that it follows in two bytes, or in eight.
const MEDIUM: u8 = 126;
const LONG: u8 = 127;
/// A mask guards proxies from a browser's scripts, and neither is here.
const MASK: [u8; 4] = *b"load";

pub(crate) struct Socket {
    stream: BufReader<TcpStream>,
    message: Vec<u8>,
}

impl Socket {
    pub(crate) async fn open(address: &str, route: &str) -> Outcome<Socket> {
        let request = format!(
            "GET {route} HTTP/1.1\r\nHost: {address}\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: Y3V0Y2FyZCdzIGRyaXZlcg==\r\n\r\n"
        );
        let stream = Http::to(address).await?.upgrade(&request).await?;
        Ok(Socket { stream, message: Vec::new() })
    }

    pub(crate) async fn send(&mut self, text: &str) -> Outcome {
        self.stream.write_all(&frame(TEXT, text.as_bytes())?).await?;
        Ok(())
    }

    /// The next text from the server.
    pub(crate) async fn next(&mut self) -> Outcome<&str> {
        loop {
            let [kind, length] = self.stream.read_u16().await?.to_be_bytes();
            let length = match length {
                MEDIUM => self.stream.read_u16().await?.into(),
                LONG => self.stream.read_u64().await?.try_into()?,
                short => short.into(),
            };
            self.message.resize(length, 0);
            self.stream.read_exact(&mut self.message).await?;
            match kind {
                TEXT => return Ok(str::from_utf8(&self.message)?),
                PING => self.stream.write_all(&frame(PONG, &self.message)?).await?,
                _ => return Err(format!("a socket sent {kind:#x}: {:?}", self.message).into()),
            }
        }
    }
}

fn frame(kind: u8, payload: &[u8]) -> Outcome<Vec<u8>> {
    let mut frame = Vec::with_capacity(8 + payload.len());
    match u8::try_from(payload.len()) {
        Ok(short) if short < MEDIUM => frame.extend([kind, MASKED | short]),
        _ => {
            frame.extend([kind, MASKED | MEDIUM]);
            frame.extend(u16::try_from(payload.len())?.to_be_bytes());
        }
    }
    frame.extend(MASK);
    frame.extend(payload.iter().enumerate().map(|(place, byte)| byte ^ MASK[place % 4]));
    Ok(frame)
}
