//! The server on loopback. The extension waits only half a second, so a task is answered first and stored later.

use std::io::{ErrorKind, Read};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use olymp_formats::Task;
use oxhttp::Server;
use oxhttp::model::header::{CONNECTION, ORIGIN};
use oxhttp::model::{Body, HeaderValue, Method, Request, Response, StatusCode};

const MAX_BODY_MIB: u64 = 16;
const MAX_CONNECTIONS: usize = 64;
const PATIENCE: Duration = Duration::from_secs(10);
/// A browser puts its origin on every POST, so a web page cannot pretend to be an extension.
const EXTENSION_ORIGINS: [&str; 3] = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// Gives the port, and a channel with each task or the reason why a request was refused. For port 0, the system chooses.
pub fn start(port: u16) -> Result<(u16, Receiver<Result<Task>>)> {
    let (port, addresses) = free_addresses(port)?;
    let (sender, arrivals) = channel();
    let mut server = Server::new(move |request| {
        let mut response = Response::new(Body::empty());
        // cph's submitter asks every few seconds, which is not worth a warning.
        if request.method() == Method::POST {
            let arrival = match read_task(request) {
                Ok(task) => Ok(task),
                Err((status, why)) => {
                    *response.status_mut() = status;
                    Err(anyhow!("refused a request: {why}"))
                }
            };
            // Sending fails only when `listen` is ending.
            let _ = sender.send(arrival);
        } else {
            *response.status_mut() = StatusCode::METHOD_NOT_ALLOWED;
        }
        // Otherwise the server would read the rest of a refused body, however long, before it answers.
        *request.body_mut() = Body::empty();
        for headers in [request.headers_mut(), response.headers_mut()] {
            headers.insert(CONNECTION, HeaderValue::from_static("close"));
        }
        response
    });
    for address in addresses {
        server = server.bind((address, port));
    }
    server
        .with_global_timeout(PATIENCE)
        .with_max_concurrent_connections(MAX_CONNECTIONS)
        .spawn()
        .with_context(|| format!("cannot listen on port {port}"))?;
    Ok((port, arrivals))
}

/// `localhost` may mean either address, and a machine may lack the second.
fn free_addresses(mut port: u16) -> Result<(u16, Vec<IpAddr>)> {
    let mut addresses = Vec::new();
    for address in [IpAddr::from(Ipv4Addr::LOCALHOST), Ipv6Addr::LOCALHOST.into()] {
        match TcpListener::bind((address, port)) {
            Ok(probe) => {
                port = probe.local_addr()?.port();
                addresses.push(address);
            }
            Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
                "port {port} is taken, perhaps by another `olymp listen` or by an editor; end that, or pass --port \
                 with another that Competitive Companion sends to: 1327, 4244, 6174, 10042, 10043, 10045 or 27121"
            ),
            Err(_) if address.is_ipv6() => {}
            Err(error) => bail!("cannot listen on port {port}: {error}"),
        }
    }
    Ok((port, addresses))
}

fn read_task(request: &mut Request<Body>) -> Result<Task, (StatusCode, String)> {
    if let Some(origin) =
        request.headers().get(ORIGIN).map(|origin| String::from_utf8_lossy(origin.as_bytes()))
        && !EXTENSION_ORIGINS.iter().any(|start| origin.starts_with(start))
    {
        return Err((StatusCode::FORBIDDEN, format!("it came from the web page {origin}")));
    }
    let (most, mut body) = (MAX_BODY_MIB << 20, Vec::new());
    let unreadable =
        |why: String| (StatusCode::BAD_REQUEST, format!("it is no task of Competitive Companion: {why}"));
    let stated = request.body().len().unwrap_or(0);
    if stated <= most {
        request
            .body_mut()
            .take(most + 1)
            .read_to_end(&mut body)
            .map_err(|error| unreadable(error.to_string()))?;
    }
    if stated.max(body.len() as u64) > most {
        return Err((StatusCode::PAYLOAD_TOO_LARGE, format!("it is over {MAX_BODY_MIB} MiB")));
    }
    serde_json::from_slice(&body).map_err(|error| unreadable(error.to_string()))
}
