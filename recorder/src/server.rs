//! Serves the page to this machine's browser alone.
//!
//! Whoever can use the page can drive the device. So it listens on loopback only, its address holds a random key, and
//! a request must name this very host and come from this very origin: another site's page, or a name that has been
//! pointed at 127.0.0.1, is refused.

use std::io;
use std::net::Ipv4Addr;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;
use std::time::Duration;

use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use hapscope_datahub::Screen;
use serde::Serialize;
use tokio::sync::{oneshot, watch};

use crate::action::Action;

const POLICY: &str = "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";
/// How long a request for news is held before it is answered with none.
const LONGEST_POLL: Duration = Duration::from_secs(20);
const MOST_WAITING_ACTIONS: usize = 32;

/// What the page shows.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct View {
    pub screen: Arc<Screen>,
    /// Otherwise the app has ended, or another is in front.
    pub is_in_app: bool,
    pub field: Option<Field>,
    pub script: String,
    pub path: String,
    pub notice: Option<Notice>,
    /// Why the script is not saved.
    pub unsaved: Option<String>,
    /// The environment variables that replaying it needs.
    pub secrets: Vec<String>,
}

/// The field that the computer's keyboard types into.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Field {
    pub component: usize,
    pub is_password: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub(crate) struct Notice {
    /// Our own words, which the page translates.
    words: &'static str,
    detail: String,
}

impl Notice {
    pub fn of(words: &'static str) -> Option<Self> {
        Self::about(words, "")
    }

    pub fn about(words: &'static str, detail: impl ToString) -> Option<Self> {
        Some(Self { words, detail: detail.to_string() })
    }
}

#[derive(Clone, Default)]
struct Shown {
    /// Counts the changes, from 1.
    version: u64,
    view: View,
    picture: Option<Arc<[u8]>>,
}

#[derive(Clone)]
struct Shared {
    shown: watch::Receiver<Shown>,
    actions: SyncSender<Action>,
}

pub(crate) struct Server {
    pub url: String,
    shown: watch::Sender<Shown>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    pub fn start(port: u16) -> io::Result<(Self, Receiver<Action>)> {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let (port, key) = (listener.local_addr()?.port(), format!("{:032x}", rand::random::<u128>()));
        let ((shown, watched), (sender, actions)) =
            (watch::channel(Shown::default()), sync_channel(MOST_WAITING_ACTIONS));
        let routes = routes(&key, port, Shared { shown: watched, actions: sender });
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let (stop, stopped) = oneshot::channel();
        let thread = std::thread::spawn(move || {
            runtime.spawn(async { axum::serve(listener, routes).await });
            let _ = runtime.block_on(stopped);
            // The answer to the request that ended the recording is still to be sent.
            runtime.block_on(async { tokio::time::sleep(Duration::from_millis(100)).await });
        });
        let url = format!("http://127.0.0.1:{port}/{key}/");
        Ok((Self { url, shown, stop: Some(stop), thread: Some(thread) }, actions))
    }

    pub fn show(&self, view: View, picture: Option<Arc<[u8]>>) {
        self.shown.send_if_modified(|shown| {
            let is_news = (&shown.view, &shown.picture) != (&view, &picture);
            *shown = Shown { version: shown.version + u64::from(is_news), view, picture };
            is_news
        });
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn routes(key: &str, port: u16, shared: Shared) -> Router {
    let file =
        |kind: &'static str, text: &'static str| get(move || async move { ([(header::CONTENT_TYPE, kind)], text) });
    let at = |name: &str| format!("/{key}/{name}");
    Router::new()
        .route(&at(""), file("text/html; charset=utf-8", include_str!("../web/index.html")))
        .route(&at("page.css"), file("text/css", include_str!("../web/page.css")))
        .route(&at("page.js"), file("text/javascript", include_str!("../web/page.js")))
        .route(&at("keyboard.js"), file("text/javascript", include_str!("../web/keyboard.js")))
        .route(&at("outbox.js"), file("text/javascript", include_str!("../web/outbox.js")))
        .route(&at("words.js"), file("text/javascript", include_str!("../web/words.js")))
        .route(&at("view/{seen}"), get(view))
        .route(&at("picture/{version}"), get(picture))
        .route(&at("action"), post(act))
        .layer(middleware::from_fn_with_state(port, guard))
        .with_state(shared)
}

fn is_own_origin(headers: &HeaderMap, port: u16) -> bool {
    let given = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
    let host = given(header::HOST).unwrap_or_default();
    let is_ours = [format!("127.0.0.1:{port}"), format!("localhost:{port}")].iter().any(|ours| ours == host);
    is_ours && given(header::ORIGIN).is_none_or(|origin| origin == format!("http://{host}"))
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    if !is_own_origin(request.headers(), port) {
        return (StatusCode::FORBIDDEN, "this page is served to its own origin only").into_response();
    }
    let mut response = next.run(request).await;
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::CACHE_CONTROL, "no-store"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Answers once there is a newer view than the one that the page has seen.
async fn view(State(mut shared): State<Shared>, Path(seen): Path<u64>) -> Json<serde_json::Value> {
    let _ = tokio::time::timeout(LONGEST_POLL, shared.shown.wait_for(|shown| shown.version > seen)).await.map(drop);
    let Shown { version, view, picture } = shared.shown.borrow().clone();
    Json(
        serde_json::json!({ "version": version, "screenId": view.screen.id(), "hasPicture": picture.is_some(), "view": view }),
    )
}

async fn picture(State(shared): State<Shared>) -> Response {
    let Some(bytes) = shared.shown.borrow().picture.clone() else { return StatusCode::NOT_FOUND.into_response() };
    let kind = if bytes.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" };
    ([(header::CONTENT_TYPE, kind)], bytes.to_vec()).into_response()
}

async fn act(State(shared): State<Shared>, Json(action): Json<Action>) -> StatusCode {
    shared.actions.try_send(action).map_or(StatusCode::SERVICE_UNAVAILABLE, |()| StatusCode::NO_CONTENT)
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn only_its_own_origin_with_the_key_may_act() {
        let (server, actions) = Server::start(0).unwrap();
        let (host, key) = server.url.trim_start_matches("http://").trim_end_matches('/').split_once('/').unwrap();
        let status = |key: &str, named_host: &str, origin: &str| {
            let mut socket = std::net::TcpStream::connect(host).unwrap();
            let head =
                format!("POST /{key}/action HTTP/1.1\r\nHost: {named_host}\r\nOrigin: {origin}\r\nConnection: close");
            write!(
                socket,
                "{head}\r\nContent-Type: application/json\r\nContent-Length: 15\r\n\r\n{{\"kind\":\"back\"}}"
            )
            .unwrap();
            let mut start = [0; 12];
            socket.read_exact(&mut start).unwrap();
            String::from_utf8_lossy(&start[9..]).into_owned()
        };
        let own = format!("http://{host}");
        assert_eq!(status(key, host, "http://other.example"), "403");
        assert_eq!(status(key, host, "null"), "403");
        assert_eq!(status(key, "other.example", "http://other.example"), "403");
        assert_eq!(status("guess", host, &own), "404");
        assert!(actions.try_recv().is_err());
        assert_eq!(status(key, host, &own), "204");
        assert!(matches!(actions.try_recv(), Ok(Action::Back)));
    }
}
