//! HTTP: requests in, and the answers of the [`Api`] out.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use std::{io, net, thread};

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::{runtime, task, time};

use crate::api::{Answer, Api};
use crate::assets;
use crate::guard::Guard;

/// Enough to change a key of each of 100,000 provinces at once.
const MOST_BYTES: usize = 16 << 20;
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cache-control", "no-store"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

const SUMMARY: HeaderName = HeaderName::from_static("mapwright-summary");

type Response = hyper::Response<Full<Bytes>>;

/// Serves until it is dropped.
pub(crate) struct Server {
    stop: Option<oneshot::Sender<()>>,
    thread: Option<thread::JoinHandle<()>>,
}

impl Server {
    pub(crate) fn start(listener: net::TcpListener, guard: Guard, api: Arc<Api>) -> io::Result<Self> {
        let runtime = runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        runtime.spawn(accept(listener, Arc::new(guard), api));
        let (stop, stopped) = oneshot::channel();
        let thread = thread::Builder::new().spawn(move || {
            let _ = runtime.block_on(stopped);
            // A picture that is being drawn is not waited for.
            runtime.shutdown_background();
        })?;
        Ok(Self { stop: Some(stop), thread: Some(thread) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.stop.take());
        let _ = self.thread.take().map(thread::JoinHandle::join);
    }
}

async fn accept(listener: TcpListener, guard: Arc<Guard>, api: Arc<Api>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely too many are open, and some will time out.
            time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let (guard, api) = (guard.clone(), api.clone());
        let service = service_fn(move |request| {
            let (guard, api) = (guard.clone(), api.clone());
            async move { Ok::<_, Infallible>(respond(request, &guard, api).await) }
        });
        task::spawn(
            http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service),
        );
    }
}

async fn respond(request: Request<Incoming>, guard: &Guard, api: Arc<Api>) -> Response {
    match (guard.admit(&request), request.method()) {
        (Err(reason), _) => refusal(StatusCode::FORBIDDEN, reason),
        (Ok("api"), &Method::POST) => call(request.into_body(), api).await,
        (Ok(name), &Method::GET | &Method::HEAD) => match assets::get(name) {
            Some((kind, text)) => response(kind, text.into_owned()),
            None => refusal(StatusCode::NOT_FOUND, "The editor has no such page."),
        },
        (Ok(_), _) => refusal(StatusCode::METHOD_NOT_ALLOWED, "The editor takes no such request."),
    }
}

async fn call(body: Incoming, api: Arc<Api>) -> Response {
    let body = match Limited::new(body, MOST_BYTES).collect().await {
        Ok(body) => body.to_bytes(),
        Err(cause) if cause.is::<LengthLimitError>() => {
            return refusal(
                StatusCode::PAYLOAD_TOO_LARGE,
                &format!("A request may have {} MiB.", MOST_BYTES >> 20),
            );
        }
        Err(cause) => return refusal(StatusCode::BAD_REQUEST, &cause.to_string()),
    };
    match task::spawn_blocking(move || serde_json::from_slice(&body).map(|request| api.answer(request))).await
    {
        Ok(Ok(Answer::Json(text))) => response("application/json", text),
        Ok(Ok(Answer::Zip { bytes, summary })) => {
            let mut response = response("application/zip", bytes);
            let summary = HeaderValue::try_from(utf8_percent_encode(&summary, NON_ALPHANUMERIC).to_string());
            response.headers_mut().extend(summary.map(|summary| (SUMMARY, summary)));
            response
        }
        Ok(Err(cause)) => {
            refusal(StatusCode::BAD_REQUEST, &format!("The request is not understood: {cause}."))
        }
        Err(cause) => refusal(StatusCode::INTERNAL_SERVER_ERROR, &cause.to_string()),
    }
}

fn response(kind: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(status: StatusCode, reason: &str) -> Response {
    let mut response = response("text/plain; charset=utf-8", reason.to_owned());
    *response.status_mut() = status;
    response
}
