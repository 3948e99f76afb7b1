//! Just enough HTTP, so that the driver costs little of the machine that it measures.

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::Outcome;

pub(crate) const PIT_TOKEN: &str = "the load driver's token";

/// A connection that is kept alive.
pub(crate) struct Http(BufReader<TcpStream>);

impl Http {
    pub(crate) async fn to(address: &str) -> Outcome<Http> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Http(BufReader::new(stream)))
    }

    /// Posts as the pit boss, and returns one text from the answer.
    pub(crate) async fn post(&mut self, route: &str, body: &Value, field: &str) -> Outcome<String> {
        let answer = self.send(PIT_TOKEN, "POST", route, body).await?;
        Ok(answer[field].as_str().ok_or(field)?.to_owned())
    }

    /// Calls a route of the API with a token.
    pub(crate) async fn send(
        &mut self,
        token: &str,
        method: &str,
        route: &str,
        body: &Value,
    ) -> Outcome<Value> {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let head = format!(
            "Host: localhost\r\nAuthorization: Bearer {token}\r\nContent-Length: {}",
            body.len()
        );
        let request = format!("{method} /api/v1{route} HTTP/1.1\r\n{head}\r\n\r\n{body}");
        Ok(serde_json::from_slice(&self.call(&request).await?)?)
    }

    /// Sends the start of a request, and keeps the connection.
    pub(crate) async fn begin(mut self, start: &str) -> Outcome<Http> {
        self.0.write_all(start.as_bytes()).await?;
        Ok(self)
    }

    /// The body of an answer that must be 200.
    pub(crate) async fn call(&mut self, request: &str) -> Outcome<Vec<u8>> {
        let head = self.ask(request).await?;
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.ok_or("an answer has no length")?.parse()?];
        self.0.read_exact(&mut body).await?;
        if head.starts_with("HTTP/1.1 200") {
            Ok(body)
        } else {
            Err(String::from_utf8(body)?.into())
        }
    }

    /// The connection, after a request that the server must answer by switching protocols.
    pub(crate) async fn upgrade(mut self, request: &str) -> Outcome<BufReader<TcpStream>> {
        let head = self.ask(request).await?;
        if head.starts_with("HTTP/1.1 101") {
            Ok(self.0)
        } else {
            Err(format!("a socket was refused: {head}").into())
        }
    }

    /// Sends a request, and reads the head of its answer.
    async fn ask(&mut self, request: &str) -> Outcome<String> {
        self.0.write_all(request.as_bytes()).await?;
        let mut head = String::with_capacity(1024);
        while self.0.read_line(&mut head).await? > "\r\n".len() {}
        Ok(head)
    }
}
